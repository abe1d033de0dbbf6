package ruin

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// reach is how many of a customer's nearest a ruin looks through.
const reach = 64

// Options bound a search. With neither Iterations nor Time it makes 1,000
// iterations for each of n nodes: 10⁶ at most for a fleet, and 10⁸/n for one route.
type Options struct {
	Iterations int
	Time       time.Duration
	// Threads is how many independent searches run when Time is the only limit.
	Threads int
	// Heatmap, if set, must be valid for the instance. A ruin then spreads along
	// its hot edges before it goes by distance.
	Heatmap *problem.Heatmap
}

// Serves reports whether Solve knows the problem.
func Serves(p problem.Problem) bool { return adapterOf(p) != nil }

// Solve returns the best solution found for a valid instance, also when ctx
// ends. On a TSPTW that is the least late tour if none was on time.
func Solve(ctx context.Context, p problem.Problem, in *problem.Instance, rng *rand.Rand, o Options) (problem.Solution, error) {
	return run(ctx, p, in, nil, rng, o)
}

// Improve is Solve from a given solution, and returns one that is no worse. It
// sets an infeasible start aside.
func Improve(ctx context.Context, p problem.Problem, in *problem.Instance, start problem.Solution, rng *rand.Rand, o Options) (problem.Solution, error) {
	if problem.IsStochastic(p) {
		return problem.Solution{}, errors.New("a finished route has revealed its prizes, so improving it would see the future; use ruin-recreate alone")
	}
	if _, err := p.Check(in, start); err != nil {
		return Solve(ctx, p, in, rng, o)
	}
	return run(ctx, p, in, &start, rng, o)
}

func run(ctx context.Context, p problem.Problem, in *problem.Instance, start *problem.Solution, rng *rand.Rand, o Options) (problem.Solution, error) {
	adapt := adapterOf(p)
	if adapt == nil {
		return problem.Solution{}, errors.New("ruin-recreate serves cvrp, sdvrp, op, pctsp, spctsp and tsptw only")
	}
	b := budget.New(ctx, o.Iterations, o.Time, usualIterations(in))
	table, near, seed := newDistances(in), nearest(in), rng.Uint64()
	gap := spacing(in, near)
	if o.Heatmap != nil {
		guide(near, o.Heatmap)
	}
	begin := func(i int) *search {
		s := &search{plan: newPlan(table.fork()), variant: adapt(in, gap), near: near, rng: stream.New(seed, "ruin", i)}
		s.begin(*cmp.Or(start, &s.first))
		return s
	}
	if problem.IsStochastic(p) {
		return begin(0).replan(b, in.RealPrize), nil
	}
	searches := make([]*search, b.Searches(o.Threads))
	team.New(len(searches)).For(len(searches), func(_, i int) {
		searches[i] = begin(i)
		searches[i].restart(b)
	})
	return slices.MinFunc(searches, func(a, b *search) int { return a.bestScore.compare(b.bestScore) }).best, nil
}

func usualIterations(in *problem.Instance) int {
	most := 1_000_000
	if oneRoute := in.Capacity == 0; oneRoute { // Each insertion then looks at every stop.
		most = 100_000_000 / in.Size()
	}
	return min(1000*in.Size(), most)
}

// nearest lists each customer, followed by the customers nearest to it.
func nearest(in *problem.Instance) [][]int32 {
	lists := neighbors.New(in, nil).Nearest(reach)
	for node, list := range lists {
		lists[node] = slices.DeleteFunc(slices.Insert(list, 0, int32(node)), func(v int32) bool { return v == 0 })
	}
	return lists
}

// spacing is the mean distance from a customer to its fifth nearest.
func spacing(in *problem.Instance, near [][]int32) float64 {
	gaps := make([]float64, len(near))
	for c := 1; c < len(near); c++ {
		gaps[c] = in.Dist(int32(c), near[c][min(5, len(near[c])-1)])
	}
	return mean(gaps)
}
