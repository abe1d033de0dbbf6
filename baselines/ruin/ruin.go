package ruin

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// reach is how many of a customer's nearest a ruin looks through.
const reach = 64

// Options bound a search. With neither Iterations nor Time it makes 1,000
// iterations for each node, or fewer where those would take over several seconds.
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
	return run(ctx, p, in, problem.Solution{}, rng, o)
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
	return run(ctx, p, in, start, rng, o)
}

func run(ctx context.Context, p problem.Problem, in *problem.Instance, start problem.Solution, rng *rand.Rand, o Options) (problem.Solution, error) {
	adapt := adapterOf(p)
	if adapt == nil {
		return problem.Solution{}, errors.New("ruin-recreate serves cvrp, sdvrp, op, pctsp, spctsp and tsptw only")
	}
	if o.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, o.Time)
		defer cancel()
	}
	b, seed := budget.New(ctx, o.Iterations, o.Time, usualIterations(in, adapt)), rng.Uint64()
	if length := stretchLength(in); length > 0 {
		return inStretches(in, start.Route(), length, b, stream.New(seed, "stretches")), nil
	}
	g := newGround(in, adapt, start)
	if o.Heatmap != nil {
		guide(g.near, o.Heatmap)
	}
	if problem.IsStochastic(p) {
		return g.newSearch(stream.New(seed, "ruin", 0)).replan(b, in.RealPrize), nil
	}
	searches := make([]*search, b.Searches(o.Threads))
	team.New(len(searches)).For(len(searches), func(_, i int) {
		searches[i] = g.newSearch(stream.New(seed, "ruin", i))
		searches[i].restart(b)
	})
	return slices.MinFunc(searches, func(a, b *search) int { return a.bestScore.compare(b.bestScore) }).best, nil
}

// usualIterations is 1,000 for each node, or as many as take several seconds if
// that is fewer. An iteration's work is counted in stops that a customer tries.
func usualIterations(in *problem.Instance, adapt adapter) int {
	const total, overhead, timedStop = 100_000_000, 35, 4
	n := in.Size()
	stops, least, stretch := n, 1, stretchLength(in)
	switch {
	case stretch > 0:
		const leastEach = 30 // With fewer for each node, some stretch would stay late.
		stops, least = timedStop*stretch, leastEach*n
	case in.Windows != nil:
		stops = timedStop * n
	case in.Capacity > 0:
		routes, routesTried := 1+int(floats.Sum(in.Demand)/in.Capacity), 4
		if adapt(in, 1).split { // A route that has any room is then tried.
			routesTried = 7
		}
		if stops = routesTried*n/routes + routes/4; n > maxTable {
			stops *= 2
		}
	case n > largeRoute:
		stops = 10*section + n/section/4
	}
	return min(1000*n, max(total/(stops+overhead), least))
}

// ground is what the searches of one instance share.
type ground struct {
	distances
	near    [][]int32
	spacing float64
	adapt   adapter
	start   problem.Solution
}

// newGround builds the problem's own start in place of one that has no routes at all.
func newGround(in *problem.Instance, adapt adapter, start problem.Solution) ground {
	g := ground{distances: newDistances(in), near: nearest(in), adapt: adapt, start: start}
	g.spacing = spacing(in, g.near)
	if first := adapt(in, g.spacing).first; start.Routes == nil && first != nil {
		g.start = first(in)
	}
	return g
}

func (g ground) newSearch(rng *rand.Rand) *search {
	v := g.adapt(g.in, g.spacing)
	s := &search{plan: &plan{distances: g.fork(), penalty: v.penalties}, variant: v, near: g.near, rng: rng}
	s.begin(g.start)
	return s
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
