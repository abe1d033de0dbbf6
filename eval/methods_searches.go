package eval

import (
	"context"
	"time"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/exact"
	"github.com/wend/wend/baselines/linkernighan"
	"github.com/wend/wend/baselines/multilevel"
	"github.com/wend/wend/baselines/ruin"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
)

func init() {
	Methods.Register("lin-kernighan", "chained Lin-Kernighan with Or-opt moves; lin-kernighan:K makes K kicks",
		func() Method { return &linKernighan{} })
	Methods.Register("ruin-recreate", "simulated annealing over string removals (Christiaens and Vanden Berghe)",
		func() Method { return &ruinRecreate{} })
	Methods.Register("multilevel", "coarsen a graph, split it, and refine by Fiduccia-Mattheyses",
		func() Method { return &multilevelSearch{} })
	Methods.Register("exact", "a proved optimum of a small instance", func() Method { return &optimum{} })
}

// iterated is embedded by the searches whose main key is their length.
type iterated struct {
	// Iterations is 0 for the search's default, or for as many as the time allows.
	Iterations int `toml:"iterations"`
}

func (iterated) MainKey() string { return "iterations" }

func (m iterated) CheckKeys() error {
	if m.Iterations < 0 {
		return configs.Invalid("iterations", "must be 0 (the default) or more, not %d", m.Iterations)
	}
	return nil
}

// timeLeft is what remains of a task's time, and 0 if it has no limit.
func timeLeft(ctx context.Context, task Task) time.Duration {
	if deadline, ok := ctx.Deadline(); ok && task.Time > 0 {
		return max(time.Until(deadline), 1)
	}
	return task.Time
}

type linKernighan struct {
	salesman
	iterated
	heatmap *problem.Heatmap // nil unless it is guided
}

func (m linKernighan) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	start, err := oneTour(construct.NearestNeighbor(ctx, task.Instance))
	if err != nil {
		return start, err
	}
	return m.Improve(ctx, task, start)
}

func (m linKernighan) Improve(ctx context.Context, task Task, start problem.Solution) (problem.Solution, error) {
	options := linkernighan.Options{Iterations: m.Iterations, Time: timeLeft(ctx, task), Threads: task.Threads, Heatmap: m.heatmap}
	return oneTour(linkernighan.Improve(ctx, task.Instance, start.Route(), options, task.Rand), nil)
}

type ruinRecreate struct {
	iterated
	heatmap *problem.Heatmap // nil unless it is guided
}

func (ruinRecreate) Fits(_ string, p problem.Problem) bool { return ruin.Serves(p) }

func (m ruinRecreate) options(ctx context.Context, task Task) ruin.Options {
	return ruin.Options{Iterations: m.Iterations, Time: timeLeft(ctx, task), Threads: task.Threads, Heatmap: m.heatmap}
}

func (m ruinRecreate) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return ruin.Solve(ctx, task.Problem, task.Instance, task.Rand, m.options(ctx, task))
}

func (m ruinRecreate) Improve(ctx context.Context, task Task, start problem.Solution) (problem.Solution, error) {
	return ruin.Improve(ctx, task.Problem, task.Instance, start, task.Rand, m.options(ctx, task))
}

type multilevelSearch struct{ iterated }

func (multilevelSearch) Fits(_ string, p problem.Problem) bool {
	halves, ok := as[bisection.Problem](p)
	return ok && halves.Sides() == 2
}

func (m multilevelSearch) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.Improve(ctx, task, problem.Solution{})
}

func (m multilevelSearch) Improve(ctx context.Context, task Task, start problem.Solution) (problem.Solution, error) {
	options := multilevel.Options{Iterations: m.Iterations, Time: timeLeft(ctx, task), Threads: task.Threads}
	return problem.Solution{Parts: multilevel.Bisect(ctx, task.Instance.Graph, start.Parts, task.Rand, options)}, nil
}

type optimum struct{}

func (optimum) Fits(_ string, p problem.Problem) bool { return exact.Serves(p) }

func (optimum) admit(task Task) error { return exact.Admit(task.Problem, task.Instance) }

func (optimum) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return exact.Solve(ctx, task.Problem, task.Instance)
}
