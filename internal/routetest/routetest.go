// Package routetest poses problems on awkward distances and graphs, for the tests
// of the solvers.
package routetest

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
	_ "github.com/wend/wend/problem/builtin" // The problems to pose.
)

// Case is a feasible instance with its problem.
type Case struct {
	testing.TB
	Problem  problem.Problem
	Instance *problem.Instance
	Rand     *rand.Rand
}

// Each calls do on count instances of the named problem, with sizes from
// smallest to largest, and on every kind of distance.
func Each(tb testing.TB, name string, count, smallest, largest int, do func(Case)) {
	tb.Helper()
	p, err := problem.Problems.New(name, nil)
	if err != nil {
		tb.Fatal(err)
	}
	tourtest.Each(tourtest.All, count, smallest, largest, func(in *problem.Instance, rng *rand.Rand) {
		in.Problem = name
		pose(in, rng)
		if err := p.Validate(in); err != nil {
			tb.Fatal(err)
		}
		do(Case{tb, p, in, rng})
	})
}

// Cost is the checker's cost of a solution, which must be feasible.
func (c Case) Cost(s problem.Solution, err error) float64 {
	c.Helper()
	if err != nil {
		c.Fatalf("%s on %+v: %v", c.Instance.Problem, c.Instance, err)
	}
	cost, err := c.Problem.Check(c.Instance, s)
	if err != nil {
		c.Fatalf("%v on %+v: %v", s, c.Instance, err)
	}
	return cost
}

func pose(in *problem.Instance, rng *rand.Rand) {
	n := in.Size()
	tenths := func() []float64 { // which sum with rounding errors, and may be zero
		values := make([]float64, n)
		for i := range values {
			values[i] = float64(rng.IntN(10)) / 10
		}
		return values
	}
	tour := tourtest.Shuffled(n-1, rng)
	for i := range tour {
		tour[i]++
	}
	leg := in.RouteLength(tour)/float64(n) + 1e-3
	switch in.Problem {
	case "cvrp":
		in.Demand, in.Capacity = tenths(), 0.9+rng.Float64()*float64(rng.IntN(3))
		in.Demand[0] = 0
	case "sdvrp":
		in.Demand, in.Capacity = tenths(), float64(3+rng.IntN(15))/10
		in.Demand[0] = 0
	case "op":
		in.Prize, in.MaxLength = tenths(), leg*(0.1+rng.Float64()*float64(n)/2)
	case "pctsp", "spctsp":
		in.Prize, in.RealPrize, in.Penalty, in.MinPrize = tenths(), tenths(), tenths(), float64(rng.IntN(5*n))/10
		for i := range in.Penalty {
			in.Penalty[i] *= leg
		}
	case "tsptw":
		in.Windows = windowsAround(in, tour, leg*float64(1+rng.IntN(n)), rng)
	case "bisection":
		*in = problem.Instance{Problem: in.Problem, Graph: graph(n, rng)}
	}
}

func windowsAround(in *problem.Instance, tour []int32, width float64, rng *rand.Rand) []problem.Window {
	windows := make([]problem.Window, in.Size())
	clock, at := 1.0, int32(0)
	for _, node := range append(tour, 0) {
		clock, at = clock+in.Dist(at, node), node
		windows[node] = problem.Window{Open: math.Max(0, clock-width*rng.Float64()), Close: clock + width*rng.Float64()}
	}
	windows[0].Open = 1
	return windows
}

// graph has loops, parallel edges and isolated vertices, and may have weights.
func graph(n int, rng *rand.Rand) *problem.Graph {
	g, spread := &problem.Graph{Vertices: n}, float64(rng.IntN(2))
	for range rng.IntN(3 * n) {
		g.Edges = append(g.Edges, problem.Edge{From: rng.Int32N(int32(n)), To: rng.Int32N(int32(n)), Weight: math.Exp(spread * rng.NormFloat64())})
	}
	if rng.IntN(3) == 0 {
		for range n {
			g.VertexWeights = append(g.VertexWeights, float64(1+rng.IntN(5))/10)
		}
	}
	return g
}

// Same reports whether two costs differ by no more than rounding.
func Same(a, b float64) bool { return math.Abs(a-b) <= problem.Tolerance*(1+math.Abs(b)) }

// Generated draws the first instance of a set such as "cvrp:100".
func Generated(tb testing.TB, name string) Case {
	tb.Helper()
	set, err := problem.ParseSet(name + ",count=1")
	if err != nil {
		tb.Fatal(err)
	}
	instances, err := set.All()
	if err != nil {
		tb.Fatal(err)
	}
	return Case{tb, set.Problem, instances[0], rand.New(rand.NewPCG(1, 2))}
}
