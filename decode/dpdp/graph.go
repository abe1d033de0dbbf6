package dpdp

import (
	"slices"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// edge is a way to a node.
type edge struct {
	to int32
	// gain is the most that it adds to a score.
	gain   int32
	length float64
}

// graph is the edges that a search may take.
type graph struct {
	scorer *scorer
	rules  rules
	hot    *problem.Heatmap
	// onward lists each node's edges to customers, and homeward, for a fleet, its
	// edge to the depot.
	onward, homeward [][]edge
	heats            []float32 // one row of the heatmap in full, or zeros
}

// nearestEdges is how many edges a node has where there is no heatmap.
const nearestEdges = 128

// nearest stands in for a heatmap. Its heats serve only to tell the typical length.
func nearest(in *problem.Instance) *problem.Heatmap {
	near, heat := new(problem.Heatmap), make([]float32, nearestEdges)
	heat[0], heat[1], heat[2] = 1, 1, 1
	for _, list := range neighbors.New(in, nil).Nearest(nearestEdges) {
		near.AddRow(list, heat[:len(list)])
	}
	return near
}

// newGraph has the edges of a heatmap, or all edges. A fleet's depot has all
// of its own in either case, so a vehicle can always return and set out again.
func newGraph(s *scorer, r rules, hot *problem.Heatmap, complete bool) *graph {
	n := hot.Size()
	g := &graph{scorer: s, rules: r, hot: hot, onward: make([][]edge, n), heats: make([]float32, n)}
	for from := range int32(n) {
		if complete || s.fleet && from == 0 {
			g.onward[from] = g.appendAll(nil, from)
			continue
		}
		ends, heat := hot.Row(from)
		g.onward[from] = make([]edge, 0, len(ends))
		for k, to := range ends {
			if to != 0 {
				g.onward[from] = g.append(g.onward[from], from, to, heat[k])
			}
		}
	}
	if s.fleet {
		g.homeward = make([][]edge, n)
		for from := int32(1); int(from) < n; from++ {
			g.homeward[from] = g.append(nil, from, 0, hot.At(from, 0))
		}
	}
	return g
}

func (g *graph) append(edges []edge, from, to int32, heat float32) []edge {
	if e := g.scorer.edge(from, to, heat); g.rules.open(from, &e) {
		return append(edges, e)
	}
	return edges
}

// appendAll appends a node's edge to every other customer.
func (g *graph) appendAll(edges []edge, from int32) []edge {
	ends, heat := g.hot.Row(from)
	for k, to := range ends {
		g.heats[to] = heat[k]
	}
	edges = slices.Grow(edges, len(g.heats))
	for to := int32(1); int(to) < len(g.heats); to++ {
		if to != from {
			edges = g.append(edges, from, to, g.heats[to])
		}
	}
	clear(g.heats)
	return edges
}

// widened returns the edges from the nodes of a layer to every customer that
// some state there has yet to visit.
func (g *graph) widened(l *layer) [][]edge {
	edges, visited := make([][]edge, len(g.onward)), make([]uint32, l.words)
	for _, at := range l.groups {
		for w := range visited {
			visited[w] = ^uint32(0)
			for _, word := range l.word(w)[at.first:at.end] {
				visited[w] &= word
			}
		}
		for to := int32(1); int(to) < len(edges); to++ {
			if visited[to/wordBits]&bit(to) == 0 {
				edges[at.node] = g.append(edges[at.node], at.node, to, 0)
			}
		}
	}
	return edges
}
