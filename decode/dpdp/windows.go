package dpdp

import (
	"cmp"
	"slices"

	"github.com/wend/wend/problem"
)

// windows is the rules of the TSPTW. A state's resource is its clock. A move
// must leave every unvisited node within reach before its deadline.
type windows struct {
	in *problem.Instance
	// earlier is the set, for each node, of those that cannot come after it.
	earlier [][]uint32
	// deadlines lists for each node the others that bound when it can be
	// visited, soonest first.
	deadlines [][]deadline
	// impatience is what a unit of waiting takes from a score.
	impatience float64
}

// deadline is the latest time to leave for a node.
type deadline struct {
	node int32
	time float64
}

func newWindows(in *problem.Instance, s *scorer) *windows {
	n, travel := in.Size(), in.Distances
	if in.MayHaveShortcuts() {
		travel = in.ShortestPaths
	}
	w, times := &windows{in: in, earlier: make([][]uint32, n), deadlines: make([][]deadline, n)}, travel()
	w.impatience = s.wait / s.typical
	for at, window := range in.Windows {
		w.earlier[at] = make([]uint32, (n+wordBits-1)/wordBits)
		for other := range int32(n) {
			switch latest := w.latest(other) - times[at*n+int(other)]; {
			case int(other) == at || latest >= problem.Ceiling(window.Close):
			case latest < window.Open:
				w.earlier[at][other/wordBits] |= bit(other)
			default:
				w.deadlines[at] = append(w.deadlines[at], deadline{other, latest})
			}
		}
		slices.SortStableFunc(w.deadlines[at], func(a, b deadline) int { return cmp.Compare(a.time, b.time) })
	}
	return w
}

func (w *windows) latest(node int32) float64 { return problem.Ceiling(w.in.Windows[node].Close) }

func (w *windows) open(from int32, e *edge) bool {
	return w.in.Windows[from].Open+e.length <= w.latest(e.to)
}

func (w *windows) admit(m *move, from *layer, states []state, floor int32) (kept int) {
	opens, closes := w.in.Windows[m.to].Open, w.latest(m.to)
	for _, s := range states {
		if s.used += m.length; s.used < opens {
			s.used, s.score = opens, s.score-fixed(w.impatience*(opens-s.used))
		}
		if s.used <= closes && s.score >= floor && w.strandsNone(m.to, from, s) {
			states[kept] = s
			kept++
		}
	}
	return kept
}

// strandsNone reports whether a state that has just reached a node can still
// reach each of the others in time.
func (w *windows) strandsNone(at int32, from *layer, s state) bool {
	for i, earlier := range w.earlier[at] {
		if earlier&^from.visited[i*from.stride+int(s.parent)] != 0 {
			return false
		}
	}
	for _, d := range w.deadlines[at] {
		if s.used <= d.time {
			break
		}
		if !from.hasVisited(s.parent, d.node) {
			return false
		}
	}
	return true
}

func (*windows) sift(v *sieve, states []state) []state { return v.fronts(states) }

func (w *windows) closes(at int32, s state) bool { return s.used+w.in.Dist(at, 0) <= w.latest(0) }
