package linkernighan

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/baselines/internal/onetree"
	"github.com/wend/wend/baselines/internal/queue"
	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// Options limit a search. If both limits are zero it makes n²/50 kicks, but at
// least 50 and at most 100,000; on asymmetric distances n counts twice. It stops
// sooner where kicks are dear, as on a matrix that no map explains.
type Options struct {
	// Iterations is the number of kicks. With it alone, the result depends only
	// on the random source.
	Iterations int
	Time       time.Duration
	// Threads is the number of searches to run side by side, if Time is the
	// only limit.
	Threads int
	// Heatmap, if set, must be valid for the instance. On symmetric distances its
	// hottest edges are then the candidates, and kicks and chains spare the surest.
	Heatmap *problem.Heatmap
}

// usualWork takes several seconds.
const usualWork = 7_500_000_000

// Improve returns a tour no longer than start, which it first gives the
// instance's fixed edges. When ctx ends it returns its best so far.
func Improve(ctx context.Context, in *problem.Instance, start []int32, options Options, random *rand.Rand) []int32 {
	if options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, options.Time)
		defer cancel()
	}
	start = fixed.Impose(in, start)
	sites := newSites(in, start)
	options.Heatmap = sites.heatmap(options.Heatmap)
	best, shortest := start, in.TourLength(start)
	for _, tour := range searchAll(ctx, sites.Instance, sites.tour, options, random.Uint64()) {
		if tour = sites.visit(tour); in.TourLength(tour) < shortest {
			best, shortest = tour, in.TourLength(tour)
		}
	}
	return best
}

// searchAll returns the last tour of each search.
func searchAll(ctx context.Context, in *problem.Instance, start []int32, options Options, seed uint64) [][]int32 {
	if len(start) < 3 || len(in.Fixed) >= len(start)-1 || ctx.Err() != nil {
		return [][]int32{start}
	}
	g := onetree.NewGraph(in)
	order := g.Expand(start)
	c, err := prepare(ctx, g, order, options)
	if err != nil {
		return [][]int32{start}
	}
	limit := budget.New(ctx, options.Iterations, options.Time, min(max(g.Size*g.Size/50, 50), 100_000))
	mostWork := int64(math.MaxInt64)
	if options.Iterations == 0 && options.Time == 0 {
		mostWork = usualWork
	}
	tours := make([][]int32, limit.Searches(options.Threads))
	team.New(len(tours)).For(len(tours), func(_, i int) {
		tour := newSearch(c, order).iterate(ctx, limit, mostWork, stream.New(seed, "kicks", i))
		tours[i] = g.Contract(ring.From(tour, 0))
	})
	return tours
}

// prepare finds tolls and candidate edges. Given a time, the ascent takes at
// most a tenth of it.
func prepare(ctx context.Context, g *onetree.Graph, order []int32, options Options) (costs, error) {
	r, err := onetree.Relax(ctx, g, order)
	if err != nil {
		return costs{}, err
	}
	ascent := ctx
	if options.Time > 0 {
		var cancel context.CancelFunc
		ascent, cancel = context.WithTimeout(ctx, options.Time/10)
		defer cancel()
	}
	steps := min(10+g.Size/20, 60, 10+1_000_000/g.Size) // few where kicks are cheap, or steps dear
	if r.Ascend(ascent, steps, 1); ctx.Err() != nil {
		return costs{}, ctx.Err()
	}
	candidates := r.Candidates(breadth)
	if options.Heatmap == nil || g.Split {
		return newCosts(r, order, candidates), nil
	}
	hot := options.Heatmap.Hottest(lukewarm, true)
	guide(candidates, hot, g.Fixed)
	c := newCosts(r, order, candidates)
	c.sure = sureEdges(hot)
	return c, nil
}

func newSearch(c costs, order []int32) *search {
	n := len(order)
	return &search{
		tour: newTour(order, n > plainSize), costs: c, fixed: c.graph.Fixed,
		active: queue.NewPending(n), settled: slices.Repeat([][2]int32{{-1, -1}}, n), added: make([]addition, n),
	}
}

// iterate descends from the first tour. Then, until the budget is spent, it
// kicks and descends, and keeps each result that is no longer.
func (s *search) iterate(ctx context.Context, limit budget.Budget, mostWork int64, random *rand.Rand) []int32 {
	for _, v := range s.order {
		s.active.Push(v)
	}
	s.descend(ctx)
	s.journal = nil
	for _, v := range s.order {
		s.settled[v][0], s.settled[v][1] = s.around(v)
	}
	for kicks := 0; s.graph.Free >= 4 && s.work < mostWork && limit.Spent(kicks) < 1; kicks++ {
		if s.kick(random)+s.descend(ctx) < 0 {
			s.undo(0)
		}
		s.settle()
	}
	return s.appendTo(nil)
}

// settle makes the present tour the one that undo returns to.
func (s *search) settle() {
	for _, f := range s.journal {
		for _, v := range [4]int32{f.a, f.b, f.c, f.d} {
			s.settled[v][0], s.settled[v][1] = s.around(v)
		}
	}
	s.journal = s.journal[:0]
}
