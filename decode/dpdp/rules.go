package dpdp

import "github.com/wend/wend/problem"

// rules are what differs between problems in the search. Their methods run on
// many threads at once.
type rules interface {
	// open reports whether any solution could use an edge, and adds to its gain
	// the most that admit can.
	open(from int32, e *edge) bool
	// admit updates the resource and the score of the states that have made a
	// move. It moves those that are feasible and reach the floor to the front,
	// and returns their number.
	admit(m *move, from *layer, states []state, floor int32) int
	// sift drops the dominated of the states at one node.
	sift(v *sieve, states []state) []state
	// closes reports whether a state that has visited all nodes may return to node 0.
	closes(at int32, s state) bool
}

// tour is the rules of the TSP, which has no resource.
type tour struct{}

func (tour) open(int32, *edge) bool                               { return true }
func (tour) admit(_ *move, _ *layer, states []state, _ int32) int { return len(states) }
func (tour) sift(v *sieve, states []state) []state                { return v.cheapest(states) }
func (tour) closes(int32, state) bool                             { return true }

// fleet is the rules of the CVRP. A state's resource is its vehicle's load.
//
// Room in a vehicle saves a share of a later trip, so it is worth more the
// farther from the depot it is. A move adds the change in that worth to a score.
type fleet struct {
	demand            []float64
	capacity, ceiling float64
	// waste is the price of returning with a whole vehicle's room.
	waste float64
	worth []float64 // of an empty vehicle at each node
}

func newFleet(in *problem.Instance, s *scorer) *fleet {
	f := &fleet{demand: in.Demand, capacity: in.Capacity, ceiling: problem.Ceiling(in.Capacity), waste: s.waste}
	for node := range int32(in.Size()) {
		f.worth = append(f.worth, s.roomAt(node))
	}
	return f
}

// rise is what a move adds to the score of an empty vehicle.
func (f *fleet) rise(from, to int32) int32 {
	return fixed(f.worth[to] - f.worth[from] - f.waste*float64(count(to == 0)))
}

func (f *fleet) open(from int32, e *edge) bool {
	e.gain += max(f.rise(from, e.to), 0)
	return f.demand[from]+f.demand[e.to] <= f.ceiling
}

func (f *fleet) admit(m *move, _ *layer, states []state, floor int32) (kept int) {
	rise := f.rise(m.from.node, m.to)
	empty, perLoad := min(rise, 0), float64(rise)/f.capacity
	demand, ceiling, carried := f.demand[m.to], f.ceiling, 1.0
	if m.to == 0 {
		carried = 0
	}
	for i := range states {
		s, to := &states[i], &states[kept]
		load, score := s.used*carried+demand, s.score+empty-int32(perLoad*s.used)
		to.key, to.cost, to.used, to.score, to.parent = s.key, s.cost, load, score, s.parent
		kept += count(load <= ceiling) & count(score >= floor)
	}
	return kept
}

func (*fleet) sift(v *sieve, states []state) []state { return v.fronts(states) }
func (*fleet) closes(int32, state) bool              { return true }

// count compiles to no branch.
func count(holds bool) int {
	if holds {
		return 1
	}
	return 0
}
