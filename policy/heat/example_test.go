package heat_test

import (
	"context"
	"fmt"
	"log"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/problem"
)

func ExampleNetwork_Heatmap() {
	network, err := checkpoints.Heatmaps("heatmap-tsp")
	if err != nil {
		log.Fatal(err)
	}
	in := &problem.Instance{Points: []problem.Point{{X: 0, Y: 0}, {X: 4, Y: -1}, {X: 9, Y: 0}, {X: 8, Y: 5}, {X: 5, Y: 6}, {X: 1, Y: 4}}}
	heatmap, err := network.Heatmap(context.Background(), in, 1)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("a side %.0f, a diagonal %.0f\n", heatmap.At(0, 1), heatmap.At(0, 3))
	// Output: a side 1, a diagonal 0
}

func BenchmarkHeatmap(b *testing.B) {
	for _, name := range names {
		for _, size := range []int{100, 1000, 10_000, 100_000} {
			b.Run(fmt.Sprint(name, size), func(b *testing.B) {
				network := must(checkpoints.Heatmaps("heatmap-" + name))
				_, in := pose(name, size, 2)
				for b.Loop() {
					must(network.Heatmap(b.Context(), in, 1))
				}
			})
		}
	}
}
