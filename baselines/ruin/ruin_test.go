package ruin_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/baselines/ruin"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/op"
	"github.com/wend/wend/problem/pctsp"
	"github.com/wend/wend/problem/tsptw"
)

var deterministic = []string{"cvrp", "sdvrp", "op", "pctsp", "tsptw"}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func solve(c routetest.Case, iterations int) (problem.Solution, error) {
	return ruin.Solve(c.Context(), c.Problem, c.Instance, seeded(), ruin.Options{Iterations: iterations})
}

// Three customers who need two thirds of a vehicle each can share two vehicles.
func Example() {
	in := &problem.Instance{
		Points: []problem.Point{{}, {X: 10}, {X: 10}, {X: 10}},
		Demand: []float64{0, 2, 2, 2}, Capacity: 3,
	}
	for _, p := range []problem.Problem{cvrp.Problem{}, cvrp.Split{}} {
		solution, _ := ruin.Solve(context.Background(), p, in, seeded(), ruin.Options{})
		fmt.Println(p.Check(in, solution))
	}
	// Output:
	// 60 <nil>
	// 40 <nil>
}

func TestSmallInstancesAreSolvedToOptimality(t *testing.T) {
	const count = 60
	for _, name := range []string{"cvrp", "op", "pctsp", "tsptw"} {
		misses := 0
		routetest.Each(t, name, count, 1, 11, func(c routetest.Case) {
			if !routetest.Same(c.Cost(solve(c, 0)), c.Cost(exact.Solve(t.Context(), c.Problem, c.Instance))) {
				misses++
			}
		})
		if misses > count/20 {
			t.Errorf("%s: %d of %d optima are missed", name, misses, count)
		}
	}
}

func TestImprovingNeverWorsensOrBreaksASolution(t *testing.T) {
	for _, name := range deterministic {
		routetest.Each(t, name, 60, 1, 16, func(c routetest.Case) {
			start, err := solve(c, 2000)
			before, kept := c.Cost(start, err), start.Clone()
			after := c.Cost(ruin.Improve(t.Context(), c.Problem, c.Instance, start, c.Rand, ruin.Options{Iterations: 1 + c.Rand.IntN(200)}))
			if !problem.Fits(after, before) || !reflect.DeepEqual(start, kept) {
				t.Fatalf("%s: %v became %v, on %+v", name, before, after, c.Instance)
			}
		})
	}
}

func TestAnInfeasibleStartIsSetAside(t *testing.T) {
	c := routetest.Generated(t, "cvrp:10")
	start := problem.Solution{Routes: [][]int32{{1, 1, 99}}}
	if got, want := c.Cost(ruin.Improve(t.Context(), c.Problem, c.Instance, start, seeded(), ruin.Options{})), c.Cost(solve(c, 0)); got != want {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestReplanningNeverSeesAPrizeBeforeTheVisit(t *testing.T) {
	routetest.Each(t, "spctsp", 100, 1, 25, func(c routetest.Case) {
		first, err := solve(c, 500)
		c.Cost(first, err)
		seen := first.Route()[:c.Rand.IntN(len(first.Route())+1)]
		for node := int32(1); int(node) < c.Instance.Size(); node++ {
			if !slices.Contains(seen, node) {
				c.Instance.RealPrize[node] = 2 * c.Rand.Float64()
			}
		}
		second, err := solve(c, 500)
		c.Cost(second, err)
		decided := func(s problem.Solution) []int32 { return append(s.Route(), 0)[:min(len(seen), len(s.Route()))+1] }
		if !slices.Equal(decided(first), decided(second)) {
			t.Fatalf("after %v, unseen prizes changed %v to %v", seen, first.Route(), second.Route())
		}
	})
}

func TestAStochasticRouteIsNotImproved(t *testing.T) {
	c := routetest.Generated(t, "spctsp:10")
	start, _ := solve(c, 100)
	if _, err := ruin.Improve(t.Context(), c.Problem, c.Instance, start, seeded(), ruin.Options{}); err == nil {
		t.Error("got no error")
	}
}

func TestIterationsGiveOneResultOnAnyThreads(t *testing.T) {
	for _, name := range deterministic {
		c := routetest.Generated(t, name+":40")
		one, _ := solve(c, 1000)
		many, _ := ruin.Solve(t.Context(), c.Problem, c.Instance, seeded(), ruin.Options{Iterations: 1000, Threads: 4})
		if !reflect.DeepEqual(one, many) {
			t.Errorf("%s: got %v and %v", name, one, many)
		}
	}
}

func TestTimeAndCancellingEndTheSearchWithAFeasibleSolution(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"cvrp", "sdvrp", "op", "pctsp", "spctsp"} {
		c := routetest.Generated(t, name+":60")
		c.Cost(ruin.Solve(cancelled, c.Problem, c.Instance, c.Rand, ruin.Options{Time: time.Hour}))
		c.Cost(ruin.Solve(t.Context(), c.Problem, c.Instance, c.Rand, ruin.Options{Time: 10 * time.Millisecond, Threads: 2}))
	}
}

func TestLargeInstancesStillImprove(t *testing.T) {
	for _, set := range []string{"cvrp:2100", "sdvrp:2100", "pctsp:2100", "op:600", "spctsp:600"} {
		c := routetest.Generated(t, set)
		if short, long := c.Cost(solve(c, 1)), c.Cost(solve(c, 3000)); long >= short {
			t.Errorf("%s: %v became %v", set, short, long)
		}
	}
}

// With penalties this high every node is visited, and the optimum is the circle.
func TestSectionsOfALongRouteAddUpToTheOptimum(t *testing.T) {
	const n = 600
	in := &problem.Instance{Prize: make([]float64, n), Penalty: slices.Repeat([]float64{10}, n)}
	for _, place := range seeded().Perm(n) {
		y, x := math.Sincos(2 * math.Pi * float64(place) / n)
		in.Points = append(in.Points, problem.Point{X: x, Y: y})
	}
	c := routetest.Case{TB: t, Problem: pctsp.Problem{}, Instance: in}
	if got, want := c.Cost(solve(c, 3000)), 2*n*math.Sin(math.Pi/n); !routetest.Same(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestStretchesMeetNarrowWindowsAndNeverWorsenARoute(t *testing.T) {
	for _, set := range []string{"tsptw:301", "tsptw:300,window=0.5,choices=150"} {
		c := routetest.Generated(t, set)
		start, err := solve(c, 10_000)
		before := c.Cost(start, err)
		if after := c.Cost(ruin.Improve(t.Context(), c.Problem, c.Instance, start, c.Rand, ruin.Options{Iterations: 2000})); !problem.Fits(after, before) {
			t.Errorf("%s: %v became %v", set, before, after)
		}
	}
}

// The windows leave no time to turn back, so the free customer has only one place.
func TestAWideWindowAmongNarrowOnesFindsItsPlace(t *testing.T) {
	const n = 200
	in := &problem.Instance{}
	for x := range n {
		in.Points = append(in.Points, problem.Point{X: float64(x)})
		in.Windows = append(in.Windows, problem.Window{Open: float64(x), Close: float64(x) + 0.5})
	}
	in.Windows[0].Close, in.Windows[5] = 2*n, problem.Window{Close: n}
	c := routetest.Case{TB: t, Problem: tsptw.Problem{}, Instance: in}
	c.Cost(solve(c, 2000))
}

func TestALongRouteEntersAFurtherCluster(t *testing.T) {
	const n = 600
	in, rng, near := &problem.Instance{Prize: slices.Repeat([]float64{1}, n), MaxLength: 1000}, seeded(), []int32{}
	for node := range int32(n) {
		in.Points = append(in.Points, problem.Point{X: rng.Float64() + float64(10*(node%2)), Y: rng.Float64()})
		if node > 0 && node%2 == 0 {
			near = append(near, node)
		}
	}
	c, start := routetest.Case{TB: t, Problem: op.Problem{}, Instance: in}, problem.Solution{Routes: [][]int32{near}}
	if got := c.Cost(ruin.Improve(t.Context(), c.Problem, in, start, rng, ruin.Options{Iterations: 3000})); got != -n {
		t.Errorf("the prize is %v, and all %d are in reach", -got, n)
	}
}

// Each visit is worth a step within its cluster, but all of the far one's are not worth the trip.
func TestALongRouteGivesUpAClusterThatDoesNotPay(t *testing.T) {
	const n = 600
	in, rng := &problem.Instance{Prize: slices.Repeat([]float64{1}, n), Penalty: slices.Repeat([]float64{1}, n), MinPrize: 100}, seeded()
	for node := range n {
		in.Points = append(in.Points, problem.Point{X: rng.Float64() + float64(1000*(node%2)), Y: rng.Float64()})
	}
	c := routetest.Case{TB: t, Problem: pctsp.Problem{}, Instance: in}
	if got := c.Cost(solve(c, 1000)); got > n {
		t.Errorf("the cost is %v, and skipping the far cluster costs %d", got, n/2)
	}
}

func TestLongRoutesAreFeasibleOnAwkwardDistances(t *testing.T) {
	for _, name := range []string{"op", "pctsp", "spctsp"} {
		routetest.Each(t, name, 6, 505, 520, func(c routetest.Case) { c.Cost(solve(c, 500)) })
	}
}

func TestALongRouteShrinksAwayWhereNoVisitPays(t *testing.T) {
	c := routetest.Generated(t, "pctsp:600")
	clear(c.Instance.Penalty)
	c.Instance.MinPrize = 0
	if got := c.Cost(solve(c, 10_000)); got != 0 {
		t.Errorf("the cost is %v, and staying home is free", got)
	}
}
