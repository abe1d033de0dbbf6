package eval

import (
	"context"
	"slices"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/partitions"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
)

func init() {
	Methods.Register("eda-umda", "EDA: each vertex's side by itself",
		func() Method { return &edaUMDA{edaFree{edaKeys: smoothed(1), Constraint: "adapt"}} })
	Methods.Register("eda-lattice", "EDA: a balanced partition as a path on a lattice (Ceberio, Mendiburu and Lozano)",
		func() Method {
			return &edaLattice{edaKeys: smoothed(1), Ordering: partitions.Ordering{Order: "greedy", Reorder: 40}}
		})
	Methods.Register("eda-distance", "EDA: bisections, exponentially rarer with their distance from a centre",
		func() Method { return &edaDistance{edaKeys: smoothed(1)} })
}

// halving is embedded by the methods that split a graph in two.
type halving struct{}

func (halving) Fits(name string, p problem.Problem) bool { return multilevelSearch{}.Fits(name, p) }

// swaps reports whether offspring are improved, by the one move that partitions have.
func (m *edaKeys) swaps() (bool, error) {
	if m.LocalSearch != "none" && m.LocalSearch != "swap" {
		return false, configs.Invalid("improve", "must be none or swap for partitions, not %s", m.LocalSearch)
	}
	return m.LocalSearch == "swap", nil
}

func (m *edaKeys) split(ctx context.Context, task Task, model func(*partitions.Halves) eda.Model[uint64]) (problem.Solution, error) {
	space, err := partitions.NewHalves(task.Instance.Graph)
	if err == nil {
		space.Swap, err = m.swaps()
	}
	if err != nil {
		return problem.Solution{}, err
	}
	return runEDA(ctx, task, space, model(space), m.Options)
}

// edaFree is embedded by the methods whose models also hold unbalanced splits.
type edaFree struct {
	halving
	edaKeys
	Constraint string `toml:"constraint"`
}

func (m *edaFree) CheckKeys() error {
	if !slices.Contains([]string{"adapt", "repair", "penalty"}, m.Constraint) {
		return configs.Invalid("constraint", "must be adapt, repair or penalty, not %s", m.Constraint)
	}
	return m.edaKeys.CheckKeys()
}

type edaUMDA struct{ edaFree }

func (m *edaUMDA) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.split(ctx, task, func(h *partitions.Halves) eda.Model[uint64] {
		return &partitions.UMDA{Space: h, Constraint: partitions.Constraint(m.Constraint), Smoothing: m.Smoothing}
	})
}

type edaDistance struct {
	halving
	edaKeys
}

func (m *edaDistance) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.split(ctx, task, func(h *partitions.Halves) eda.Model[uint64] {
		return &partitions.Distance{Space: h, Smoothing: m.Smoothing}
	})
}

type edaLattice struct {
	edaKeys
	partitions.Ordering
	// Parts, unless 0, is the number of sides.
	Parts int `toml:"parts"`
}

func (m *edaLattice) pose(p problem.Problem) (problem.Problem, error) {
	given, ok := as[bisection.Problem](p)
	if !ok || m.Parts == 0 {
		return p, nil
	}
	if given.Sides() != 2 && given.Sides() != m.Parts {
		return nil, configs.Invalid("parts", "is %d for the method and %d for the data", m.Parts, given.Sides())
	}
	return &bisection.Problem{Parts: m.Parts}, nil
}

func (*edaLattice) Fits(_ string, p problem.Problem) bool { return is[bisection.Problem](p) }

func (m *edaLattice) CheckKeys() error {
	if !slices.Contains([]string{"greedy", "fixed", "random"}, m.Order) {
		return configs.Invalid("order", "must be greedy, fixed or random, not %s", m.Order)
	}
	if m.Parts < 0 || m.Parts == 1 {
		return configs.Invalid("parts", "must be 0 (the problem's), or 2 or more, not %d", m.Parts)
	}
	if m.Reorder < 1 {
		return configs.Invalid("reorder", "must be 1 or more, not %d", m.Reorder)
	}
	return m.edaKeys.CheckKeys()
}

func (m *edaLattice) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	given, _ := as[bisection.Problem](task.Problem)
	sides := given.Sides()
	if sides == 2 {
		return m.split(ctx, task, func(h *partitions.Halves) eda.Model[uint64] {
			return &partitions.Lattice{Space: h, Ordering: m.Ordering, Smoothing: m.Smoothing}
		})
	}
	space, err := partitions.NewParts(task.Instance.Graph, sides)
	if err == nil {
		space.Swap, err = m.swaps()
	}
	if err != nil {
		return problem.Solution{}, err
	}
	return runEDA(ctx, task, space, &partitions.PartsLattice{Space: space, Ordering: m.Ordering, Smoothing: m.Smoothing}, m.Options)
}
