package exact

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
)

// maxVertices allows 300 million splits, which a complete graph needs.
const maxVertices = 32

// splits enumerates bisections vertex by vertex. It leaves a branch once a side
// is too heavy, or the cut cannot beat the best.
type splits struct {
	ctx     context.Context
	between [maxVertices][maxVertices]float64
	weights []float64
	limit   float64 // of one side's weight
	// pull[v][side][u] is the weight between u and the vertices before v on that side.
	pull        [maxVertices + 1][2][maxVertices]float64
	sides, best []int32
	least       float64
	steps       int
	err         error
}

func bisect(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	g := in.Graph
	s := &splits{ctx: ctx, weights: bisection.Weights(g), sides: make([]int32, g.Vertices), least: math.Inf(1)}
	s.limit = (floats.Sum(s.weights) + slices.Max(s.weights)) / 2 * (1 + problem.Tolerance/4)
	for _, e := range g.Edges {
		s.between[min(e.From, e.To)][max(e.From, e.To)] += e.Weight
	}
	s.place(0, 0, [2]float64{}, 0)
	return problem.Solution{Parts: s.best}, s.err
}

// place puts vertex v on a side, and tries both for the next one.
func (s *splits) place(v, side int, weight [2]float64, cut float64) {
	if s.steps++; s.steps%pollEvery == 0 {
		s.err = s.ctx.Err()
	}
	if weight[side] += s.weights[v]; weight[side] > s.limit || s.err != nil {
		return
	}
	before, after := &s.pull[v], &s.pull[v+1]
	s.sides[v], cut = int32(side), cut+before[1-side][v]
	bound := cut
	for u := v + 1; u < len(s.sides); u++ {
		after[side][u], after[1-side][u] = before[side][u]+s.between[v][u], before[1-side][u]
		bound += min(after[0][u], after[1][u])
	}
	switch {
	case bound >= s.least:
	case v+1 == len(s.sides):
		s.best, s.least = slices.Clone(s.sides), cut
	default:
		s.place(v+1, 0, weight, cut)
		s.place(v+1, 1, weight, cut)
	}
}
