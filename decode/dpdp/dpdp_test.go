package dpdp_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/decode/dpdp"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

// noise is a heatmap that knows nothing, with a share of the edges.
func noise(nodes int, share float64, random *rand.Rand) *problem.Heatmap {
	h := new(problem.Heatmap)
	for range nodes {
		var to []int32
		var heat []float32
		for j := range int32(nodes) {
			if random.Float64() < share {
				to, heat = append(to, j), append(heat, []float32{0, 1e-7, 1, random.Float32()}[random.IntN(4)])
			}
		}
		h.AddRow(to, heat)
	}
	return h
}

// byRank is a heatmap in which a node's shorter edges are hotter.
func byRank(in *problem.Instance) *problem.Heatmap {
	h, heat := new(problem.Heatmap), []float32{0.9, 0.6, 0.3, 0.1, 0.05, 0.02, 0.01, 0.005}
	for _, list := range neighbors.New(in, nil).Nearest(len(heat)) {
		h.AddRow(list, heat[:len(list)])
	}
	return h
}

// ofRoutes is a heatmap with the edges of a solution and no others.
func ofRoutes(nodes int, s problem.Solution) *problem.Heatmap {
	next := make([][]int32, nodes)
	for _, route := range s.Routes {
		at := int32(0)
		for _, node := range append(route[:len(route):len(route)], 0) {
			next[at], at = append(next[at], node), node
		}
	}
	h := new(problem.Heatmap)
	for _, to := range next {
		h.AddRow(to, slices.Repeat([]float32{1}, len(to)))
	}
	return h
}

func solve(ctx context.Context, c routetest.Case, heat *problem.Heatmap, o dpdp.Options) (problem.Solution, error) {
	return dpdp.Solve(ctx, c.Problem, c.Instance, heat, o)
}

func TestUnlimitedBeamOnAllEdgesIsExact(t *testing.T) {
	for _, name := range []string{"atsp", "cvrp", "tsptw"} {
		routetest.Each(t, name, 90, 1, 10, func(c routetest.Case) {
			if name == "atsp" && c.Rand.IntN(2) == 0 {
				tourtest.Fix(c.Instance, c.Rand)
			}
			cases := []routetest.Case{c}
			if name == "atsp" && c.Instance.Symmetric() {
				cases = append(cases, routetest.Case{TB: t, Problem: tsp.Problem{}, Instance: c.Instance})
			}
			for _, posed := range cases {
				want := posed.Cost(exact.Solve(t.Context(), posed.Problem, c.Instance))
				for _, heat := range []*problem.Heatmap{nil, noise(c.Instance.Size(), 0.5, c.Rand)} {
					if got := posed.Cost(solve(t.Context(), posed, heat, dpdp.Options{Beam: math.MaxInt})); !routetest.Same(got, want) {
						t.Fatalf("%T: cost %v, and the optimum is %v, on %+v", posed.Problem, got, want, c.Instance)
					}
				}
			}
		})
	}
}

func TestAnyHeatmapLeadsToAFeasibleTourOrFleet(t *testing.T) {
	for _, name := range []string{"atsp", "cvrp"} {
		routetest.Each(t, name, 72, 1, 70, func(c routetest.Case) {
			if name == "atsp" && c.Rand.IntN(2) == 0 {
				if tourtest.Fix(c.Instance, c.Rand); c.Instance.Symmetric() {
					c.Problem = tsp.Problem{}
				}
			}
			heat := noise(c.Instance.Size(), []float64{0, 0.02, 0.2, 1}[c.Rand.IntN(4)], c.Rand)
			c.Cost(solve(t.Context(), c, heat, dpdp.Options{Beam: 1 << c.Rand.IntN(8), Threshold: c.Rand.Float64()}))
		})
	}
}

func TestWindowsAreMetWhenTheHotEdgesMissThem(t *testing.T) {
	routetest.Each(t, "tsptw", 60, 2, 14, func(c routetest.Case) {
		c.Cost(solve(t.Context(), c, noise(c.Instance.Size(), 0.3, c.Rand), dpdp.Options{Beam: 500, Threshold: 0.5}))
	})
}

func TestImpossibleWindowsGiveALateRoute(t *testing.T) {
	in := &problem.Instance{Points: []problem.Point{{}, {X: 1}, {X: -1}}, Windows: []problem.Window{{Close: 9}, {Close: 1}, {Close: 2}}}
	s, err := dpdp.Solve(t.Context(), tsptw.Problem{}, in, nil, dpdp.Options{})
	if err != nil || !reflect.DeepEqual(s.Routes, [][]int32{{1, 2}}) {
		t.Errorf("got %v, %v", s.Routes, err)
	}
}

func TestHeatmapOfTheOptimumLeadsANarrowBeamToIt(t *testing.T) {
	for _, name := range []string{"tsp:16", "cvrp:12,capacity=20", "tsptw:16"} {
		c := routetest.Generated(t, name)
		best, err := exact.Solve(t.Context(), c.Problem, c.Instance)
		want := c.Cost(best, err)
		got := c.Cost(solve(t.Context(), c, ofRoutes(c.Instance.Size(), best), dpdp.Options{Beam: 16, Threshold: dpdp.DefaultThreshold}))
		if !routetest.Same(got, want) {
			t.Errorf("%s: cost %v, want %v", name, got, want)
		}
	}
}

func TestThreadsDoNotChangeTheSolution(t *testing.T) {
	for _, name := range []string{"tsp:40", "cvrp:40", "tsptw:40,window=30"} {
		c := routetest.Generated(t, name)
		var first problem.Solution
		for _, threads := range []int{1, 2, 7} {
			s, err := solve(t.Context(), c, byRank(c.Instance), dpdp.Options{Beam: 3000, Threshold: dpdp.DefaultThreshold, Threads: threads})
			if c.Cost(s, err); threads == 1 {
				first = s
			} else if !reflect.DeepEqual(s, first) {
				t.Errorf("%s on %d threads: %v, and on one %v", name, threads, s, first)
			}
		}
	}
}

func TestEndedContextAndShortTimeStillGiveASolution(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"tsp:100", "cvrp:100", "tsptw:100", "tsp:800", "tsp:801", "cvrp:800"} {
		c := routetest.Generated(t, name)
		if name == "tsp:801" {
			tourtest.Fix(c.Instance, c.Rand)
		}
		// The larger ones are finished by nearest neighbours, from the start and from part of the way.
		c.Cost(solve(ended, c, nil, dpdp.Options{Beam: 100_000}))
		soon, stop := context.WithTimeout(t.Context(), 20*time.Millisecond)
		c.Cost(solve(soon, c, byRank(c.Instance), dpdp.Options{Threshold: dpdp.DefaultThreshold, Time: 20 * time.Millisecond}))
		stop()
	}
}

func TestBadInputIsRefused(t *testing.T) {
	c := routetest.Generated(t, "tsp:100")
	spoilt := byRank(c.Instance)
	spoilt.Heat[9] = float32(math.NaN())
	large := c
	large.Instance = &problem.Instance{Points: make([]problem.Point, 30_000)}
	for want, bad := range map[string]struct {
		c    routetest.Case
		heat *problem.Heatmap
		o    dpdp.Options
	}{
		"is for 99 nodes, and the instance has 100": {c: c, heat: noise(99, 0.1, c.Rand)},
		"is NaN":                 {c: c, heat: spoilt},
		"the widest that fits":   {c: c, o: dpdp.Options{Beam: 2_000_000_000}},
		"cannot be negative":     {c: c, o: dpdp.Options{Beam: -1}},
		"threshold must be":      {c: c, o: dpdp.Options{Threshold: math.NaN()}},
		"takes up to 20000":      {c: large},
		"serves tsp, atsp, cvrp": {c: routetest.Generated(t, "sdvrp:5")},
	} {
		if _, err := solve(t.Context(), bad.c, bad.heat, bad.o); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func BenchmarkSolve(b *testing.B) {
	for _, name := range []string{"tsp:100", "cvrp:100"} {
		c := routetest.Generated(b, name)
		heat := byRank(c.Instance)
		for _, beam := range []int{1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(name, "/", beam), func(b *testing.B) {
				for b.Loop() {
					c.Cost(solve(b.Context(), c, heat, dpdp.Options{Beam: beam, Threshold: dpdp.DefaultThreshold}))
				}
			})
		}
	}
}
