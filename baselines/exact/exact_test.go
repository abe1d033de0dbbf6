package exact_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/pctsp"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

func Example() {
	in := &problem.Instance{Points: []problem.Point{{}, {X: 3, Y: 4}, {X: 3}, {Y: 4}}}
	solution, _ := exact.Solve(context.Background(), tsp.Problem{}, in)
	fmt.Println(solution.Route(), in.TourLength(solution.Route()))
	// Output: [0 2 1 3] 14
}

func optimum(c routetest.Case) float64 {
	c.Helper()
	return c.Cost(exact.Solve(c.Context(), c.Problem, c.Instance))
}

// bruteForce gives the checker every list of routes through distinct customers.
func bruteForce(c routetest.Case, routes [][]int32, used int) float64 {
	least, err := c.Problem.Check(c.Instance, problem.Solution{Routes: routes})
	if err != nil {
		least = math.Inf(1)
	}
	for node := int32(1); int(node) < c.Instance.Size(); node++ {
		if used>>node&1 == 1 {
			continue
		}
		last := len(routes) - 1
		if last < 0 || c.Instance.Demand != nil {
			least = min(least, bruteForce(c, append(slices.Clip(routes), []int32{node}), used|1<<node))
		}
		if last >= 0 {
			longer := append(slices.Clip(routes[:last]), append(slices.Clip(routes[last]), node))
			least = min(least, bruteForce(c, longer, used|1<<node))
		}
	}
	return least
}

func TestRoutesEqualBruteForce(t *testing.T) {
	for _, name := range []string{"cvrp", "op", "pctsp", "tsptw"} {
		routetest.Each(t, name, 120, 1, 6, func(c routetest.Case) {
			if got, want := optimum(c), bruteForce(c, nil, 0); !routetest.Same(got, want) {
				t.Fatalf("%s: got %v, want %v, on %+v", name, got, want, c.Instance)
			}
		})
	}
}

func TestToursEqualBruteForceAndKeepFixedEdges(t *testing.T) {
	tourtest.Each(tourtest.All, 200, 1, 8, func(in *problem.Instance, rng *rand.Rand) {
		if rng.IntN(2) == 0 {
			tourtest.Fix(in, rng)
		}
		p, _ := problem.Problems.New(in.Problem, nil)
		if got, want := optimum(routetest.Case{TB: t, Problem: p, Instance: in}), tourtest.Optimum(t, in); math.Abs(got-want) > 1e-6 {
			t.Fatalf("got %v, want %v, on %+v", got, want, in)
		}
	})
}

func TestBisectionEqualsBruteForce(t *testing.T) {
	routetest.Each(t, "bisection", 200, 2, 10, func(c routetest.Case) {
		parts, want := make([]int32, c.Instance.Size()), math.Inf(1)
		for mask := range int32(1) << len(parts) {
			for v := range parts {
				parts[v] = mask >> v & 1
			}
			if cut, err := c.Problem.Check(c.Instance, problem.Solution{Parts: parts}); err == nil {
				want = min(want, cut)
			}
		}
		if got := optimum(c); !routetest.Same(got, want) {
			t.Fatalf("got %v, want %v, on %+v", got, want, c.Instance.Graph)
		}
	})
}

// own hides a problem's type, as a user's problem does.
type own struct{ problem.Sequential }

func TestEnumerationEqualsDynamicProgramming(t *testing.T) {
	for _, name := range []string{"atsp", "cvrp", "pctsp", "tsptw"} {
		routetest.Each(t, name, 40, 2, 7, func(c routetest.Case) {
			want := optimum(c)
			c.Problem = own{c.Problem.(problem.Sequential)}
			if got := optimum(c); !routetest.Same(got, want) {
				t.Fatalf("%s: got %v, want %v, on %+v", name, got, want, c.Instance)
			}
		})
	}
}

func TestConstructionsKeepTheirRatiosToTheOptimum(t *testing.T) {
	tourtest.Each(tourtest.Metric, 60, 9, 13, func(in *problem.Instance, _ *rand.Rand) {
		best, log := optimum(routetest.Case{TB: t, Problem: tsp.Problem{}, Instance: in}), math.Ceil(math.Log2(float64(in.Size())))+1
		within := func(ratio float64) func([]int32, error) {
			return func(tour []int32, err error) {
				if length := tourtest.Length(t, in, tour); err != nil || !problem.Fits(length, ratio*best) || !problem.Fits(best, length) {
					t.Errorf("a tour of %v (%v) is not within %v times %v", length, err, ratio, best)
				}
			}
		}
		within(1.5)(construct.Christofides(t.Context(), in))
		within(2)(construct.DoubleTree(t.Context(), in))
		within(2)(construct.NearestInsertion(t.Context(), in, nil))
		within(2)(construct.CheapestInsertion(t.Context(), in, nil))
		within(log)(construct.RandomInsertion(t.Context(), in, nil))
		within(log / 2)(construct.NearestNeighbor(t.Context(), in))
	})
}

func TestLargeInstancesAreRefused(t *testing.T) {
	for _, name := range []string{"tsp:23", "atsp:100", "cvrp:22", "op:1000", "pctsp:22", "tsptw:22", "bisection:33"} {
		c := routetest.Generated(t, name)
		problems := []problem.Problem{c.Problem}
		if rules, ok := c.Problem.(problem.Sequential); ok && name != "tsptw:22" { // whose windows leave few moves
			problems = append(problems, own{rules})
		}
		for _, p := range problems {
			if _, err := exact.Solve(t.Context(), p, c.Instance); !errors.Is(err, exact.ErrTooLarge) {
				t.Errorf("%s as %T: got %v", name, p, err)
			}
		}
	}
}

func TestSplitAndStochasticProblemsAreNotServed(t *testing.T) {
	for _, p := range []problem.Problem{cvrp.Split{}, &pctsp.Stochastic{}} {
		if _, err := exact.Solve(t.Context(), p, &problem.Instance{}); err == nil || exact.Serves(p) {
			t.Errorf("%T is served", p)
		}
	}
}

func TestClashingWindowsAreProvedInfeasible(t *testing.T) {
	in := &problem.Instance{
		Points:  []problem.Point{{}, {X: 1}, {X: -1}},
		Windows: []problem.Window{{Close: 9}, {Close: 1}, {Close: 1}},
	}
	for _, p := range []problem.Problem{tsptw.Problem{}, own{tsptw.Problem{}}} {
		if _, err := exact.Solve(t.Context(), p, in); !errors.Is(err, exact.ErrInfeasible) {
			t.Errorf("%T: got %v", p, err)
		}
	}
}

func TestCancellingGivesNoUnprovedAnswer(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range []string{"tsp:15", "cvrp:8", "tsptw:8", "bisection:32,degree=20"} {
		c := routetest.Generated(t, name)
		if _, err := exact.Solve(ctx, c.Problem, c.Instance); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOneDeadlineForAllEqualsEnumeration(t *testing.T) {
	routetest.Each(t, "tsptw", 5, 2, 7, func(c routetest.Case) {
		in := c.Instance
		deadline := 1 + (in.Windows[0].Close-1)*c.Rand.Float64()
		for node := range in.Windows {
			in.Windows[node] = problem.Window{Open: 1, Close: deadline}
		}
		in.Windows[0].Close = math.Inf(1)
		want, proof := exact.Solve(t.Context(), own{tsptw.Problem{}}, in)
		got, err := exact.Solve(t.Context(), c.Problem, in)
		if !errors.Is(err, proof) || err == nil && !routetest.Same(c.Cost(got, nil), c.Cost(want, nil)) {
			t.Errorf("got %v and %v, want %v and %v, on %+v", got, err, want, proof, in)
		}
	})
}
