package partitions

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
)

// Parts is the space of a graph's balanced partitions into any number of sides.
// Its models must sample only those.
type Parts struct {
	// Swap improves each solution by exchanges of two vertices.
	Swap bool

	graph *cutGraph
}

// NewParts needs a valid graph whose vertices weigh the same.
func NewParts(g *problem.Graph, sides int) (*Parts, error) {
	if g.Vertices*sides > maxVertices {
		return nil, fmt.Errorf("an EDA takes up to %d vertices for %d sides, not %d", maxVertices/sides, sides, g.Vertices)
	}
	c, err := newCutGraph(g, sides)
	if err != nil {
		return nil, err
	}
	return &Parts{graph: c}, nil
}

// Shape has one gene a vertex.
func (p *Parts) Shape() eda.Shape {
	return eda.Shape{Variables: p.graph.n, Genes: p.graph.n, Batch: 512}
}

// Random draws balanced partitions.
func (p *Parts) Random(rng *rand.Rand, batch [][]int32) {
	for _, x := range batch {
		p.graph.deal(rng, x)
	}
}

// Evaluate gives the cut, and numbers the sides as they first appear.
func (p *Parts) Evaluate(ctx context.Context, batch [][]int32, scores []eda.Score) {
	for i, x := range batch {
		if p.Swap {
			p.graph.swapDescent(ctx, x)
		}
		renumber(x, x, nil, p.graph.k)
		var score eda.Score
		for _, side := range x {
			score.Key = stream.Mix(score.Key ^ uint64(side))
		}
		for _, e := range p.graph.edges {
			score.Cost += e.Weight * float64(min(x[e.From]^x[e.To], 1)) // a branch would often be mispredicted
		}
		scores[i] = score
	}
}

// Distance counts the vertices of a that lie outside the side of b which holds
// most of their own.
func (p *Parts) Distance(a, b []int32) int {
	k, d := p.graph.k, len(a)
	shared := make([]int, k*k)
	for v := range a {
		shared[int(a[v])*k+int(b[v])]++
	}
	for row := range slices.Chunk(shared, k) {
		d -= slices.Max(row)
	}
	return d
}

// Decode copies the sides.
func (*Parts) Decode(x []int32) problem.Solution { return problem.Solution{Parts: slices.Clone(x)} }

// renumber writes the sides of the vertices in the given order, or in their own
// if it is nil, with the k sides numbered as they first appear.
func renumber(into, sides, order []int32, k int) {
	names, used := make([]int32, k), int32(0) // from 1; 0 is not yet seen
	for i, side := range sides {
		if order != nil {
			side = sides[order[i]]
		}
		if names[side] == 0 {
			used++
			names[side] = used
		}
		into[i] = names[side] - 1
	}
}
