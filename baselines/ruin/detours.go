package ruin

import (
	"cmp"
	"slices"

	"github.com/wend/wend/problem"
)

// longLegs is how many of a route's longest legs may begin or end a detour.
const longLegs = 64

// dropDetours takes from the best route, one at a time, the runs of customers
// that cost more than their penalties and that the quota can spare. Strings are
// too short to give up a whole cluster.
func (c collecting) dropDetours(s *search) {
	stops := s.stopsAt(s.best.Route())
	for range longLegs {
		from, to := c.dearestDetour(s, stops)
		stops = slices.Delete(stops, from, to)
		if from == to {
			break
		}
	}
	var route []int32
	for _, visit := range stops[1 : len(stops)-1] {
		route = append(route, visit.node)
	}
	s.load(problem.Solution{Routes: [][]int32{route}})
	s.review()
}

// dearestDetour returns the stops whose removal saves the most, or an empty range.
func (c collecting) dearestDetour(s *search, stops []stop) (from, to int) {
	legs := make([]int, len(stops)-1)
	before := make([]sums, len(stops)) // of the stops ahead of each
	for i := range legs {
		legs[i], stops[i].leg = i, s.between(stops[i].node, stops[i+1].node)
		before[i+1] = sums{
			length: before[i].length + stops[i].leg, load: before[i].load + stops[i].amount, spared: before[i].spared + s.penalty[stops[i].node],
		}
	}
	spare, most := before[len(legs)].load-c.quota, 0.0
	slices.SortStableFunc(legs, func(a, b int) int { return cmp.Compare(stops[b].leg, stops[a].leg) })
	legs = append(legs[:min(len(legs), longLegs)], 0, len(stops)-2)
	for _, in := range legs {
		for _, out := range legs {
			first, end := before[in+1], before[out+1]
			saved := end.length - before[in].length - s.between(stops[in].node, stops[out+1].node) - (end.spared - first.spared)
			if in < out && saved > most && end.load-first.load <= spare {
				from, to, most = in+1, out+1, saved
			}
		}
	}
	return from, to
}
