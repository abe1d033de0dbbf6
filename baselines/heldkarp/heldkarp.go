package heldkarp

import (
	"context"
	"math"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/internal/onetree"
	"github.com/wend/wend/problem"
)

// Each round ascends on a sparse graph, by smaller steps than the last, and
// then proves its bound on the complete graph.
const (
	rounds = 5
	steps  = 100
	shrink = 0.35
)

// Bound returns a length that no tour beats, on symmetric or asymmetric
// distances and with any fixed edges. It approaches the bound of Held and Karp
// (1971) from below, and needs no distance matrix. If ctx ends it returns its
// best so far, or ctx's error if it has none.
func Bound(ctx context.Context, in *problem.Instance) (float64, error) {
	tour, err := construct.NearestNeighbor(ctx, in)
	if err != nil {
		return 0, err
	}
	length := in.TourLength(tour)
	if len(tour) < 3 || len(in.Fixed) >= len(tour)-1 {
		return length, nil // there is one tour
	}
	g := onetree.NewGraph(in)
	r, err := onetree.Relax(ctx, g, g.Expand(tour))
	if err != nil {
		return 0, err
	}
	best, err := r.Certify(ctx)
	for round := 0; round < rounds && ctx.Err() == nil; round++ {
		r.Ascend(ctx, steps, math.Pow(shrink, float64(round)))
		if bound, stopped := r.Certify(ctx); stopped == nil {
			best = max(best, bound)
		}
	}
	return min(best, length), err
}
