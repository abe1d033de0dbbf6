package eval

import (
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/problem"
)

func init() {
	Methods.Register("auto", "the strongest method for the instance's problem, its size and the time", func() Method { return &auto{} })
}

// preference is a method, and the cases in which auto may choose it.
type preference struct {
	spec               string
	problems           []string // nil for all that it fits
	minNodes, maxNodes int      // 0 for any size
	// It needs minTime, and timePerNode for each node.
	minTime, timePerNode time.Duration
	// minStops is how many customers of mean demand must fit a vehicle.
	minStops float64
}

// preferences are strongest first, as measured at equal time (docs/dpdp.md).
var preferences = []preference{
	{spec: "postman"},
	{spec: "exact", maxNodes: 8},
	// A proof takes about 10 ms here, and gives nothing if it is cut short.
	{spec: "exact", maxNodes: 16, minTime: 200 * time.Millisecond, problems: []string{"tsp", "atsp", "cvrp", "op", "pctsp", "bisection"}},
	{spec: "lin-kernighan"},
	{spec: "guided", problems: []string{"cvrp"}, minNodes: 800, maxNodes: 4000, minStops: 20, timePerNode: 900 * time.Microsecond},
	{spec: "ruin-recreate"},
	{spec: "multilevel"},
	{spec: "nearest-neighbor+2opt+or-opt"},
	{spec: "nearest-neighbor"},
	{spec: "random"},
}

// covers takes a budget of 0 for no limit.
func (p preference) covers(in *problem.Instance, budget time.Duration) bool {
	nodes := in.Size()
	return (p.problems == nil || slices.Contains(p.problems, in.Problem)) &&
		nodes >= p.minNodes && (p.maxNodes == 0 || nodes <= p.maxNodes) &&
		(budget == 0 || budget >= p.minTime+time.Duration(nodes)*p.timePerNode) &&
		(p.minStops == 0 || in.Capacity*float64(nodes) >= p.minStops*floats.Sum(in.Demand))
}

// auto stands for the first of the preferences that fits.
type auto struct{}

func (auto) Fits(name string, p problem.Problem) bool {
	return preferred(p, &problem.Instance{Problem: name}, 0) != nil
}

func preferred(p problem.Problem, in *problem.Instance, budget time.Duration) []stage {
	unfit := func(s stage) bool { return !s.method.Fits(in.Problem, p) }
	for _, candidate := range preferences {
		if !candidate.covers(in, budget) {
			continue
		}
		if chain, err := parseChain(candidate.spec); err == nil && !slices.ContainsFunc(chain, unfit) {
			return chain
		}
	}
	return nil
}

// resolveAuto replaces an auto at the head of a chain with its choice.
func resolveAuto(chain []stage, p problem.Problem, instance *problem.Instance, budget time.Duration) []stage {
	if _, ok := chain[0].method.(*auto); ok {
		if choice := preferred(p, instance, budget); choice != nil {
			return slices.Concat(choice, chain[1:])
		}
	}
	return chain
}
