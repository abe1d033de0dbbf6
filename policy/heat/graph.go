package heat

import (
	"iter"
	"slices"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// graph is an instance's candidate edges, and the features found so far. An
// undirected edge leads from its lesser node.
type graph struct {
	in       *problem.Instance
	directed bool
	from, to []int32
	start    []int // of each node's edges, which are in order
	length   []float64
	// scale is the usual length of each node's edges. It is never zero.
	scale []float64

	nodeColumns, edgeColumns [][]float32
}

// connect joins each node to the others on its list.
func connect(in *problem.Instance, lists [][]int32, directed bool) *graph {
	g := &graph{in: in, directed: directed, start: make([]int, 1, len(lists)+1)}
	rows := make([][]int32, len(lists))
	for i, list := range lists {
		for _, j := range list {
			if a, b := g.orient(int32(i), j); a != b {
				rows[a] = append(rows[a], b)
			}
		}
	}
	for i, row := range rows {
		slices.Sort(row)
		for _, j := range slices.Compact(row) {
			g.from, g.to, g.length = append(g.from, int32(i)), append(g.to, j), append(g.length, g.distance(int32(i), j))
		}
		g.start = append(g.start, len(g.to))
	}
	return g
}

func (g *graph) nodes() int { return len(g.start) - 1 }

func (g *graph) orient(a, b int32) (from, to int32) {
	if g.directed {
		return a, b
	}
	return min(a, b), max(a, b)
}

// distance is the mean of both ways where edges have no direction.
func (g *graph) distance(a, b int32) float64 {
	if g.directed || g.in.Matrix == nil {
		return g.in.Dist(a, b)
	}
	return (g.in.Dist(a, b) + g.in.Dist(b, a)) / 2
}

// find returns the index of an edge, if it is a candidate.
func (g *graph) find(a, b int32) (edge int, found bool) {
	a, b = g.orient(a, b)
	edge, found = slices.BinarySearch(g.to[g.start[a]:g.start[a+1]], b)
	return g.start[a] + edge, found
}

// used yields the candidates that a solution travels.
func (g *graph) used(s problem.Solution, depot bool) iter.Seq[int] {
	return func(yield func(int) bool) {
		for _, route := range s.Routes {
			if depot {
				route = append([]int32{0}, route...)
			}
			for k, a := range route {
				if e, found := g.find(a, route[(k+1)%len(route)]); found && !yield(e) {
					return
				}
			}
		}
	}
}

func (g *graph) sparse() *nn.Sparse {
	return &nn.Sparse{Nodes: g.nodes(), From: g.from, To: g.to, Node: interleave(g.nodeColumns), Edge: interleave(g.edgeColumns)}
}

func interleave(columns [][]float32) []float32 {
	rows := make([]float32, len(columns)*len(columns[0]))
	for j, column := range columns {
		for i, value := range column {
			rows[i*len(columns)+j] = value
		}
	}
	return rows
}

// heatmap lays out a heat for each edge.
func (g *graph) heatmap(heat []float32) *problem.Heatmap {
	h, sides := new(problem.Heatmap), g.incident()
	var ends []int32
	var heats []float32
	for i, edges := range sides[0] {
		ends, heats = ends[:0], heats[:0]
		for _, e := range edges {
			ends, heats = append(ends, g.other(e, int32(i))), append(heats, heat[e])
		}
		h.AddRow(ends, heats)
	}
	return h
}

func (g *graph) other(edge, node int32) int32 { return g.from[edge] + g.to[edge] - node }

// incident lists the edges that leave each node, and those that enter it. An
// undirected edge does both at both ends.
func (g *graph) incident() (sides [2][][]int32) {
	sides[0] = make([][]int32, g.nodes())
	if sides[1] = sides[0]; g.directed {
		sides[1] = make([][]int32, g.nodes())
	}
	for e, i := range g.from {
		sides[0][i] = append(sides[0][i], int32(e))
		sides[1][g.to[e]] = append(sides[1][g.to[e]], int32(e))
	}
	return sides
}
