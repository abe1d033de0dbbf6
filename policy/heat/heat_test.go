package heat_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

var names = []string{"tsp", "cvrp", "tsptw"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// pose returns an instance, and an untrained network for its problem.
func pose(name string, size, neighbors int) (*heat.Network, *problem.Instance) {
	set := must(problem.ParseSet(fmt.Sprintf("%s:%d,seed=5,count=1", name, size)))
	config := configs.DefaultModel()
	config.Width, config.Layers = 16, 2
	return must(heat.New(set.Problem, config, neighbors, 1)), must(set.All())[0]
}

func TestExampleMarksTheEdgesOfItsSolution(t *testing.T) {
	for _, name := range names {
		network, in := pose(name, 12, 12)
		best := must(exact.Solve(t.Context(), network.Problem, in))
		example, length := must(network.Example(t.Context(), in, best)), 0.0
		for e, chosen := range example.Chosen {
			if chosen {
				length += in.Dist(example.From[e], example.To[e])
			}
		}
		for _, route := range best.Routes {
			if len(route) == 1 {
				length += in.Dist(route[0], 0) // the way back is the same edge
			}
		}
		if want := must(network.Problem.Check(in, best)); math.Abs(length-want) > 1e-9 {
			t.Errorf("%s: the marked edges are %v long, and the solution %v", name, length, want)
		}
	}
}

// A power of two scales every length without rounding.
func TestHeatDoesNotDependOnUnitsOrThreads(t *testing.T) {
	for _, name := range names {
		network, in := pose(name, 300, 6)
		want := must(network.Heatmap(t.Context(), in, 1))
		for i, p := range in.Points {
			in.Points[i] = problem.Point{X: 1024 * p.X, Y: 1024 * p.Y}
		}
		for i, w := range in.Windows {
			in.Windows[i] = problem.Window{Open: 1024 * w.Open, Close: 1024 * w.Close}
		}
		for i := range in.Demand {
			in.Demand[i] *= 8
		}
		in.Capacity *= 8
		if got := must(network.Heatmap(t.Context(), in, 3)); !slices.Equal(got.To, want.To) || !slices.Equal(got.Heat, want.Heat) {
			t.Errorf("%s: the heatmaps differ", name)
		}
	}
}

func TestMatrixGivesTheHeatOfItsPoints(t *testing.T) {
	for _, name := range names {
		network, in := pose(name, 8, 8)
		want := must(network.Heatmap(t.Context(), in, 1))
		in.Matrix, in.Points = in.Distances(), nil
		got := must(network.Heatmap(t.Context(), in, 1))
		if !slices.Equal(got.To, want.To) || !slices.EqualFunc(got.Heat, want.Heat, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-4 }) {
			t.Errorf("%s: the heat is %v, and from points %v", name, got.Heat, want.Heat)
		}
	}
}

func TestAwkwardInstancesGetValidHeatmaps(t *testing.T) {
	changes := map[string]func(*problem.Instance){
		"as drawn":  func(*problem.Instance) {},
		"one place": func(in *problem.Instance) { clear(in.Points) },
		"two places": func(in *problem.Instance) {
			for i := range in.Points {
				in.Points[i] = problem.Point{X: float64(i % 2)}
			}
		},
		"an outlier": func(in *problem.Instance) { in.Points[0].X = 1e12 },
		"no demand":  func(in *problem.Instance) { clear(in.Demand) },
		"no windows": func(in *problem.Instance) {
			in.Windows = slices.Repeat([]problem.Window{{Close: math.Inf(1)}}, len(in.Windows))
		},
	}
	for _, name := range names {
		for _, size := range []int{1, 2, 3, 4, 90} {
			for label, change := range changes {
				network, in := pose(name, size, 5)
				change(in)
				h := must(network.Heatmap(t.Context(), in, 1))
				if err := h.Validate(in.Size()); err != nil || in.Size() > 1 && len(slices.Compact(slices.Clone(h.Start))) != len(h.Start) {
					t.Errorf("%s:%d, %s: %v, with rows at %v", name, size, label, err, h.Start)
				}
			}
		}
	}
}

func TestCandidatesLinkFarClusters(t *testing.T) {
	network, in := pose("tsp", 120, 5)
	for i := range in.Points {
		in.Points[i].X += 100 * float64(i%2)
	}
	h, crossings := must(network.Heatmap(t.Context(), in, 1)), 0
	for i := int32(0); i < 120; i += 2 {
		if ends, _ := h.Row(i); slices.ContainsFunc(ends, func(j int32) bool { return j%2 == 1 }) {
			crossings++
		}
	}
	if crossings < 2 {
		t.Errorf("%d nodes have an edge to the other cluster, and a tour needs two", crossings)
	}
}

func TestHeatmapStopsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range names {
		network, in := pose(name, 50, 5)
		if _, err := network.Heatmap(ctx, in, 1); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: %v", name, err)
		}
	}
}
