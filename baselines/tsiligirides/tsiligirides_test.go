package tsiligirides_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/baselines/tsiligirides"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/op"
)

func ExampleGreedy() {
	in := &problem.Instance{
		Points: []problem.Point{{}, {X: 1}, {X: 2}, {X: -3}},
		Prize:  []float64{0, 1, 3, 4}, MaxLength: 6,
	}
	fmt.Println(tsiligirides.Greedy(op.Problem{}, in).Route())
	// Output: [2 1]
}

func TestGreedyGivesThePublishedMeans(t *testing.T) {
	for name, want := range map[string]float64{"op:20": 4.08, "op:50": 12.46, "op:100": 25.69} { // Kool et al. 2019
		set, err := problem.ParseSet(name)
		if err != nil {
			t.Fatal(err)
		}
		mean := 0.0
		for in, err := range set.Each() {
			c := routetest.Case{TB: t, Problem: set.Problem, Instance: in}
			mean -= c.Cost(tsiligirides.Greedy(op.Problem{}, in), err) / float64(set.Count)
		}
		if math.Abs(mean-want) > 0.005 {
			t.Errorf("%s: got %v, want %v", name, mean, want)
		}
	}
}

func TestFirstStepFollowsTheFourthPowersOfTheBestFour(t *testing.T) {
	in := &problem.Instance{Points: make([]problem.Point, 6), Prize: []float64{0, 8, 10, 6, 9, 7}, MaxLength: 2.1}
	for i := 1; i < 6; i++ {
		in.Points[i].X, in.Points[i].Y = math.Sincos(float64(i))
	}
	const draws, total = 20000, 10000 + 6561 + 4096 + 2401
	rng, counts := rand.New(rand.NewPCG(1, 2)), make([]float64, 6)
	for range draws {
		counts[tsiligirides.Sample(t.Context(), op.Problem{}, in, 1, rng).Route()[0]]++
	}
	for node, weight := range []float64{0, 4096, 10000, 0, 6561, 2401} {
		if got := counts[node] / draws; math.Abs(got-weight/total) > 0.01 {
			t.Errorf("node %d: got %v, want %v", node, got, weight/total)
		}
	}
}

func TestMoreSamplesAreFeasibleAndNoWorse(t *testing.T) {
	routetest.Each(t, "op", 100, 1, 30, func(c routetest.Case) {
		best := func(count int) float64 {
			return c.Cost(tsiligirides.Sample(t.Context(), op.Problem{}, c.Instance, count, rand.New(rand.NewPCG(1, 2))), nil)
		}
		if few, many := best(2), best(20); !problem.Fits(many, few) {
			t.Fatalf("20 samples cost %v, and 2 cost %v", many, few)
		}
	})
}
