package partitions

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/problem"
)

// maxVertices bounds the models, whose tables grow with its square.
const maxVertices = 10_000

// cutGraph is a graph to be cut into k sides, without the edges that cost nothing.
type cutGraph struct {
	n, k  int
	edges []graph.Edge
	arcs  graph.Adjacency
	// degree is the weight of each vertex's edges.
	degree []float64
}

func newCutGraph(g *problem.Graph, k int) (*cutGraph, error) {
	if g.Vertices > maxVertices {
		return nil, fmt.Errorf("an EDA takes up to %d vertices, not %d; use multilevel", maxVertices, g.Vertices)
	}
	if len(g.VertexWeights) > 0 && slices.Min(g.VertexWeights) != slices.Max(g.VertexWeights) {
		return nil, errors.New("an EDA balances the number of vertices, and these differ in weight; multilevel splits them in two")
	}
	c := &cutGraph{n: g.Vertices, k: k, degree: make([]float64, g.Vertices)}
	for _, e := range g.Edges {
		if e.From != e.To && e.Weight > 0 {
			c.edges = append(c.edges, graph.Edge{From: e.From, To: e.To, Weight: e.Weight})
			c.degree[e.From] += e.Weight
			c.degree[e.To] += e.Weight
		}
	}
	c.arcs = graph.NewAdjacency(c.n, c.edges)
	return c, nil
}

// deal fills sides with a random balanced partition.
func (g *cutGraph) deal(rng *rand.Rand, sides []int32) {
	for v := range sides {
		other := rng.IntN(v + 1)
		sides[v] = sides[other]
		sides[other] = int32(uint32(v) % uint32(g.k))
	}
}

// swapDescent exchanges two vertices of different sides while that lowers the cut.
func (g *cutGraph) swapDescent(ctx context.Context, sides []int32) {
	pull := make([]float64, g.n*g.k) // (vertex, side): the weight of the edges to that side
	for v, arcs := range g.arcs {
		for _, arc := range arcs {
			pull[v*g.k+int(sides[arc.To])] += arc.Weight
		}
	}
	move := func(v int, to int32) {
		for _, arc := range g.arcs[v] {
			pull[int(arc.To)*g.k+int(sides[v])] -= arc.Weight
			pull[int(arc.To)*g.k+int(to)] += arc.Weight
		}
		sides[v] = to
	}
	gain := func(v int, to int32) float64 { return pull[v*g.k+int(to)] - pull[v*g.k+int(sides[v])] }
	// trySwap moves u, and then either a vertex back in its place, or u itself.
	trySwap := func(u int, to int32) bool {
		from, first := sides[u], gain(u, to)
		move(u, to)
		for v, side := range sides {
			if side == to && v != u && first+gain(v, from) > problem.Tolerance*(g.degree[u]+g.degree[v]) {
				move(v, from)
				return true
			}
		}
		move(u, from)
		return false
	}
	for improved := true; improved && ctx.Err() == nil; {
		improved = false
		for u := range sides {
			for to := range int32(g.k) { // one vertex of a good swap gains by itself
				improved = gain(u, to) > 0 && trySwap(u, to) || improved
			}
		}
	}
}
