package ruin

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/problem"
)

// stretchLength is the number of customers to search at a time, or 0 for all.
// Where windows are narrow, a customer can move only a few places along a route.
// A stretch must span the widest, or that customer might never reach its place.
func stretchLength(in *problem.Instance) int {
	const shortest, perRival, fewest = 40, 4, 5
	if in.Windows == nil || in.Size() < fewest*shortest {
		return 0
	}
	opens := make([]float64, in.Size())
	for i, w := range in.Windows {
		opens[i] = w.Open
	}
	slices.Sort(opens)
	rivals, most := 0, 0 // the windows that open within another: in all, and within one
	for _, w := range in.Windows[1:] {
		first, _ := slices.BinarySearch(opens, w.Open)
		end, _ := slices.BinarySearch(opens, problem.Ceiling(w.Close))
		rivals, most = rivals+end-first, max(most, end-first)
	}
	if length := max(shortest, most, perRival*rivals/in.Size()); fewest*length <= in.Size() {
		return length
	}
	return 0
}

// inStretches improves a route with time windows in two sweeps, each of which
// searches one stretch after another. An empty route starts in the order of the
// windows' middles.
func inStretches(in *problem.Instance, route []int32, length int, b budget.Budget, rng *rand.Rand) problem.Solution {
	const sweeps = 2
	walk := slices.Concat([]int32{0}, route, []int32{0})
	if len(route) == 0 {
		for node := range int32(in.Size() - 1) {
			walk = slices.Insert(walk, len(walk)-1, node+1)
		}
		middle := func(node int32) float64 { return in.Windows[node].Open + in.Windows[node].Close }
		slices.SortStableFunc(walk[1:in.Size()], func(a, b int32) int { return cmp.Compare(middle(a), middle(b)) })
	}
	for left := sweeps; left > 0; left-- {
		sweep(in, walk, length+rng.IntN(length/4), b.Share(left), rng)
	}
	return problem.Solution{Routes: [][]int32{walk[1:in.Size()]}}
}

// sweep improves a walk from the depot and back, in stretches of so many legs,
// each of which begins halfway along the last.
func sweep(in *problem.Instance, walk []int32, legs int, b budget.Budget, rng *rand.Rand) {
	t, stops := newTimed(in), make([]stop, len(walk))
	for i, node := range walk[1:] {
		stops[i] = stop{node: walk[i], leg: in.Dist(walk[i], node)}
	}
	t.lookBack(stops)
	leave := in.Windows[0].Open
	for first, last := 0, len(walk)-1; first < last && b.Spent(0) < 1; first += legs / 2 {
		end := min(first+legs, last)
		arrive := t.latest[end].start
		if t.latest[end].warp > 0 { // What follows is late anyway, and has yet to be mended.
			arrive = in.Windows[walk[end]].Close
		}
		stretch := walk[first : end+1]
		improveStretch(in, stretch, problem.Window{Open: leave, Close: max(leave, arrive)}, b.Share(1+(last-first-1)/(legs/2)), rng)
		for i, node := range stretch[1:min(legs/2+1, len(stretch))] {
			leave, _ = t.visit(node, leave+in.Dist(stretch[i], node))
		}
	}
}

// improveStretch reorders the nodes between two ends. It solves an instance whose
// depot is left at the first and reached at the last, within a day.
func improveStretch(in *problem.Instance, stretch []int32, day problem.Window, b budget.Budget, rng *rand.Rand) {
	nodes, last := slices.Clone(stretch[:len(stretch)-1]), stretch[len(stretch)-1]
	part := &problem.Instance{Matrix: in.Among(nodes).Distances(), Windows: []problem.Window{day}}
	var route []int32
	for i := 1; i < len(nodes); i++ {
		part.Matrix[i*len(nodes)] = in.Dist(nodes[i], last)
		part.Windows, route = append(part.Windows, in.Windows[nodes[i]]), append(route, int32(i))
	}
	s := newGround(part, adaptTSPTW, problem.Solution{Routes: [][]int32{route}}).newSearch(rng)
	s.restart(b)
	for i, place := range s.best.Route() {
		stretch[i+1] = nodes[place]
	}
}
