package heat

import (
	"context"
	"errors"
	"slices"
	"sync"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/tsp"
	"github.com/wend/wend/problem/tsptw"
)

// view is how a network sees one problem.
type view struct {
	layout nn.SparseLayout
	depot  bool
	// describe takes at least leastNodes, and lets each choose k edges.
	describe func(ctx context.Context, in *problem.Instance, k int) (*graph, error)
}

// leastNodes is the size below which there is nothing to choose.
const leastNodes = 3

func viewOf(p problem.Problem) (view, error) {
	switch p.(type) {
	case *tsp.Problem, tsp.Problem:
		return tourView, nil
	case *cvrp.Problem, cvrp.Problem:
		return fleetView, nil
	case *tsptw.Problem, tsptw.Problem:
		return windowsView, nil
	}
	return view{}, errors.New("heatmap networks are for tsp, cvrp and tsptw")
}

// Network gives heatmaps for one problem. It is safe for concurrent use while
// its weights are left alone.
type Network struct {
	Problem problem.Problem
	Model   *nn.Gated

	view       view
	neighbors  int
	predictors sync.Map // a *sync.Pool for each number of threads
}

// New returns a network with random weights, for graphs in which each node
// chooses edges to so many neighbours.
func New(p problem.Problem, config configs.Model, neighbors int, seed uint64) (*Network, error) {
	v, err := viewOf(p)
	if err != nil {
		return nil, err
	}
	model, err := nn.NewGated(config, v.layout, seed)
	if err != nil {
		return nil, err
	}
	return &Network{Problem: p, Model: model, view: v, neighbors: neighbors}, nil
}

// Heatmap gives the probability that each candidate edge of a valid instance is
// in a good solution. Without time windows, both directions have that of the
// edge. Any number of threads gives the same bits, and 0 means all cores.
func (n *Network) Heatmap(ctx context.Context, in *problem.Instance, threads int) (*problem.Heatmap, error) {
	if in.Size() < leastNodes {
		g := connect(in, slices.Repeat([][]int32{{0, int32(in.Size() - 1)}}, in.Size()), false)
		return g.heatmap(slices.Repeat([]float32{1}, len(g.from))), nil
	}
	g, err := n.view.describe(ctx, spreadOut(in), n.neighbors)
	if err != nil {
		return nil, err
	}
	stored, _ := n.predictors.LoadOrStore(threads, new(sync.Pool))
	pool := stored.(*sync.Pool)
	predictor, ok := pool.Get().(*nn.Predictor)
	if !ok {
		if predictor, err = n.Model.NewPredictor(nn.Compute{Threads: threads}); err != nil {
			return nil, err
		}
	}
	heat, err := predictor.Predict(ctx, g.sparse())
	if err != nil {
		return nil, err
	}
	pool.Put(predictor)
	return g.heatmap(heat), nil
}

// Example is an instance as the network sees it, with the edges of a feasible
// solution to learn. Its Sparse is nil if the instance is too small to teach.
func (n *Network) Example(ctx context.Context, in *problem.Instance, s problem.Solution) (nn.Example, error) {
	if in.Size() < leastNodes {
		return nn.Example{}, nil
	}
	g, err := n.view.describe(ctx, spreadOut(in), n.neighbors)
	if err != nil {
		return nn.Example{}, err
	}
	example := nn.Example{Sparse: g.sparse(), Chosen: make([]bool, len(g.from))}
	for e := range g.used(s, n.view.depot) {
		example.Chosen[e] = true
	}
	return example, nil
}
