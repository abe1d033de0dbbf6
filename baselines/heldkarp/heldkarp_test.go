package heldkarp_test

import (
	"context"
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/baselines/heldkarp"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

func TestBoundIsBelowTheOptimumAndNearIt(t *testing.T) {
	const count = 360
	meanRatio := 0.0
	tourtest.Each(tourtest.All, count, 1, 9, func(in *problem.Instance, random *rand.Rand) {
		if random.IntN(3) == 0 {
			tourtest.Fix(in, random)
		}
		bound, err := heldkarp.Bound(t.Context(), in)
		optimum := tourtest.Optimum(t, in)
		if err != nil || !problem.Fits(bound, optimum) {
			t.Fatalf("%+v: the bound is %v, and the optimum %v (%v)", in, bound, optimum, err)
		}
		meanRatio += (bound + 1e-9) / (optimum + 1e-9) / count
	})
	if meanRatio < 0.99 {
		t.Errorf("the bound is on average %v of the optimum", meanRatio)
	}
}

// Points on a circle have a known optimum. Where they lie in remote clusters,
// the bound nears it only with tolls far larger than most edges.
func TestBoundApproachesThePerimeterOfClustersOnACircle(t *testing.T) {
	in, around := &problem.Instance{}, []int32{}
	for i := range int32(300) {
		y, x := math.Sincos(float64(i/100)*1.7 + float64(i%100)/1e4)
		in.Points, around = append(in.Points, problem.Point{X: x, Y: y}), append(around, i)
	}
	bound, err := heldkarp.Bound(t.Context(), in)
	if optimum := in.TourLength(around); err != nil || bound < 0.98*optimum || !problem.Fits(bound, optimum) {
		t.Errorf("the bound is %v, and the optimum %v (%v)", bound, optimum, err)
	}
}

func ExampleBound() {
	square := &problem.Instance{Points: []problem.Point{{X: 0, Y: 0}, {X: 1, Y: 1}, {X: 1, Y: 0}, {X: 0, Y: 1}}}
	fmt.Println(heldkarp.Bound(context.Background(), square))
	// Output: 4 <nil>
}
