package eval

import (
	"slices"
	"time"

	"github.com/wend/wend/problem"
)

func init() {
	Methods.Register("auto", "the strongest method for the instance's problem, its size and the time", func() Method { return &auto{} })
}

// preference is a method, and the cases in which auto may choose it.
type preference struct {
	spec     string
	problems []string // nil for all that it fits
	maxNodes int      // 0 for any size
	minTime  time.Duration
}

// preferences are strongest first. At equal time, no learned method has
// measured clearly better than these (docs/policies.md).
var preferences = []preference{
	{spec: "postman"},
	{spec: "exact", maxNodes: 8},
	// A proof takes about 10 ms here, and gives nothing if it is cut short.
	{spec: "exact", maxNodes: 16, minTime: 200 * time.Millisecond, problems: []string{"tsp", "atsp", "cvrp", "op", "pctsp", "bisection"}},
	{spec: "lin-kernighan"},
	{spec: "ruin-recreate"},
	{spec: "multilevel"},
	{spec: "nearest-neighbor+2opt+or-opt"},
	{spec: "nearest-neighbor"},
	{spec: "random"},
}

// covers takes a budget of 0 for no limit.
func (p preference) covers(name string, nodes int, budget time.Duration) bool {
	return (p.problems == nil || slices.Contains(p.problems, name)) &&
		(p.maxNodes == 0 || nodes <= p.maxNodes) && (budget == 0 || budget >= p.minTime)
}

// auto stands for the first of the preferences that fits.
type auto struct{}

func (auto) Fits(name string, p problem.Problem) bool { return preferred(name, p, 0, 0) != nil }

func preferred(name string, p problem.Problem, nodes int, budget time.Duration) []stage {
	unfit := func(s stage) bool { return !s.method.Fits(name, p) }
	for _, candidate := range preferences {
		if !candidate.covers(name, nodes, budget) {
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
		if choice := preferred(instance.Problem, p, instance.Size(), budget); choice != nil {
			return slices.Concat(choice, chain[1:])
		}
	}
	return chain
}
