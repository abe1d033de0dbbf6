package benchmarks

import (
	"context"
	"fmt"
	"testing"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
)

// Each method has its default settings, and solves one instance on all cores.
func BenchmarkMethods(b *testing.B) {
	for _, name := range problem.Problems.Names() {
		p, err := problem.Problems.New(name, nil)
		if err != nil {
			b.Fatal(err)
		}
		for _, size := range sizes {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) {
				instances := generated(b, name, size, 1)
				file := written(b, instances, ".json")
				for _, method := range eval.MethodsFor(name, p) {
					b.Run(method+"/api", func(b *testing.B) { measure(b, solving(method, instances[0])) })
					b.Run(method+"/cli", func(b *testing.B) { measure(b, command("solve", file, "--method", method)) })
				}
			})
		}
	}
}

func solving(method string, instance *problem.Instance) func(context.Context) error {
	return func(ctx context.Context) error {
		solver, err := eval.NewSolver(method, eval.Options{})
		if err == nil {
			_, err = solver.Solve(ctx, instance)
		}
		return err
	}
}
