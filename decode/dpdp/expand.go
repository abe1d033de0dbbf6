package dpdp

import (
	"math"
	"slices"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/team"
)

// noFloor lets every state through.
const noFloor = math.MinInt32

// move is an edge, with the group that takes it.
type move struct {
	edge
	from group
}

// arrival is what reaches one node in a step.
type arrival struct {
	node  int32
	moves []move
	// states and scores lie in the memory of the worker that made them.
	states []state
	scores []int32
	// tried counts the states before dominance.
	tried     int
	low, high int32 // bound the scores
	// chosen counts the scores that make the cut, and tied those just on it.
	chosen, tied int
}

// worker is the memory of one thread.
type worker struct {
	sieve
	states        []state
	scores        []int32
	picks, picked []int32
	bins          [1 << binBits]int32
}

// expansion is the states that follow from a layer in one step.
type expansion struct {
	rules     rules
	potential potential
	team      *team.Team
	workers   []worker
	arrivals  []*arrival // the nodes that some move reaches
	byNode    []arrival
}

// expand takes each edge from each state of a layer, and keeps the results that
// are feasible, undominated and not below the floor. It returns their number,
// and that before dominance.
func (x *expansion) expand(from *layer, edges [][]edge, floor int32, sift bool) (kept, tried int) {
	x.plan(from, edges, floor)
	for i := range x.workers {
		w := &x.workers[i]
		w.states, w.scores = w.states[:0], w.scores[:0]
	}
	x.team.For(len(x.arrivals), func(worker, i int) { x.arrive(&x.workers[worker], x.arrivals[i], from, floor, sift) })
	for _, a := range x.arrivals {
		kept, tried = kept+len(a.states), tried+a.tried
	}
	return kept, tried
}

// plan sorts by destination the moves with which some state reaches the floor.
func (x *expansion) plan(from *layer, edges [][]edge, floor int32) {
	for _, a := range x.arrivals {
		a.moves = a.moves[:0]
	}
	x.arrivals = x.arrivals[:0]
	for _, g := range from.groups {
		for _, e := range edges[g.node] {
			if g.best+e.gain < floor {
				continue
			}
			a := &x.byNode[e.to]
			if len(a.moves) == 0 {
				a.node, x.arrivals = e.to, append(x.arrivals, a)
			}
			a.moves = append(a.moves, move{e, g})
		}
	}
}

func (x *expansion) arrive(w *worker, a *arrival, from *layer, floor int32, sift bool) {
	states, first := w.states, len(w.states)
	for i := range a.moves {
		m, before := &a.moves[i], len(states)
		states = w.take(states, m, &x.potential[a.node], from, floor)
		if len(states) > before {
			states = states[:before+x.rules.admit(m, from, states[before:], floor)]
		}
	}
	w.states, states = states, states[first:]
	if a.tried = len(states); sift && a.tried > 1 {
		states = x.rules.sift(&w.sieve, states)
	}
	w.states = w.states[:first+len(states)]
	w.scores = slices.Grow(w.scores, len(states))
	a.states, a.scores = states, w.scores[len(w.scores):][:len(states)]
	w.scores = w.scores[:len(w.scores)+len(states)]
	low, high := int32(math.MaxInt32), int32(noFloor)
	for i := range states {
		score := states[i].score
		a.scores[i], low, high = score, min(low, score), max(high, score)
	}
	a.low, a.high = low, high
}

// take appends the results of a move for the states that have not been to its
// end, and that it leaves at the floor or above.
func (w *worker) take(states []state, m *move, visit *kernel.Visit, from *layer, floor int32) []state {
	g := m.from
	old, room := from.states[g.first:g.end], int(g.end-g.first)+kernel.BeamBlock
	if len(w.picks) < room {
		w.picks, w.picked = make([]int32, 2*room), make([]int32, 2*room)
	}
	count := visit.Pick(w.picks, w.picked, from.scores[g.first:g.end], from.visited[g.first:], from.stride, m.gain, floor)
	before, length := len(states), m.length
	states = slices.Grow(states, count)[:before+count]
	moved, picks, scores := states[before:][:count], w.picks[:count], w.picked[:count]
	for i, pick := range picks {
		s, parent := &moved[i], &old[pick]
		s.key, s.cost, s.used = parent.key, parent.cost+length, parent.used
		s.score, s.parent = scores[i], g.first+pick
	}
	return states
}
