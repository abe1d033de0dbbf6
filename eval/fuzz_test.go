package eval_test

import (
	"context"
	"testing"
	"time"

	"github.com/wend/wend/eval"
)

func FuzzAcceptedSpecGivesAFeasibleSolutionOrAnError(f *testing.F) {
	for _, spec := range []string{
		"sample:4,temperature=1.5,augment=2+2opt", "farthest-insertion,start=hull+or-opt", "diverse-beam:4,groups=2,penalty=0.1",
		"eda-edge:50,template=2,population=8", "ruin-recreate:9", "dpdp-cost:3", "savings+swap", "lin-kernighan:2",
	} {
		f.Add(spec)
	}
	f.Fuzz(func(t *testing.T, spec string) {
		for _, name := range []string{"tsp", "cvrp"} {
			solver, err := eval.NewSolver(spec, untrained(t, name, 1))
			if err != nil {
				return
			}
			ctx, cancel := context.WithTimeout(t.Context(), 20*time.Millisecond)
			result, err := solver.Solve(ctx, generated(t, name+":5-6,count=1")[0])
			if cancel(); err == nil && !result.Feasible {
				t.Errorf("%s: %v", name, result.Violation)
			}
		}
	})
}
