package benchmarks

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
)

// efforts give a search the same work at every size, so that its growth shows.
var efforts = map[string]string{
	"sample": ":16", "beam": ":16", "stochastic-beam": ":16", "diverse-beam": ":16", "multistart": ":16",
	"dpdp": ":100", "dpdp-cost": ":100", "guided": ":2000", "lin-kernighan": ":2000", "ruin-recreate": ":2000",
	"multilevel": ":10", "eda": ":1024,population=256",
}

// Each method solves one instance on all cores. Auto is left to [BenchmarkAuto].
func BenchmarkMethods(b *testing.B) {
	eachInstance(b, sizes, func(b *testing.B, instance *problem.Instance) {
		b.Helper()
		file := written(b, []*problem.Instance{instance}, ".json")
		for _, name := range slices.DeleteFunc(methodsFor(b, instance), func(name string) bool { return name == "auto" }) {
			spec := name + efforts[name]
			if strings.HasPrefix(name, "eda-") {
				spec += efforts["eda"]
			}
			b.Run(spec+"/api", func(b *testing.B) { measure(b, solving(b, spec, instance, 0)) })
			b.Run(spec+"/cli", func(b *testing.B) { measure(b, command("solve", file, "--method", spec)) })
		}
	})
}

// Each method has its default settings and 50 ms, and should take no longer.
func BenchmarkDeadlines(b *testing.B) {
	eachInstance(b, sizes[2:], func(b *testing.B, instance *problem.Instance) {
		b.Helper()
		for _, name := range methodsFor(b, instance) {
			b.Run(name, func(b *testing.B) { measure(b, solving(b, name, instance, 50*time.Millisecond)) })
		}
	})
}

// This is wend solve with no flags, which ends by itself, whatever the limit.
func BenchmarkAuto(b *testing.B) {
	eachInstance(b, sizes, func(b *testing.B, instance *problem.Instance) {
		b.Helper()
		for b.Loop() {
			if err := solving(b, "auto", instance, 0)(b.Context()); err != nil {
				b.Fatal(err)
			}
		}
	})
}

func eachInstance(b *testing.B, sizes []int, run func(*testing.B, *problem.Instance)) {
	b.Helper()
	for _, name := range problem.Problems.Names() {
		for _, size := range sizes {
			b.Run(fmt.Sprint(name, "/", size), func(b *testing.B) { run(b, generated(b, name, size, 1)[0]) })
		}
	}
}

func methodsFor(b *testing.B, instance *problem.Instance) []string {
	b.Helper()
	p, err := problem.Problems.New(instance.Problem, nil)
	if err != nil {
		b.Fatal(err)
	}
	return eval.MethodsFor(instance.Problem, p)
}

// solving is work done through the Go API. It reports the solution's cost.
func solving(b *testing.B, spec string, instance *problem.Instance, budget time.Duration) func(context.Context) error {
	b.Helper()
	return func(ctx context.Context) error {
		solver, err := eval.NewSolver(spec, eval.Options{Time: budget})
		if err != nil {
			return err
		}
		result, err := solver.Solve(ctx, instance)
		if err == nil {
			b.ReportMetric(result.Cost, "cost")
		} else if errors.Is(err, context.DeadlineExceeded) {
			return nil // Giving up in time is what is asked.
		}
		return err
	}
}
