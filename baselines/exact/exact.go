package exact

import (
	"context"
	"errors"
	"fmt"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/op"
	"github.com/wend/wend/problem/pctsp"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

var (
	// ErrTooLarge marks an instance that would take too much memory or time.
	ErrTooLarge = errors.New("too large to solve exactly")
	// ErrInfeasible is proof that an instance has no solution.
	ErrInfeasible = errors.New("the instance has no feasible solution")
)

// solver is an exact method, which takes only the instances that it has admitted.
type solver struct {
	admit func(*problem.Instance) error
	solve func(context.Context, *problem.Instance) (problem.Solution, error)
}

// Serves reports whether Solve takes the problem. It does not take split
// deliveries, whose rules reach only some solutions, or a stochastic problem.
func Serves(p problem.Problem) bool { return solverOf(p) != nil }

// Admit says why Solve would refuse a valid instance before any work, if it would.
func Admit(p problem.Problem, in *problem.Instance) error {
	if s := solverOf(p); s != nil {
		return s.admit(in)
	}
	return fmt.Errorf("no exact method serves %s", in.Problem)
}

// Solve returns an optimal solution of a valid instance. If ctx ends first it
// returns ctx's error, since nothing is proved until the end.
func Solve(ctx context.Context, p problem.Problem, in *problem.Instance) (problem.Solution, error) {
	if err := Admit(p, in); err != nil {
		return problem.Solution{}, err
	}
	return solverOf(p).solve(ctx, in)
}

// solverOf goes by concrete type: a problem that embeds a built-in one may have
// other rules, and is enumerated.
func solverOf(p problem.Problem) *solver {
	fewNodes := upTo(maxNodes, "nodes")
	switch p := p.(type) {
	case tsp.Problem, *tsp.Problem:
		return &solver{fewNodes, tour{}.solve}
	case tsp.Asymmetric, *tsp.Asymmetric:
		return &solver{fewNodes, tour{directed: true}.solve}
	case cvrp.Problem, *cvrp.Problem:
		return &solver{fewNodes, partition}
	case cvrp.Split, *cvrp.Split:
		return nil
	case op.Problem, *op.Problem:
		return &solver{fewNodes, mostPrize}
	case pctsp.Problem, *pctsp.Problem:
		return &solver{fewNodes, leastLoss}
	case tsptw.Problem, *tsptw.Problem:
		return &solver{fewNodes, onTime}
	case bisection.Problem:
		return solverOf(&p)
	case *bisection.Problem:
		if p.Sides() == 2 {
			return &solver{upTo(maxVertices, "vertices"), bisect}
		}
	case problem.Sequential:
		if !problem.IsStochastic(p) {
			return &solver{enumerator{p}.admit, enumerator{p}.solve}
		}
	}
	return nil
}

func upTo(limit int, units string) func(*problem.Instance) error {
	return func(in *problem.Instance) error {
		if in.Size() > limit {
			return fmt.Errorf("%d %s are %w; the limit is %d", in.Size(), units, ErrTooLarge, limit)
		}
		return nil
	}
}

// pollEvery is how many cheap steps pass between looks at the context.
const pollEvery = 1 << 12
