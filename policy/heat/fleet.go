package heat

import (
	"cmp"
	"context"
	"math"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/baselines/fleet"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

var fleetView = view{
	layout:   nn.SparseLayout{Node: geometryNode + 7, Edge: geometryEdge + 7 + savingsFeatures},
	depot:    true,
	describe: describeFleet,
}

// homeward is the discount on the part of an edge that leads toward the depot.
// Below 1 it keeps a search for the cheapest edges local.
const homeward = 0.85

// fleetCandidates joins each customer to those around it, to the depot, and to
// k that lie on its way there. Nearness alone would miss one edge in twenty.
func fleetCandidates(ctx context.Context, in *problem.Instance, k int) ([][]int32, error) {
	index := neighbors.New(in, nil)
	lists := index.Surrounding(ctx, k)
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	index.Hide(0)
	for i := int32(1); int(i) < len(lists); i++ {
		index.SetToll(i, homeward*in.Dist(i, 0))
	}
	for i, onTheWay := range index.Nearest(k) {
		lists[i] = append(append(lists[i], 0), onTheWay...)
	}
	return lists, ctx.Err()
}

func describeFleet(ctx context.Context, in *problem.Instance, k int) (*graph, error) {
	lists, err := fleetCandidates(ctx, in, k)
	if err != nil {
		return nil, err
	}
	g := connect(in, lists, false)
	g.addGeometry()

	radius := make([]float64, g.nodes())
	for i := int32(1); int(i) < len(radius); i++ {
		radius[i] = math.Abs(g.distance(0, i))
	}
	customers := float64(g.nodes() - 1)
	meanRadius := cmp.Or(floats.Sum(radius)/customers, 1)
	stops := min(in.Capacity/(floats.Sum(in.Demand)/customers), customers) // on a usual route
	g.addNode(func(i int32) float64 { return 2 * indicator(i == 0) })
	g.addNode(func(i int32) float64 { return 2*squash(radius[i]/meanRadius) - 1.3 })
	g.addNode(func(i int32) float64 { return squash(radius[i]/g.scale[i]) - 1.5 })
	g.addNode(func(i int32) float64 { return squash(2*radius[i]/g.scale[i]/stops) - 0.7 })
	g.addNode(func(i int32) float64 { return squash(10*in.Demand[i]/in.Capacity) - 0.7 })
	g.addNode(func(i int32) float64 { return min(stops*in.Demand[i]/in.Capacity, 4) - 1 })
	g.addNode(func(int32) float64 { return squash(stops) - 2.3 })

	// An edge's parts along the way to the depot and across it.
	along := func(i, j int32) float64 { return math.Abs(radius[i] - radius[j]) }
	across := func(e int, i, j int32) float64 {
		return math.Sqrt(max(g.length[e]*g.length[e]-along(i, j)*along(i, j), 0))
	}
	g.addEdge(func(_ int, i, _ int32) float64 { return 2 * indicator(i == 0) })
	g.addEdge(func(_ int, i, j int32) float64 { return 2*squash(along(i, j)/g.unit(i, j)) - 1 })
	g.addEdge(func(e int, i, j int32) float64 { return 2*squash(across(e, i, j)/g.unit(i, j)) - 1 })
	g.addEdge(func(e int, i, j int32) float64 {
		return 2*min(along(i, j)/max(g.length[e], g.unit(i, j)/farthest), 1) - 1
	})
	g.addEdge(func(e int, i, j int32) float64 { return squash((radius[i]+radius[j]-g.length[e])/g.unit(i, j)) - 2 })
	g.addEdge(func(e int, _, _ int32) float64 { return squash(4*g.length[e]/meanRadius) - 0.7 })
	g.addEdge(func(_ int, i, j int32) float64 { return squash(5*(in.Demand[i]+in.Demand[j])/in.Capacity) - 0.7 })
	return g, g.addSavings(ctx)
}

const (
	// The savings method runs with shapes from firstShape on, shapeStep apart.
	savingsRuns, firstShape, shapeStep = 12, 0.7, 0.12
	// savingsMargin is the share of the cost by which a run's vote falls to 1/e.
	savingsMargin   = 0.01
	savingsFeatures = 3
)

// addSavings adds how many runs of the savings method use an edge: of all, of
// the cheap ones, and of the cheapest. Loads add up along whole routes, which
// is farther than the network's layers reach.
func (g *graph) addSavings(ctx context.Context) error {
	var solutions [savingsRuns]problem.Solution
	var costs, votes [savingsRuns]float64
	for run := range solutions {
		if err := ctx.Err(); err != nil {
			return err
		}
		solutions[run] = fleet.SavingsAlong(g.in, g.from, g.to, firstShape+shapeStep*float64(run))
		for _, route := range solutions[run].Routes {
			costs[run] += g.in.RouteLength(route)
		}
	}
	best := floats.MinIdx(costs[:])
	for run, cost := range costs {
		votes[run] = math.Exp((costs[best] - cost) / cmp.Or(savingsMargin*math.Abs(costs[best]), 1))
	}
	shares, total := make([][savingsFeatures]float64, len(g.from)), floats.Sum(votes[:])
	for run, s := range solutions {
		for e := range g.used(s, true) {
			floats.Add(shares[e][:], []float64{1.0 / savingsRuns, votes[run] / total, indicator(run == best)})
		}
	}
	for feature := range savingsFeatures {
		g.addEdge(func(e int, _, _ int32) float64 { return 3*shares[e][feature] - 0.5 })
	}
	return nil
}
