package ruin

import (
	"cmp"
	"math"
	"slices"
)

// blinkRate is the chance that an insertion overlooks a place.
const blinkRate = 0.01

// place is where a customer could go: after a position of a route.
type place struct {
	route int32
	after int
	cost  float64
}

var noPlace = place{route: nowhere, cost: math.Inf(1)}

// sortPending orders the pending customers at random, by falling amount, from
// far to near or from near to far, with the paper's odds of 4:4:2:1. A
// pending stop has no leg, so that field holds the key.
func (s *search) sortPending() {
	pending := s.pending
	s.rng.Shuffle(len(pending), func(i, j int) { pending[i], pending[j] = pending[j], pending[i] })
	order := s.rng.IntN(11)
	if order < 4 {
		return
	}
	for i, p := range pending {
		switch {
		case order < 8:
			pending[i].leg = -p.amount
		case order < 10:
			pending[i].leg = -s.between(0, p.node)
		default:
			pending[i].leg = s.between(0, p.node)
		}
	}
	slices.SortStableFunc(pending, func(a, b stop) int { return cmp.Compare(a.leg, b.leg) })
}

// blinks reports whether to overlook a place. It draws only the gaps between blinks.
func (s *search) blinks() bool {
	if s.untilBlink--; s.untilBlink >= 0 {
		return false
	}
	s.untilBlink = int(s.rng.ExpFloat64() / blinkRate)
	return true
}

// routesFor lists the routes to try for a customer, until the next call. That is
// all of them, or on a large instance those that serve its nearest neighbours.
func (s *search) routesFor(node int32) []int32 {
	if !s.large {
		for len(s.tried) < len(s.routes) {
			s.tried = append(s.tried, int32(len(s.tried)))
		}
		return s.tried[:len(s.routes)]
	}
	s.tried = s.tried[:0]
	neighbors := s.near[node]
	if !s.fleet {
		neighbors = neighbors[:sectionSight]
	}
	for _, near := range neighbors {
		if r := s.routeOf[near]; r != nowhere && !slices.Contains(s.tried, r) {
			s.tried = append(s.tried, r)
		}
	}
	return s.tried
}

// nearby returns the cheapest place in the routes to try, or noPlace.
func (s *search) nearby(node int32) place {
	best := noPlace
	for _, r := range s.routesFor(node) {
		best = s.cheapest(r, node, best)
	}
	return best
}

// anywhere looks through all routes, if there is no place nearby.
func (s *search) anywhere(node int32) place {
	best := s.nearby(node)
	if best.route == nowhere {
		for r := range int32(len(s.routes)) {
			best = s.cheapest(r, node, best)
		}
	}
	return best
}

// cheapest returns the place in route r where node adds the least length, if
// that beats best. It blinks only once it has a place.
func (s *search) cheapest(r, node int32, best place) place {
	first := s.movable(r) - 1
	stops := s.routes[r].stops[first:]
	to, from := s.around(node, stops)
	arrive := to[stops[0].node] - stops[0].leg
	for i, next := range stops[1:] {
		if added := arrive + from[next.node]; added < best.cost && (best.route == nowhere || !s.blinks()) {
			best = place{r, first + i, added}
		}
		arrive = to[next.node] - next.leg
	}
	return best
}

func (s *search) put(at place, visit stop) { s.insert(at.route, at.after, visit.node, visit.amount) }
