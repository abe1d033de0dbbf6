package multilevel_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/baselines/multilevel"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
)

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

func grid(rows, columns int32) *problem.Graph {
	g := &problem.Graph{Vertices: int(rows * columns)}
	for v := range rows * columns {
		if v%columns > 0 {
			g.Edges = append(g.Edges, problem.Edge{From: v - 1, To: v, Weight: 1})
		}
		if v >= columns {
			g.Edges = append(g.Edges, problem.Edge{From: v - columns, To: v, Weight: 1})
		}
	}
	return g
}

// bisect returns a split and the checker's cut.
func bisect(c routetest.Case, start []int32, cycles int) ([]int32, float64) {
	parts := multilevel.Bisect(c.Context(), c.Instance.Graph, start, c.Rand, multilevel.Options{Iterations: cycles})
	return parts, c.Cost(problem.Solution{Parts: parts}, nil)
}

func Example() {
	fmt.Println(multilevel.Bisect(context.Background(), grid(2, 4), nil, seeded(), multilevel.Options{}))
	// Output: [0 0 1 1 0 0 1 1]
}

func TestSmallGraphsAreSolvedToOptimality(t *testing.T) {
	const count = 100
	misses := 0
	routetest.Each(t, "bisection", count, 2, 20, func(c routetest.Case) {
		if _, cut := bisect(c, nil, 200); !routetest.Same(cut, c.Cost(exact.Solve(t.Context(), c.Problem, c.Instance))) {
			misses++
		}
	})
	if misses > count/50 {
		t.Errorf("%d of %d optima are missed", misses, count)
	}
}

func TestAGridIsCutStraightAcross(t *testing.T) {
	c := routetest.Case{TB: t, Problem: bisection.Problem{}, Instance: &problem.Instance{Graph: grid(30, 50)}, Rand: seeded()}
	if _, cut := bisect(c, nil, 30); cut != 30 {
		t.Errorf("got %v, want 30", cut)
	}
}

func TestAnOddGraphHasSidesThatDifferByOne(t *testing.T) {
	for _, g := range []*problem.Graph{grid(1, 3), grid(15, 21), {Vertices: 101}} {
		tilt := 0
		for _, side := range multilevel.Bisect(t.Context(), g, nil, seeded(), multilevel.Options{Iterations: 5}) {
			tilt += 2*int(side) - 1
		}
		if tilt*tilt != 1 {
			t.Errorf("%d vertices: the sides differ by %d", g.Vertices, tilt)
		}
	}
}

func TestImprovingNeverWorsensOrUnbalancesASplit(t *testing.T) {
	routetest.Each(t, "bisection", 100, 2, 200, func(c routetest.Case) {
		start, before := bisect(c, nil, 10)
		if _, after := bisect(c, start, 1+c.Rand.IntN(3)); after > before+1e-9 {
			t.Fatalf("%v became %v", before, after)
		}
	})
}

func TestCyclesGiveOneResultOnAnyThreads(t *testing.T) {
	g := routetest.Generated(t, "bisection:300").Instance.Graph
	on := func(threads int) []int32 {
		return multilevel.Bisect(t.Context(), g, nil, seeded(), multilevel.Options{Iterations: 40, Threads: threads})
	}
	if !slices.Equal(on(1), on(4)) {
		t.Error("the splits differ")
	}
}

func TestTimeAndCancellingEndTheSearchWithABalancedSplit(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	c := routetest.Generated(t, "bisection:501,type=U")
	for ctx, limit := range map[context.Context]time.Duration{cancelled: time.Hour, t.Context(): 10 * time.Millisecond} {
		c.Cost(problem.Solution{Parts: multilevel.Bisect(ctx, c.Instance.Graph, nil, c.Rand, multilevel.Options{Time: limit, Threads: 2})}, nil)
	}
}
