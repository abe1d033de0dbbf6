package eval_test

import (
	"context"
	"fmt"
	"log"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

func ExampleSolver_Solve() {
	instance := &problem.Instance{
		Problem: "tsp",
		Points:  []problem.Point{{X: 0, Y: 0}, {X: 3, Y: 4}, {X: 3, Y: 0}, {X: 0, Y: 4}},
	}
	solver, err := eval.NewSolver("nearest-neighbor+2opt", eval.Options{})
	if err != nil {
		log.Fatal(err)
	}
	result, err := solver.Solve(context.Background(), instance)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Cost, result.Solution.Routes)
	// Output: 14 [[0 2 1 3]]
}

func ExampleEvaluation() {
	data, err := eval.Open("tsp:20", formats.Options{})
	if err != nil {
		log.Fatal(err)
	}
	// A learned method such as "beam:16" takes Options.Checkpoint, or the shipped policy.
	solver, err := eval.NewSolver("farthest-insertion", eval.Options{})
	if err != nil {
		log.Fatal(err)
	}
	evaluation := eval.Evaluation{Solver: solver, Data: data}
	summary, err := evaluation.Run(context.Background())
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%.2f on %d instances\n", summary.MeanCost(), len(summary.Costs))
	// Output: 3.93 on 10000 instances
}
