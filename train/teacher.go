package train

import (
	"context"
	"errors"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

// teacher returns a solver of single instances. It answers with the user's own
// solution where the data has one.
func (s *source) teacher(method string) (rl.Solver, error) {
	options := eval.Options{Threads: 1, Problem: s.problem}
	if err := s.audition(method, options); err != nil {
		return nil, err
	}
	return func(ctx context.Context, instance *problem.Instance, seed uint64) (problem.Solution, error) {
		if solution, ok := s.solved(instance); ok {
			return solution, nil
		}
		seeded := options
		seeded.Seed = seed
		solver, err := eval.NewSolver(method, seeded)
		if err != nil {
			return problem.Solution{}, err
		}
		result, err := solver.Solve(ctx, instance)
		return result.Solution, err
	}, nil
}

// solved finds the solution that an instance came with.
func (s *source) solved(instance *problem.Instance) (solution problem.Solution, ok bool) {
	if s.data != nil {
		solution, ok = s.data.solutions[instance]
	}
	return solution, ok
}

// audition gives a teacher an instance of the largest size, and no time for it.
// One that refuses the problem or the size then does so before the run begins.
func (s *source) audition(method string, options eval.Options) error {
	solver, err := eval.NewSolver(method, options)
	if err != nil {
		return err
	}
	instance, err := s.draw(s.config.Size.Max, stream.New(0, "audition"))
	if err != nil {
		return err
	}
	expired, cancel := context.WithTimeout(context.Background(), 0)
	defer cancel()
	if _, err := solver.Solve(expired, instance); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return nil
}
