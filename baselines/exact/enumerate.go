package exact

import (
	"context"
	"errors"
	"fmt"
	"math"

	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
)

const (
	// maxStates allows every order of ten customers.
	maxStates = 30_000_000
	// overrun is by how many times the estimate of the states may prove too low.
	overrun = 4
	probes  = 200
	// maxMoves is longer than any solution that is worth enumerating.
	maxMoves = 10_000
)

var errEndless = errors.New("the problem's rules never finish")

// tree walks through every sequence of moves that a problem's rules allow.
type tree struct {
	ctx     context.Context
	problem problem.Sequential
	in      *problem.Instance
	states  []problem.State // by depth
	allowed [][]int32       // by depth
	visited int
	best    problem.Solution
	least   float64
}

// enumerator solves any problem by its rules and its checker.
type enumerator struct{ problem.Sequential }

func (p enumerator) solve(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	t := tree{ctx: ctx, problem: p.Sequential, in: in, states: []problem.State{p.Start(in)}, least: math.Inf(1)}
	if err := t.visit(0); err != nil {
		return problem.Solution{}, err
	}
	if math.IsInf(t.least, 1) {
		return problem.Solution{}, ErrInfeasible
	}
	return t.best, nil
}

// admit refuses a tree that is too large, by the estimate of Knuth (1975): the
// mean, over random descents, of the summed products of the numbers of moves.
func (p enumerator) admit(in *problem.Instance) error {
	rng, estimate := stream.New(0, "exact"), 0.0
	var allowed []int32
	for range probes {
		for state, width, depth := p.Start(in), 1.0, 0; !state.Done(); depth++ {
			if allowed = state.Allowed(allowed[:0]); len(allowed) == 0 {
				break
			}
			width *= float64(len(allowed))
			if estimate += width / probes; estimate > maxStates {
				return tooManyStates()
			}
			if depth == maxMoves {
				return errEndless
			}
			state.Apply(allowed[rng.IntN(len(allowed))])
		}
	}
	return nil
}

func tooManyStates() error {
	return fmt.Errorf("the rules allow over %d partial solutions, which is %w", maxStates, ErrTooLarge)
}

// visit has the checker judge each complete solution below a state.
func (t *tree) visit(depth int) error {
	state := t.states[depth]
	switch t.visited++; {
	case t.visited%pollEvery == 0 && t.ctx.Err() != nil:
		return t.ctx.Err()
	case t.visited > overrun*maxStates:
		return tooManyStates()
	case depth == maxMoves:
		return errEndless
	case state.Done():
		solution := state.Solution()
		if cost, err := t.problem.Check(t.in, solution); err == nil && cost < t.least {
			t.best, t.least = solution.Clone(), cost
		}
		return nil
	case depth == len(t.allowed):
		t.states, t.allowed = append(t.states, t.problem.Start(t.in)), append(t.allowed, nil)
	}
	t.allowed[depth] = state.Allowed(t.allowed[depth][:0])
	for _, move := range t.allowed[depth] {
		t.states[depth+1].CopyFrom(state)
		t.states[depth+1].Apply(move)
		if err := t.visit(depth + 1); err != nil {
			return err
		}
	}
	return nil
}
