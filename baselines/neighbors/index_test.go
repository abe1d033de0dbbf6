package neighbors_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

func TestNearestEqualsSorting(t *testing.T) {
	tourtest.Each(tourtest.All, 45, 1, 250, func(in *problem.Instance, random *rand.Rand) {
		k := random.IntN(30)
		for v, list := range neighbors.New(in, nil).Nearest(k) {
			var got, want []float64
			for _, to := range list {
				got = append(got, in.Dist(int32(v), to))
			}
			for to := range in.Size() {
				if to != v {
					want = append(want, in.Dist(int32(v), int32(to)))
				}
			}
			slices.Sort(want)
			if want = want[:min(k, len(want))]; !slices.Equal(got, want) {
				t.Fatalf("node %d has neighbours at %v, want %v", v, got, want)
			}
		}
	})
}

func TestWithinEqualsScanningUnderTolls(t *testing.T) {
	tourtest.Each(tourtest.All, 45, 100, 400, func(in *problem.Instance, random *rand.Rand) {
		nodes := tourtest.Shuffled(in.Size(), random)[20:]
		index, radius := neighbors.New(in, nodes), in.Dist(0, 1)/2
		tolls := make([]float64, len(nodes))
		for range 2 * len(nodes) {
			v := random.IntN(len(nodes))
			tolls[v] = radius * random.NormFloat64() / 4
			index.SetToll(int32(v), tolls[v])
		}
		index.Hide(0)
		for from := range int32(len(nodes)) {
			var got, want []int32
			index.Within(from, radius, func(to int32, _ float64) float64 {
				got = append(got, to)
				return radius
			})
			for to := int32(1); int(to) < len(nodes); to++ {
				if to != from && in.Dist(nodes[from], nodes[to])+tolls[to] < radius {
					want = append(want, to)
				}
			}
			if slices.Sort(got); !slices.Equal(got, want) {
				t.Fatalf("found %v, want %v", got, want)
			}
		}
	})
}

func TestSurroundingHasTheNearestOfEachQuadrant(t *testing.T) {
	tourtest.Each([]tourtest.Kind{tourtest.Clustered}, 6, 20, 300, func(in *problem.Instance, _ *rand.Rand) {
		for v, list := range neighbors.New(in, nil).Surrounding(t.Context(), 3) {
			from, nearest := int32(v), map[[2]bool]int32{}
			for to, p := range in.Points {
				quadrant := [2]bool{p.X > in.Points[v].X, p.Y > in.Points[v].Y}
				if best, ok := nearest[quadrant]; to != v && (!ok || in.Dist(from, int32(to)) < in.Dist(from, best)) {
					nearest[quadrant] = int32(to)
				}
			}
			for _, to := range nearest {
				if !slices.Contains(list, to) {
					t.Fatalf("the list %v of node %d lacks %d", list, v, to)
				}
			}
		}
	})
}

func TestSurroundingLinksTheClustersOfAMatrix(t *testing.T) {
	line := &problem.Instance{}
	for i := range 40 {
		line.Points = append(line.Points, problem.Point{X: float64(i + i/20*1000)})
	}
	lists := neighbors.New(&problem.Instance{Matrix: line.Distances()}, nil).Surrounding(t.Context(), 2)
	if want := []int32{18, 17, 20}; !slices.Equal(lists[19], want) {
		t.Errorf("the last node of the first cluster has the list %v, want %v", lists[19], want)
	}
}

func ExampleIndex_Nearest() {
	in := &problem.Instance{Points: []problem.Point{{X: 0}, {X: 1}, {X: 3}, {X: 7}}}
	fmt.Println(neighbors.New(in, nil).Nearest(2))
	// Output: [[1 2] [0 2] [1 0] [2 1]]
}

func BenchmarkNearest(b *testing.B) {
	in := tourtest.Uniform(100_000, rand.New(rand.NewPCG(1, 1)))
	for b.Loop() {
		neighbors.New(in, nil).Nearest(10)
	}
}
