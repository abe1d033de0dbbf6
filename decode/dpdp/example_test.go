package dpdp_test

import (
	"context"
	"fmt"

	"github.com/wend/wend/decode/dpdp"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
)

// The heatmap joins the customers on each side of the depot.
func ExampleSolve() {
	in := &problem.Instance{
		Points: []problem.Point{{}, {X: 3}, {X: -3}, {X: 3, Y: 4}, {X: -3, Y: 4}},
		Demand: []float64{0, 1, 1, 1, 1}, Capacity: 2,
	}
	heat := new(problem.Heatmap)
	heat.AddRow([]int32{1, 2, 3, 4}, []float32{0.9, 0.9, 0.9, 0.9})
	heat.AddRow([]int32{3, 2}, []float32{0.8, 0.2})
	heat.AddRow([]int32{4}, []float32{0.8})
	heat.AddRow([]int32{4}, []float32{0.2})
	heat.AddRow(nil, nil)

	solution, err := dpdp.Solve(context.Background(), cvrp.Problem{}, in, heat, dpdp.Options{Beam: 10, Threshold: dpdp.DefaultThreshold})
	if err != nil {
		fmt.Println(err)
		return
	}
	fmt.Println(cvrp.Problem{}.Check(in, solution))
	// Output: 24 <nil>
}
