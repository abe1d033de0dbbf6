package improve_test

import (
	"context"
	"fmt"
	"iter"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/improve"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
	_ "github.com/wend/wend/problem/builtin"
)

func reversed(nodes []int32) []int32 {
	nodes = slices.Clone(nodes)
	slices.Reverse(nodes)
	return nodes
}

// Each definition lists the neighbours of a tour that begin by cutting the edge
// into its first node. Together, its rotations give them all.
var searches = []struct {
	name    string
	moves   improve.Neighborhood
	largest int
	cut     func(tour []int32, yield func(...[]int32))
}{
	{"2opt", improve.TwoOpt, 90, func(t []int32, yield func(...[]int32)) {
		for i := 1; i < len(t); i++ {
			yield(reversed(t[:i]), t[i:])
		}
	}},
	{"3opt", improve.ThreeOpt, 22, func(t []int32, yield func(...[]int32)) {
		for i := 1; i < len(t); i++ {
			for j := i + 1; j < len(t); j++ {
				for turns := range 8 {
					parts := [][]int32{t[:i], t[i:j], t[j:]}
					for k := range parts {
						if turns>>k&1 == 1 {
							parts[k] = reversed(parts[k])
						}
					}
					yield(parts[0], parts[1], parts[2])
					yield(parts[0], parts[2], parts[1])
				}
			}
		}
	}},
	{"or-opt", improve.OrOpt, 75, func(t []int32, yield func(...[]int32)) {
		for size := 1; size <= 3; size++ {
			for j := size + 1; j < len(t); j++ {
				yield(t[size:j], t[:size], t[j:])
				yield(t[size:j], reversed(t[:size]), t[j:])
			}
		}
	}},
	{"swap", improve.Swap, 90, func(t []int32, yield func(...[]int32)) {
		for j := 1; j < len(t); j++ {
			yield(t[j:j+1], t[1:j], t[:1], t[j+1:])
		}
	}},
}

func neighborsOf(tour []int32, cut func([]int32, func(...[]int32))) iter.Seq[[]int32] {
	return func(yield func([]int32) bool) {
		more := true
		for i := range tour {
			cut(slices.Concat(tour[i:], tour[:i]), func(parts ...[]int32) { more = more && yield(slices.Concat(parts...)) })
		}
	}
}

func lookUp(t *testing.T, name string) problem.Problem {
	t.Helper()
	p, err := problem.Problems.New(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

func TestTourEndsInATrueLocalOptimum(t *testing.T) {
	for _, search := range searches {
		check := func(in *problem.Instance, random *rand.Rand) {
			start := tourtest.Shuffled(in.Size(), random)
			if random.IntN(4) == 0 {
				start = tourtest.Fix(in, random)
			}
			tour := improve.Tour(t.Context(), in, start, search.moves)
			length, p := tourtest.Length(t, in, tour), lookUp(t, in.Problem)
			if !problem.Fits(length, in.TourLength(start)) {
				t.Fatalf("%s went from %v to %v", search.name, in.TourLength(start), length)
			}
			for other := range neighborsOf(tour, search.cut) {
				if cost, err := p.Check(in, problem.Solution{Routes: [][]int32{other}}); err == nil && cost < length-1e-3 {
					t.Fatalf("%s ends at %v, of length %v, next to %v, of length %v", search.name, tour, length, other, cost)
				}
			}
		}
		tourtest.Each(tourtest.All, 450, 1, 10, check)
		tourtest.Each(tourtest.All, 18, search.largest*7/8, search.largest, check)
	}
}

// randomSolution walks a problem's rules at random.
func randomSolution(p problem.Problem, in *problem.Instance, random *rand.Rand) problem.Solution {
	state := p.(problem.Sequential).Start(in)
	for !state.Done() {
		allowed := state.Allowed(nil)
		state.Apply(allowed[random.IntN(len(allowed))])
	}
	return state.Solution()
}

func TestRoutesKeepConstraintsAndEndInALocalOptimum(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, name := range []string{"cvrp", "sdvrp", "op", "pctsp", "tsptw", "atsp"} {
		p, improved := lookUp(t, name), 0
		for round := range 80 {
			search := searches[round%len(searches)]
			in, err := problem.Generate(p, 4+random.IntN(10), random)
			if err != nil {
				t.Fatal(err)
			}
			start := randomSolution(p, in, random)
			before, violation := p.Check(in, start)
			if violation != nil {
				continue
			}
			s := improve.Routes(t.Context(), p, in, start, search.moves)
			if after, err := p.Check(in, s); err != nil || !problem.Fits(after, before) {
				t.Fatalf("%s on %s went from %v to %v: %v", search.name, name, before, after, err)
			}
			if !slices.EqualFunc(s.Routes, start.Routes, slices.Equal) {
				improved++
			}
			if name != "sdvrp" && name != "atsp" {
				checkRoutesAreOptima(t, p, in, s, search.cut)
			}
		}
		if improved == 0 {
			t.Errorf("nothing was improved on %s", name)
		}
	}
}

func checkRoutesAreOptima(t *testing.T, p problem.Problem, in *problem.Instance, s problem.Solution, cut func([]int32, func(...[]int32))) {
	t.Helper()
	for r, route := range s.Routes {
		for other := range neighborsOf(slices.Concat([]int32{0}, route), cut) {
			depot, changed := slices.Index(other, 0), s.Clone()
			changed.Routes[r] = slices.Concat(other[depot+1:], other[:depot])
			if _, err := p.Check(in, changed); err == nil && !problem.Fits(in.RouteLength(route), in.TourLength(other)) {
				t.Fatalf("on %s the route %v is next to the shorter %v", in.Problem, route, changed.Routes[r])
			}
		}
	}
}

func TestEndedContextReturnsTheStart(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	random := rand.New(rand.NewPCG(1, 1))
	in, start := tourtest.Uniform(50, random), tourtest.Shuffled(50, random)
	if got := improve.Tour(ctx, in, start, improve.TwoOpt); !slices.Equal(got, start) {
		t.Errorf("got %v, want %v", got, start)
	}
}

func ExampleTour() {
	square := &problem.Instance{Points: []problem.Point{{X: 0, Y: 0}, {X: 1, Y: 0}, {X: 1, Y: 1}, {X: 0, Y: 1}}}
	crossed := []int32{0, 2, 1, 3}
	fmt.Println(square.TourLength(improve.Tour(context.Background(), square, crossed, improve.TwoOpt)))
	// Output: 4
}

func BenchmarkTour(b *testing.B) {
	for _, search := range searches {
		for _, n := range []int{100, 100_000} {
			b.Run(fmt.Sprint(search.name, "/", n), func(b *testing.B) {
				in := tourtest.Uniform(n, rand.New(rand.NewPCG(1, 1)))
				start, err := construct.NearestNeighbor(b.Context(), in)
				if err != nil {
					b.Fatal(err)
				}
				for b.Loop() {
					b.ReportMetric(in.TourLength(improve.Tour(b.Context(), in, start, search.moves)), "length")
				}
			})
		}
	}
}
