package dpdp

import (
	"slices"
	"sync"

	"github.com/wend/wend/internal/team"
)

// search is one pass of the beam over an instance, and the memory for the next.
type search struct {
	expansion
	graph    *graph
	all, one *team.Team

	beam, next, sample layer
	settling           []*arrival
	onward, homeward   gauge
	// trail holds, of each layer so far, what is needed to walk back through it.
	trail []footprint
}

type footprint struct {
	groups  []group
	parents []int32
}

var searches = sync.Pool{New: func() any { return &search{one: team.New(1)} }}

const (
	// shared is the fewest states whose work repays more than one thread.
	shared = 2048
	// depotShare is how many times narrower a fleet's beam is at the depot.
	depotShare = 8
)

// shareOut chooses the threads for work on so many states.
func (s *search) shareOut(states int) {
	if s.team = s.one; states >= shared {
		s.team = s.all
	}
}

// begin makes the beam the one state at node 0.
func (s *search) begin(g *graph, p potential, threads int, clock float64) {
	s.graph, s.potential, s.rules, s.all = g, p, g.rules, team.New(threads)
	if len(s.workers) < s.all.Size() {
		s.workers = make([]worker, s.all.Size())
	}
	if len(s.byNode) < len(g.onward) {
		s.byNode, s.arrivals = make([]arrival, len(g.onward)), nil
	}
	s.onward, s.homeward = gauge{noFloor, 1}, gauge{noFloor, 1}
	s.beam.empty(1, len(g.onward))
	s.beam.add(0, 1)
	clear(s.beam.visited)
	s.beam.states[0], s.beam.scores[0], s.trail = state{used: clock}, 0, s.trail[:0]
}

// run visits one customer a step. It returns the nodes on the way of the
// cheapest solution, with 0 between routes, or false if no state gets that far.
func (s *search) run(pace *pace) ([]int32, bool) {
	for left := len(s.graph.onward) - 1; left > 0; left-- {
		if pace.hopeless(left, len(s.graph.onward)) {
			if _, timed := s.rules.(*windows); timed {
				return nil, false
			}
			return s.shortcut(), true
		}
		if !s.step(pace.width(left, s.beam.size()), s.graph.homeward != nil && left > 1) {
			return nil, false
		}
	}
	return s.cheapest()
}

// step replaces the beam by the best states with one more customer, and reports
// whether there are any. If reloads is set, the best of their returns to the
// depot join them.
func (s *search) step(width int, reloads bool) bool {
	states := s.advance(s.graph.onward, width, &s.onward)
	if states == 0 {
		if states = s.advance(s.graph.widened(&s.beam), width, &s.onward); states == 0 {
			return false
		}
	}
	size, atDepot := min(states, width), 0
	if reloads {
		atDepot = min(size, (width+depotShare-1)/depotShare)
	}
	_, top := s.span()
	s.next.empty(size+atDepot, len(s.graph.onward))
	s.settle(&s.next, states, width, top)
	s.beam, s.next = s.next, s.beam
	if reloads {
		s.settle(&s.beam, s.advance(s.graph.homeward, atDepot, &s.homeward), atDepot, 0)
	}
	s.leaveFootprint()
	return true
}

func (s *search) leaveFootprint() {
	s.trail = slices.Grow(s.trail, 1)[:len(s.trail)+1]
	f := &s.trail[len(s.trail)-1]
	f.groups, f.parents = append(f.groups[:0], s.beam.groups...), append(f.parents[:0], s.beam.parents[:s.beam.size()]...)
}
