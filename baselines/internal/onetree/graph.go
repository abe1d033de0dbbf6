package onetree

import (
	"context"
	"math"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// forced is the weight of a fixed edge in a search for the lightest tree.
const forced = -math.MaxFloat64

// Graph is an instance as a symmetric problem. Where direction matters, node v
// becomes an entrance 2v and an exit 2v+1, joined by a fixed edge, and other
// edges lead only from an exit to an entrance (Jonker and Volgenant 1983).
type Graph struct {
	Size  int
	Free  int // the edges of a tour that are not fixed
	Split bool
	Fixed fixed.Edges

	in    *problem.Instance
	index *neighbors.Index
}

// NewGraph returns the symmetric form of an instance.
func NewGraph(in *problem.Instance) *Graph {
	g := &Graph{Size: in.Size(), Split: fixed.Directed(in), in: in, index: neighbors.New(in, nil)}
	g.Free = g.Size - len(in.Fixed)
	edges := in.Fixed
	if g.Split {
		edges = nil
		for v := range int32(g.Size) {
			edges = append(edges, [2]int32{2 * v, 2*v + 1})
		}
		for _, arc := range in.Fixed {
			edges = append(edges, [2]int32{2*arc[0] + 1, 2 * arc[1]})
		}
		g.Size *= 2
	}
	g.Fixed = fixed.New(g.Size, edges)
	return g
}

// Cost is the length of an edge, which is infinite if there is none.
func (g *Graph) Cost(a, b int32) float64 {
	switch {
	case !g.Split:
		return g.in.Dist(a, b)
	case a&1 == b&1:
		return math.Inf(1)
	case a&1 == 1:
		return g.in.Dist(a/2, b/2)
	}
	return g.in.Dist(b/2, a/2)
}

func (g *Graph) weight(a, b int32) float64 {
	if g.Fixed.Has(a, b) {
		return forced
	}
	return g.Cost(a, b)
}

// Expand turns a tour of the instance into one of the graph.
func (g *Graph) Expand(tour []int32) []int32 {
	if !g.Split {
		return tour
	}
	expanded := make([]int32, 0, g.Size)
	for _, v := range tour {
		expanded = append(expanded, 2*v, 2*v+1)
	}
	return expanded
}

// Contract turns a tour of the graph, read from node 0 either way, into one of
// the instance.
func (g *Graph) Contract(tour []int32) []int32 {
	if !g.Split {
		return tour
	}
	step := 2
	if tour[1] != 1 {
		step = g.Size - 2
	}
	contracted := make([]int32, g.Size/2)
	for i := range contracted {
		contracted[i] = tour[i*step%g.Size] / 2
	}
	return contracted
}

// nearEdges lists the edges from each node to about k others near it.
func (g *Graph) nearEdges(ctx context.Context, k int) []graph.Edge {
	if !g.Split {
		return graph.FromLists(g.index.Surrounding(ctx, k), g.weight)
	}
	n := g.in.Size()
	lists := make([][]int32, g.Size)
	back := g.index
	if g.in.Matrix != nil {
		transposed := &problem.Instance{Matrix: make([]float64, n*n)}
		for i, d := range g.in.Matrix {
			transposed.Matrix[i%n*n+i/n] = d
		}
		back = neighbors.New(transposed, nil)
	}
	for side, index := range [2]*neighbors.Index{back, g.index} {
		for v, list := range index.Surrounding(ctx, k) {
			for i, to := range list {
				list[i] = 2*to + int32(1-side)
			}
			lists[2*v+side] = list
		}
	}
	return graph.FromLists(lists, g.weight)
}
