package eval

import (
	"cmp"
	"context"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/tours"
	"github.com/wend/wend/baselines/improve"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
)

func init() {
	Methods.Register("eda-edge", "EDA: a random walk on edge frequencies (Hinton; Tsutsui)",
		func() Method { return &edaEdge{edaKeys: smoothed(slight), Memory: 1, Backoff: 10, Encoding: "depots"} })
	registerRanking("eda-node", "EDA: the frequency of each node at each position (Tsutsui)", slight,
		func(smoothing float64) eda.Model[int32] { return &tours.Node{Smoothing: smoothing} })
	registerRanking("eda-mallows", "EDA: orders, exponentially rarer with Kendall's distance from a consensus", 1,
		func(smoothing float64) eda.Model[int32] { return &tours.Mallows{Smoothing: smoothing} })
	registerRanking("eda-generalized-mallows", "EDA: Mallows with a spread for each position", 1,
		func(smoothing float64) eda.Model[int32] {
			return &tours.Mallows{Generalized: true, Smoothing: smoothing}
		})
	registerRanking("eda-plackett-luce", "EDA: nodes drawn in turn, in proportion to their weights", 1,
		func(smoothing float64) eda.Model[int32] { return &tours.PlackettLuce{Smoothing: smoothing} })
	Methods.Register("eda-bradley-terry", "EDA: orders by paired comparisons, sampled by a Markov chain",
		func() Method { return &edaBradleyTerry{edaKeys: smoothed(1), Sweeps: 10} })
}

// slight is the smoothing of a histogram of n² cells. Adding 1 to each would send
// several steps of every tour astray.
const slight = 0.01

const maxMemory, maxSweeps = 8, 1000

// maxHistories bounds the selection times the nodes times memory − 1. Each takes
// about 65 bytes while the tours are random.
const maxHistories = 1 << 24

var edaMoves = map[string]improve.Neighborhood{
	"none": nil, "2opt": improve.TwoOpt, "3opt": improve.ThreeOpt, "or-opt": improve.OrOpt, "swap": improve.Swap,
}

// permuting is embedded by the methods whose solutions are permutations.
type permuting struct{}

func (permuting) Fits(_ string, p problem.Problem) bool { return isPermutation(p) }

func isPermutation(p problem.Problem) bool { return is[cvrp.Problem](p) || isSalesman(p) }

type routeSpace interface {
	eda.Space[int32]
	Directed() bool
}

func (m *edaKeys) routeSpace(task Task) (routeSpace, error) {
	if isSalesman(task.Problem) {
		return tours.NewCycles(task.Instance, edaMoves[m.LocalSearch])
	}
	return tours.NewFleet(task.Instance, edaMoves[m.LocalSearch])
}

func (m *edaKeys) route(ctx context.Context, task Task, model eda.Model[int32]) (problem.Solution, error) {
	space, err := m.routeSpace(task)
	if err != nil {
		return problem.Solution{}, err
	}
	return runEDA(ctx, task, space, model, m.Options)
}

type edaRanking struct {
	permuting
	edaKeys
	model func(smoothing float64) eda.Model[int32]
}

func registerRanking(name, summary string, smoothing float64, model func(smoothing float64) eda.Model[int32]) {
	Methods.Register(name, summary, func() Method { return &edaRanking{edaKeys: smoothed(smoothing), model: model} })
}

func (m *edaRanking) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.route(ctx, task, m.model(m.Smoothing))
}

type edaBradleyTerry struct {
	permuting
	edaKeys
	Sweeps int `toml:"sweeps"`
}

func (m *edaBradleyTerry) CheckKeys() error {
	if m.Sweeps < 1 || m.Sweeps > maxSweeps {
		return configs.Invalid("sweeps", "must be from 1 to %d, not %d", maxSweeps, m.Sweeps)
	}
	return m.edaKeys.CheckKeys()
}

func (m *edaBradleyTerry) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	return m.route(ctx, task, &tours.BradleyTerry{Smoothing: m.Smoothing, Sweeps: m.Sweeps})
}

type edaEdge struct {
	permuting
	edaKeys
	Memory   int     `toml:"memory"`
	Backoff  float64 `toml:"backoff"`
	Template int     `toml:"template"`
	// Encoding is the CVRP's: "depots" or "partition".
	Encoding string `toml:"encoding"`
}

func (m *edaEdge) CheckKeys() error {
	switch {
	case m.Memory < 1 || m.Memory > maxMemory:
		return configs.Invalid("memory", "must be from 1 to %d, not %d", maxMemory, m.Memory)
	case !(m.Backoff >= 0 && m.Backoff <= maxSmoothing):
		return configs.Invalid("backoff", "must be from 0 to %g, not %v", maxSmoothing, m.Backoff)
	case m.Template < 0 || m.Template == 1:
		return configs.Invalid("template", "must be 0 (none), or 2 or more, not %d", m.Template)
	case m.Encoding != "depots" && m.Encoding != "partition":
		return configs.Invalid("encoding", "must be depots or partition, not %s", m.Encoding)
	case m.Encoding == "partition" && m.Template > 0:
		return configs.Invalid("template", "needs encoding=depots")
	}
	return m.edaKeys.CheckKeys()
}

func (m *edaEdge) Solve(ctx context.Context, task Task) (problem.Solution, error) {
	space, err := m.routeSpace(task)
	if err != nil {
		return problem.Solution{}, err
	}
	options := m.Options
	edge := tours.Edge{Directed: space.Directed(), Smoothing: m.Smoothing, Memory: m.Memory, Backoff: m.Backoff, Template: m.Template}
	if m.Template > 0 { // Tsutsui's settings
		options.Population = cmp.Or(options.Population, 2*space.Shape().Variables)
		options.Replacement = cmp.Or(options.Replacement, "parent")
	}
	if options, err = options.Resolve(space.Shape()); err != nil {
		return problem.Solution{}, err
	}
	if each := space.Shape().Genes * (m.Memory - 1); options.Selection*each > maxHistories {
		return problem.Solution{}, configs.Invalid("memory", "of %d takes too much room with a selection of %d; lower it, or set selection to %d or fewer",
			m.Memory, options.Selection, maxHistories/each)
	}
	if m.Encoding == "depots" {
		return runEDA(ctx, task, space, &edge, options)
	}
	fleet, ok := space.(*tours.Fleet)
	if !ok {
		return problem.Solution{}, configs.Invalid("encoding", "partition is for cvrp")
	}
	return runEDA(ctx, task, space, &tours.Clusters{Space: fleet, Edge: edge}, options)
}
