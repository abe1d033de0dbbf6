package dpdp

import (
	"context"
	"math"
	"slices"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

// cheapest closes each state of the last layer, and returns the way to the best.
func (s *search) cheapest() (way []int32, found bool) {
	best, least := int32(-1), math.Inf(1)
	for _, g := range s.beam.groups {
		back := s.graph.scorer.in.Dist(g.node, 0)
		for i := g.first; i < g.end; i++ {
			if st := s.beam.states[i]; st.cost+back < least && s.rules.closes(g.node, st) {
				best, least = i, st.cost+back
			}
		}
	}
	if best < 0 {
		return nil, false
	}
	return s.wayTo(best), true
}

// wayTo walks back from a state of the beam.
func (s *search) wayTo(state int32) (way []int32) {
	for step := len(s.trail) - 1; step >= 0; {
		f := s.trail[step]
		node := f.groups[slices.IndexFunc(f.groups, func(g group) bool { return state < g.end })].node
		if way, state = append(way, node), f.parents[state]; node != 0 {
			step--
		}
	}
	slices.Reverse(way)
	return way
}

// shortcut completes the state of highest score by nearest neighbours, in about
// n log n steps. It knows of a capacity, but not of time windows. With fixed
// edges it starts afresh.
func (s *search) shortcut() []int32 {
	scores, in := s.beam.scores[:s.beam.size()], s.graph.scorer.in
	if len(in.Fixed) > 0 {
		tour, _ := construct.NearestNeighbor(context.Background(), in) // Only its context can fail it.
		return ring.From(tour, 0)[1:]
	}
	best := int32(slices.Index(scores, slices.Max(scores)))
	way, load, at, unvisited := s.wayTo(best), s.beam.states[best].used, int32(0), neighbors.New(in, nil)
	unvisited.Hide(0)
	for _, at = range way {
		unvisited.Hide(at)
	}
	for at, _ = unvisited.Closest(at); at >= 0; at, _ = unvisited.Closest(at) {
		if s.graph.scorer.fleet {
			if load += in.Demand[at]; !problem.Fits(load, in.Capacity) {
				way, load = append(way, 0), in.Demand[at]
			}
		}
		way = append(way, at)
		unvisited.Hide(at)
	}
	return way
}
