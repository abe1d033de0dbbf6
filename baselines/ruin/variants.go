package ruin

import (
	"cmp"
	"context"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/fleet"
	"github.com/wend/wend/baselines/tsiligirides"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/op"
	"github.com/wend/wend/problem/pctsp"
	"github.com/wend/wend/problem/tsptw"
)

// variant is one problem as the search sees it.
type variant struct {
	rules
	// first, if set, builds a solution to start from.
	first func(*problem.Instance) problem.Solution
	// amounts is what a visit to each customer delivers or collects.
	amounts []float64
	// penalties, if set, are the prices of skipping them.
	penalties []float64
	// fleet allows many routes, split many visits, and optional none.
	fleet, split, optional bool
	// large is set where the search must keep to the surroundings of a change.
	large bool
	// step is the typical change of cost when one customer moves, and firstPrice
	// what one unit of excess costs at first.
	step, firstPrice float64
	// patience is the most iterations before a fresh start, over the square of the size.
	patience float64
}

// adapter makes a variant for one search. spacing is the typical distance
// between neighbours.
type adapter func(in *problem.Instance, spacing float64) variant

// adapterOf returns nil for a problem that the search does not know. That
// includes one that embeds a known problem, as its rules may differ.
func adapterOf(p problem.Problem) adapter {
	switch p.(type) {
	case cvrp.Problem, *cvrp.Problem:
		return adaptCVRP
	case cvrp.Split, *cvrp.Split:
		return adaptSDVRP
	case op.Problem, *op.Problem:
		return adaptOP
	case pctsp.Problem, *pctsp.Problem, pctsp.Stochastic, *pctsp.Stochastic:
		return adaptPCTSP
	case tsptw.Problem, *tsptw.Problem:
		return adaptTSPTW
	}
	return nil
}

// mean is over the customers. It is 1 in place of 0, as it serves as a unit.
func mean(values []float64) float64 {
	return cmp.Or(floats.Sum(values[1:])/float64(max(len(values)-1, 1)), 1)
}

func adaptCVRP(in *problem.Instance, spacing float64) variant {
	return variant{
		rules: deliveries{in.Capacity}, first: fleet.Savings, amounts: in.Demand,
		fleet: true, step: spacing, patience: 2000, large: in.Size() > maxTable,
	}
}

func adaptSDVRP(in *problem.Instance, spacing float64) variant {
	return variant{
		rules: &splitDeliveries{deliveries: deliveries{in.Capacity}}, first: fleet.SplitSavings, amounts: in.Demand,
		fleet: true, split: true, step: spacing, patience: 2000, large: in.Size() > maxTable,
	}
}

func adaptOP(in *problem.Instance, spacing float64) variant {
	return variant{
		rules: orienteering{in.MaxLength}, first: greedyPrizes, large: in.Size() > largeRoute, amounts: in.Prize,
		optional: true, step: 2 * mean(in.Prize), firstPrice: 10 * mean(in.Prize) / spacing, patience: 1.5,
	}
}

func adaptPCTSP(in *problem.Instance, spacing float64) variant {
	v := variant{
		rules: collecting{in.MinPrize, floats.Sum(in.Penalty)}, penalties: in.Penalty, amounts: slices.Clone(in.Prize),
		optional: true, step: spacing, firstPrice: 10 * spacing / mean(in.Prize), patience: 10,
	}
	if in.Size() > largeRoute {
		v.first, v.large = everyone, true
	}
	return v
}

func adaptTSPTW(in *problem.Instance, spacing float64) variant {
	return variant{
		rules: newTimed(in), amounts: make([]float64, in.Size()),
		step: spacing, firstPrice: 10, patience: 10,
	}
}

func greedyPrizes(in *problem.Instance) problem.Solution {
	return tsiligirides.Greedy(op.Problem{}, in)
}

// everyone is the nearest-neighbour tour, which meets any quota.
func everyone(in *problem.Instance) problem.Solution {
	tour, _ := construct.NearestNeighbor(context.Background(), in) // Only its context can fail it.
	return problem.Solution{Routes: [][]int32{tour[1:]}}
}
