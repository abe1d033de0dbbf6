package ruin

import "slices"

// The paper's settings for the ruin step.
const (
	meanRemoved = 10   // customers
	maxString   = 10   // customers in one string
	splitRate   = 0.5  // share of strings that spare customers in their middle
	splitStop   = 0.01 // chance, at each customer, that the spared part ends
)

// maxInvited is the most unvisited customers that are tried around one place.
const maxInvited = 10

// ruin removes strings of consecutive customers near a random one, each from
// another route if there is a fleet. They become pending, as do some
// unvisited customers where visits are optional.
func (s *search) ruin() {
	longest := max(1, min(maxString, s.meanRoute()))
	strings := int(1 + s.rng.Float64()*(4*meanRemoved/(1+longest)-1))
	s.pending = s.pending[:0]
	near := s.near[s.anyCustomer()]
	if s.optional {
		s.invite(near)
	}
	for _, node := range near {
		r := s.routeOf[node]
		if r == nowhere || s.fleet && s.isEdited(r) {
			continue
		}
		s.removeString(r, node, longest)
		if strings--; strings == 0 {
			break
		}
	}
}

func (s *search) anyCustomer() int32 { return int32(1 + s.rng.IntN(s.size-1)) }

// meanRoute is the mean number of customers in the routes that are in use.
func (s *search) meanRoute() float64 {
	customers, used := -s.driven, 0
	for i := range s.routes {
		customers += s.routes[i].customers()
		used += min(1, s.routes[i].customers())
	}
	return float64(customers) / float64(max(used, 1))
}

// invite makes some unvisited customers pending: the nearest, and a few around
// another place, where what the ruin frees may be better spent.
func (s *search) invite(near []int32) {
	s.inviteFirst(near, 1+s.rng.IntN(maxInvited))
	s.inviteFirst(s.near[s.anyCustomer()], s.rng.IntN(maxInvited))
}

func (s *search) inviteFirst(nodes []int32, count int) {
	for _, node := range nodes {
		if count == 0 {
			return
		}
		if s.routeOf[node] == nowhere {
			count--
			if !slices.ContainsFunc(s.pending, func(p stop) bool { return p.node == node }) {
				s.pending = append(s.pending, stop{node: node, amount: s.amounts[node]})
			}
		}
	}
}

// removeString removes a string that covers node's place in route r.
func (s *search) removeString(r, node int32, longest float64) {
	stops := s.routes[r].stops
	first, end := s.movable(r), len(stops)-1
	at := slices.IndexFunc(stops, func(s stop) bool { return s.node == node })
	if at < first || at == end {
		return
	}
	length := int(1 + s.rng.Float64()*min(float64(end-first), longest))
	spared := 0
	if length > 1 && length < end-first && s.rng.Float64() < splitRate {
		spared = min(1+int(s.rng.ExpFloat64()/splitStop), end-first-length)
	}
	span := length + spared
	low, high := max(first, at-span+1), min(at, end-span)
	from := low + s.rng.IntN(high-low+1)
	if spared > 0 {
		before := 1 + s.rng.IntN(length-1)
		s.pending = s.remove(r, from+before+spared, from+span, s.pending)
		length = before
	}
	s.pending = s.remove(r, from, from+length, s.pending)
}
