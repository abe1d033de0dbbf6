package improve

import (
	"context"
	"slices"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

// Tour shortens a travelling salesman's tour until no move does, or until ctx
// ends. It keeps the instance's fixed edges.
func Tour(ctx context.Context, in *problem.Instance, tour []int32, moves Neighborhood) []int32 {
	tour = fixed.Impose(in, tour)
	c := newCycle(in, nil, slices.Clone(tour), in.Symmetric())
	if c.fixed = fixed.New(len(tour), in.Fixed); c.fixed != nil && fixed.Directed(in) {
		c.allow = func(order []int32) bool { return walksForward(order, in.Fixed) }
	}
	c.descend(ctx, moves)
	return ring.From(c.order, tour[0])
}

func walksForward(tour []int32, arcs [][2]int32) bool {
	next := make([]int32, len(tour))
	for i, v := range tour {
		next[v] = tour[(i+1)%len(tour)]
	}
	return !slices.ContainsFunc(arcs, func(arc [2]int32) bool { return next[arc[0]] != arc[1] })
}
