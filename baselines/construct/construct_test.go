package construct_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

type (
	builder  = func(context.Context, *problem.Instance) ([]int32, error)
	inserter = func(context.Context, *problem.Instance, []int32) ([]int32, error)
)

func fromOneNode(insert inserter) builder {
	return func(ctx context.Context, in *problem.Instance) ([]int32, error) { return insert(ctx, in, nil) }
}

func logarithmic(n int) float64 { return math.Ceil(math.Log2(float64(n))) + 1 }

var heuristics = []struct {
	name      string
	build     builder
	ratio     func(n int) float64
	published []float64 // means on 20, 50 and 100 nodes (Kool et al. 2019)
}{
	{"nearest neighbour", construct.NearestNeighbor, func(n int) float64 { return logarithmic(n) / 2 }, []float64{4.50, 7.00, 9.68}},
	{"nearest insertion", fromOneNode(construct.NearestInsertion), func(int) float64 { return 2 }, []float64{4.33, 6.78, 9.46}},
	{"random insertion", fromOneNode(construct.RandomInsertion), logarithmic, []float64{4.00, 6.13, 8.52}},
	{"farthest insertion", fromOneNode(construct.FarthestInsertion), logarithmic, []float64{3.93, 6.01, 8.35}},
	{"cheapest insertion", fromOneNode(construct.CheapestInsertion), func(int) float64 { return 2 }, nil},
	{"double tree", construct.DoubleTree, func(int) float64 { return 2 }, nil},
	{"Christofides", construct.Christofides, func(int) float64 { return 1.5 }, nil},
}

func length(t *testing.T, build builder, in *problem.Instance) float64 {
	t.Helper()
	tour, err := build(t.Context(), in)
	if err != nil {
		t.Fatal(err)
	}
	return tourtest.Length(t, in, tour)
}

func TestMeansEqualThePublishedOnes(t *testing.T) {
	for i, name := range []string{"tsp:20", "tsp:50", "tsp:100"} {
		set, err := problem.ParseSet(name)
		if err != nil {
			t.Fatal(err)
		}
		instances, err := set.All()
		if err != nil {
			t.Fatal(err)
		}
		for _, h := range heuristics[:4] {
			mean := 0.0
			for _, in := range instances {
				mean += length(t, h.build, in) / float64(len(instances))
			}
			if math.Abs(mean-h.published[i]) > 0.005 {
				t.Errorf("%s on %s: the mean is %.4f, want %.2f", h.name, name, mean, h.published[i])
			}
		}
	}
}

func TestRatioBoundsHold(t *testing.T) {
	tourtest.Each(tourtest.Metric, 300, 1, 9, func(in *problem.Instance, _ *rand.Rand) {
		optimum := tourtest.Optimum(t, in)
		for _, h := range heuristics {
			if got := length(t, h.build, in); !problem.Fits(got, h.ratio(in.Size())*optimum) {
				t.Fatalf("%s gives %v on %v, and the optimum is %v", h.name, got, in.Points, optimum)
			}
		}
	})
}

func TestFixedEdgesAreKept(t *testing.T) {
	tourtest.Each(tourtest.All, 270, 1, 30, func(in *problem.Instance, random *rand.Rand) {
		if random.IntN(2) == 0 {
			in.Problem = "atsp"
		}
		tourtest.Fix(in, random)
		for i, h := range heuristics {
			if i < 5 || in.Symmetric() {
				length(t, h.build, in)
			}
		}
	})
}

func TestCheapestInsertionEqualsItsDefinition(t *testing.T) {
	kinds := []tourtest.Kind{tourtest.Uniform, tourtest.Clustered, func(n int, random *rand.Rand) *problem.Instance {
		in := tourtest.Asymmetric(n, random)
		for i := range in.Matrix {
			in.Matrix[i] += random.Float64()
		}
		return in
	}}
	tourtest.Each(kinds, 30, 3, 30, func(in *problem.Instance, random *rand.Rand) {
		start := construct.Triangle(in, random)
		want := start
		for len(want) < in.Size() {
			var best []int32
			for v := range int32(in.Size()) {
				for place := 0; place < len(want) && !slices.Contains(want, v); place++ {
					if tour := slices.Insert(slices.Clone(want), place+1, v); best == nil || in.TourLength(tour) < in.TourLength(best) {
						best = tour
					}
				}
			}
			want = best
		}
		if got, err := construct.CheapestInsertion(t.Context(), in, start); err != nil || !slices.Equal(got, want) {
			t.Fatalf("got %v, %v, want %v", got, err, want)
		}
	})
}

func TestHullStartsATourOfAnyInstance(t *testing.T) {
	tourtest.Each(tourtest.All, 180, 1, 20, func(in *problem.Instance, _ *rand.Rand) {
		length(t, func(ctx context.Context, in *problem.Instance) ([]int32, error) {
			return construct.FarthestInsertion(ctx, in, construct.Hull(in))
		}, in)
	})
}

func TestTreesRefuseAsymmetricCosts(t *testing.T) {
	in := tourtest.Asymmetric(5, rand.New(rand.NewPCG(1, 1)))
	for _, build := range []builder{construct.DoubleTree, construct.Christofides} {
		if _, err := build(t.Context(), in); err == nil || !strings.Contains(err.Error(), "asymmetric") {
			t.Errorf("got the error %v", err)
		}
	}
}

func TestEndedContextStopsEachHeuristic(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	in := tourtest.Uniform(2000, rand.New(rand.NewPCG(1, 1)))
	for _, h := range heuristics {
		if _, err := h.build(ctx, in); !errors.Is(err, context.Canceled) {
			t.Errorf("%s gave the error %v", h.name, err)
		}
	}
}

func ExampleHull() {
	in := &problem.Instance{Points: []problem.Point{{X: 0, Y: 0}, {X: 4, Y: 4}, {X: 2, Y: 1}, {X: 4, Y: 0}, {X: 0, Y: 4}}}
	hull := construct.Hull(in)
	tour, _ := construct.CheapestInsertion(context.Background(), in, hull)
	fmt.Println(hull, tour)
	// Output: [0 3 1 4] [0 2 3 1 4]
}

func BenchmarkChristofides(b *testing.B) {
	for name, kind := range map[string]tourtest.Kind{"uniform": tourtest.Uniform, "clustered": tourtest.Clustered, "lattice": tourtest.Lattice} {
		for _, n := range []int{2000, 20_000} {
			b.Run(fmt.Sprint(name, n), func(b *testing.B) {
				in := kind(n, rand.New(rand.NewPCG(1, 1)))
				for b.Loop() {
					if _, err := construct.Christofides(b.Context(), in); err != nil {
						b.Fatal(err)
					}
				}
			})
		}
	}
}
