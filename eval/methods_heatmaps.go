package eval

import (
	"context"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/fleet"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode/dpdp"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

func init() {
	Methods.Register("dpdp", "dynamic programming with a beam, on a network's heatmap; on atsp, only with --heatmap",
		func() Method { return &dpdpByHeat{Threshold: dpdp.DefaultThreshold} })
	Methods.Register("dpdp-cost", "dynamic programming with a beam of the cheapest states, and no network",
		func() Method { return &dpdpByCost{} })
	Methods.Register("guided", "lin-kernighan or ruin-recreate, with candidate edges from a network's heatmap",
		func() Method { return &guided{} })
}

// beamed is embedded by both kinds of dynamic programming.
type beamed struct {
	// Beam is nil for the default, or for as wide as the time allows.
	Beam *int `toml:"beam"`
}

func (beamed) MainKey() string { return "beam" }

func (beamed) Fits(_ string, p problem.Problem) bool { return dpdp.Serves(p) }

func (m beamed) CheckKeys() error {
	if m.Beam != nil && *m.Beam < 1 {
		return configs.Invalid("beam", "must be 1 or more, not %d", *m.Beam)
	}
	return nil
}

func (m beamed) options(task Task, threshold float64) dpdp.Options {
	options := dpdp.Options{Threshold: threshold, Time: task.Time, Threads: task.Threads}
	if m.Beam != nil {
		options.Beam = *m.Beam
	}
	return options
}

func (m beamed) search(ctx context.Context, task Task, heat *problem.Heatmap, threshold float64) (problem.Solution, error) {
	task.Time = timeLeft(ctx, task)
	return dpdp.Solve(ctx, task.Problem, task.Instance, heat, m.options(task, threshold))
}

type dpdpByCost struct{ beamed }

func (m dpdpByCost) admit(task Task) error {
	return dpdp.Admit(task.Problem, task.Instance, m.options(task, dpdp.DefaultThreshold))
}

func (m dpdpByCost) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.search(ctx, task, nil, dpdp.DefaultThreshold)
}

type dpdpByHeat struct {
	beamed
	// Threshold is the heat below which an edge is dropped; 0 keeps all edges.
	Threshold float64 `toml:"threshold"`
}

func (dpdpByHeat) usesHeatmap() {}

func (m dpdpByHeat) CheckKeys() error {
	if m.Threshold < 0 || m.Threshold > 1 {
		return configs.Invalid("threshold", "must be from 0 to 1, not %v", m.Threshold)
	}
	return m.beamed.CheckKeys()
}

func (m dpdpByHeat) admit(task Task) error {
	return dpdp.Admit(task.Problem, task.Instance, m.options(task, m.Threshold))
}

func (m dpdpByHeat) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	heat, err := task.heat(ctx)
	if err != nil {
		return problem.Solution{}, err
	}
	return m.search(ctx, task, heat, m.Threshold)
}

type guided struct{ iterated }

func (guided) usesHeatmap() {}

func (guided) Fits(_ string, p problem.Problem) bool {
	return is[tsp.Problem](p) || is[cvrp.Problem](p) || is[tsptw.Problem](p)
}

// Solve begins a tour as lin-kernighan does. Ruin and recreate depends much more
// on its start, and gets that from a narrow beam in up to a third of the time.
func (m guided) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	const beam, mostNodes = 100, 5000
	if is[tsp.Problem](task.Problem) {
		start, err := oneTour(construct.NearestNeighbor(ctx, task.Instance))
		if err != nil {
			return start, err
		}
		return m.Improve(ctx, task, start)
	}
	heat, err := task.heat(ctx)
	if err != nil {
		return problem.Solution{}, err
	}
	narrow := dpdp.Options{Beam: beam, Threshold: dpdp.DefaultThreshold, Time: timeLeft(ctx, task) / 3, Threads: task.Threads}
	if heat == nil || task.Instance.Size() > mostNodes || dpdp.Admit(task.Problem, task.Instance, narrow) != nil {
		return ruinRecreate{m.iterated, heat}.Solve(ctx, task)
	}
	start, err := beamStart(ctx, task, heat, narrow)
	if err != nil {
		return start, err
	}
	return m.Improve(ctx, task, start)
}

// beamStart is DPDP's solution. A beam that the time has cut short can be far
// worse than savings, whose routes then take its place.
func beamStart(ctx context.Context, task Task, heat *problem.Heatmap, o dpdp.Options) (problem.Solution, error) {
	const margin = 1.03 // At about equal cost, the beam's routes are the better start.
	if o.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Time)
		defer cancel()
	}
	start, err := dpdp.Solve(ctx, task.Problem, task.Instance, heat, o)
	if err != nil || !is[cvrp.Problem](task.Problem) {
		return start, err
	}
	saved := fleet.Savings(task.Instance)
	cost, _ := task.Problem.Check(task.Instance, start) // Both are always feasible.
	if other, _ := task.Problem.Check(task.Instance, saved); margin*other < cost {
		return saved, nil
	}
	return start, nil
}

func (m guided) Improve(ctx context.Context, task Task, start problem.Solution) (problem.Solution, error) {
	heat, err := task.heat(ctx)
	switch {
	case err != nil:
		return problem.Solution{}, err
	case is[tsp.Problem](task.Problem):
		return linKernighan{iterated: m.iterated, heatmap: heat}.Improve(ctx, task, start)
	}
	return ruinRecreate{m.iterated, heat}.Improve(ctx, task, start)
}
