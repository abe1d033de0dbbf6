package linkernighan_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
	"time"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/heldkarp"
	"github.com/wend/wend/baselines/linkernighan"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

func TestSmallInstancesAreSolvedExactly(t *testing.T) {
	tourtest.Each(tourtest.All, 450, 1, 9, func(in *problem.Instance, random *rand.Rand) {
		if random.IntN(4) == 0 {
			in.Problem = "atsp"
		}
		if random.IntN(2) == 0 {
			tourtest.Fix(in, random)
		}
		tour := linkernighan.Improve(t.Context(), in, tourtest.Shuffled(in.Size(), random), linkernighan.Options{}, random)
		if got, want := tourtest.Length(t, in, tour), tourtest.Optimum(t, in); !problem.Fits(got, want) {
			t.Fatalf("%+v: got %v, want %v", in, got, want)
		}
	})
}

func TestNoTourGetsLongerOrLosesAFixedEdge(t *testing.T) {
	tourtest.Each(tourtest.All, 45, 10, 150, func(in *problem.Instance, random *rand.Rand) {
		tour := tourtest.Shuffled(in.Size(), random)
		if random.IntN(2) == 0 {
			tour = tourtest.Fix(in, random)
		}
		for range 3 {
			before := in.TourLength(tour)
			tour = linkernighan.Improve(t.Context(), in, tour, linkernighan.Options{Iterations: 20}, random)
			if after := tourtest.Length(t, in, tour); !problem.Fits(after, before) {
				t.Fatalf("the tour went from %v to %v", before, after)
			}
		}
	})
}

func TestToursComeCloseToTheLowerBound(t *testing.T) {
	kinds := []tourtest.Kind{tourtest.Uniform, tourtest.Clustered, tourtest.Globe, tourtest.Matrix, tourtest.Asymmetric}
	tourtest.Each(kinds, 5, 80, 120, func(in *problem.Instance, random *rand.Rand) {
		bound, err := heldkarp.Bound(t.Context(), in)
		tour := linkernighan.Improve(t.Context(), in, tourtest.Shuffled(in.Size(), random), linkernighan.Options{}, random)
		if length := tourtest.Length(t, in, tour); err != nil || length > 1.02*bound {
			t.Errorf("the tour is %v long, and the bound %v (%v)", length, bound, err)
		}
	})
}

func TestCopiesOfAPointAreVisitedTogether(t *testing.T) {
	random, in := rand.New(rand.NewPCG(1, 1)), &problem.Instance{Problem: "tsp"}
	for i := range 320 {
		in.Points = append(in.Points, problem.Point{X: float64(i % 4), Y: float64(i / 4 % 4)})
	}
	tour := linkernighan.Improve(t.Context(), in, tourtest.Shuffled(320, random), linkernighan.Options{}, random)
	if length := tourtest.Length(t, in, tour); length != 16 {
		t.Errorf("the tour of a 4 by 4 grid is %v long", length)
	}
}

func TestIterationsGiveOneResultOnAnyThreads(t *testing.T) {
	var tours [][]int32
	for _, threads := range []int{1, 3} {
		random := rand.New(rand.NewPCG(1, 1))
		options := linkernighan.Options{Iterations: 30, Threads: threads}
		tours = append(tours, linkernighan.Improve(t.Context(), tourtest.Uniform(300, random), tourtest.Shuffled(300, random), options, random))
	}
	if !slices.Equal(tours[0], tours[1]) {
		t.Errorf("one thread gave %v, and three %v", tours[0], tours[1])
	}
}

func TestEndedContextCutsALongSearchShort(t *testing.T) {
	for _, wait := range []time.Duration{0, 30 * time.Millisecond} {
		ctx, cancel := context.WithTimeout(t.Context(), wait)
		random := rand.New(rand.NewPCG(1, 1))
		in, start := tourtest.Uniform(200, random), tourtest.Shuffled(200, random)
		tour := linkernighan.Improve(ctx, in, start, linkernighan.Options{Time: time.Hour, Threads: 2}, random)
		if cancel(); tourtest.Length(t, in, tour) > in.TourLength(start) {
			t.Errorf("after %v the tour is longer than it was", wait)
		}
	}
}

func ExampleImprove() {
	in := &problem.Instance{}
	for i := range 36 {
		in.Points = append(in.Points, problem.Point{X: float64(i % 6), Y: float64(i / 6)})
	}
	ctx := context.Background()
	tour, _ := construct.NearestNeighbor(ctx, in)
	tour = linkernighan.Improve(ctx, in, tour, linkernighan.Options{Iterations: 100}, rand.New(rand.NewPCG(1, 1)))
	fmt.Println(in.TourLength(tour))
	// Output: 36
}

func BenchmarkImprove(b *testing.B) {
	for _, n := range []int{100, 1000, 100_000} {
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			random := rand.New(rand.NewPCG(1, 1))
			in := tourtest.Uniform(n, random)
			start, err := construct.NearestNeighbor(b.Context(), in)
			if err != nil {
				b.Fatal(err)
			}
			b.ReportAllocs()
			for b.Loop() {
				b.ReportMetric(in.TourLength(linkernighan.Improve(b.Context(), in, start, linkernighan.Options{}, random)), "length")
			}
		})
	}
}
