package dpdp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

// Options size a search.
type Options struct {
	// Beam is the most states that a step keeps. If it is 0 that is 10,000, or
	// as many as Time allows, up to 1,000,000.
	Beam int
	// Threshold is the heat below which an edge is dropped. At 0 the search has
	// every edge, even those that the heatmap leaves out.
	Threshold float64
	// Time, if set, narrows the beam as far as it takes to finish by then.
	Time time.Duration
	// Threads is the number of cores to use, and 0 for all.
	Threads int
}

// DefaultThreshold is the paper's Threshold.
const DefaultThreshold = 1e-5

// variant is one of the problems that the search knows.
type variant struct {
	weights                weights
	directed, fleet, timed bool
}

// variantOf goes by concrete type: a problem that embeds one of these may have other rules.
func variantOf(p problem.Problem) (variant, bool) {
	switch p.(type) {
	case tsp.Problem, *tsp.Problem:
		return variant{weights: tourWeights}, true
	case tsp.Asymmetric, *tsp.Asymmetric:
		return variant{weights: tourWeights, directed: true}, true
	case cvrp.Problem, *cvrp.Problem:
		return variant{weights: fleetWeights, fleet: true}, true
	case tsptw.Problem, *tsptw.Problem:
		return variant{weights: windowWeights, directed: true, timed: true}, true
	}
	return variant{}, false
}

// Serves reports whether Solve knows the problem.
func Serves(p problem.Problem) bool {
	_, known := variantOf(p)
	return known
}

// Solve returns the cheapest solution that the beam leads to, on a valid
// instance. With a nil heatmap it scores by cost, on each node's 128 shortest
// edges. If ctx ends, it finishes with a narrow beam, or on a large instance by
// nearest neighbours.
//
// A TSP or a CVRP always gets a feasible solution: a step that the hot edges
// leave with no move may use any edge. On a TSPTW, a beam that misses a window
// is run again on all edges, twice, with more weight on the clock. If those fail
// too, the answer is a late route.
func Solve(ctx context.Context, p problem.Problem, in *problem.Instance, heat *problem.Heatmap, o Options) (problem.Solution, error) {
	if err := Admit(p, in, o); err != nil {
		return problem.Solution{}, err
	}
	if heat != nil {
		if err := heat.Validate(in.Size()); err != nil {
			return problem.Solution{}, err
		}
	}
	v, _ := variantOf(p)
	if v.fleet || v.timed {
		return problem.Solution{Routes: routes(v.search(ctx, in, heat, o))}, nil
	}
	var start swap
	if heat != nil {
		start = swap(surest(heat))
	}
	start = swap(newChains(in, v.directed).entrance(int32(start)))
	in, heat = start.instance(in), start.heatmap(heat)
	return problem.Solution{Routes: [][]int32{start.tour(v.search(ctx, in, heat, o))}}, nil
}

// search returns the nodes after node 0, with 0 between routes.
func (v variant) search(ctx context.Context, in *problem.Instance, heat *problem.Heatmap, o Options) []int32 {
	began, clock := time.Now(), 0.0
	pace := pace{ctx: ctx, beam: v.beam(in, o), hurried: 1}
	if v.timed {
		clock, pace.hurried = in.Windows[0].Open, 64 // A single state would seldom meet them all.
	}
	defer reserve(ctx, v.bytes(in.Size(), pace.beam, o.Threshold))()
	s := searches.Get().(*search)
	defer searches.Put(s)
	for g, potential := range v.attempts(in, heat, o.Threshold) {
		if pace.began, pace.states = time.Now(), 0; o.Time > 0 {
			pace.span = max(o.Time-time.Since(began), 1)
		}
		s.begin(g, potential, o.Threads, clock)
		if way, found := s.run(&pace); found {
			return way
		}
		if pace.hopeless(in.Size(), in.Size()) {
			break
		}
	}
	return byDeadline(in)
}

// Admit says why Solve would refuse an instance whatever its heatmap, if it would.
func Admit(p problem.Problem, in *problem.Instance, o Options) error {
	v, known := variantOf(p)
	switch {
	case !known:
		return errors.New("dpdp serves tsp, atsp, cvrp and tsptw only")
	case o.Beam < 0 || o.Time < 0 || o.Threads < 0:
		return fmt.Errorf("the beam (%d), time (%v) and threads (%d) cannot be negative", o.Beam, o.Time, o.Threads)
	case !(o.Threshold >= 0 && o.Threshold <= 1):
		return fmt.Errorf("the threshold must be from 0 to 1, not %v", o.Threshold)
	}
	return v.fits(in, o)
}

// routes splits a way at the depot.
func routes(way []int32) (split [][]int32) {
	for way = append(way, 0); len(way) > 1; {
		end := slices.Index(way, 0)
		split, way = append(split, way[:end:end]), way[end+1:]
	}
	return split
}

// byDeadline orders the customers by when their windows close.
func byDeadline(in *problem.Instance) (route []int32) {
	for node := int32(1); int(node) < in.Size(); node++ {
		route = append(route, node)
	}
	slices.SortStableFunc(route, func(a, b int32) int { return cmp.Compare(in.Windows[a].Close, in.Windows[b].Close) })
	return route
}
