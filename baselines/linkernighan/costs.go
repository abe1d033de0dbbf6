package linkernighan

import (
	"cmp"
	"math"
	"slices"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/baselines/internal/onetree"
)

const (
	// breadth is the number of candidate edges at a node.
	breadth = 6
	// The longest edge of the first tour is scaled to about 2^longestBits, and
	// no cost passes ceiling, so that sums along a chain cannot overflow.
	longestBits = 44
	ceiling     = 1 << 54
	// tableSize is the number of nodes up to which all costs are stored.
	tableSize = 1000
)

// costs are the lengths of edges with the tolls of their ends, as integers: a
// gain is then exact, and no two moves can undo each other for ever.
type costs struct {
	graph *onetree.Graph
	scale float64
	tolls []int64
	table []int64
	// candidates are the edges that a move may add at each node, cheapest first.
	candidates [][]candidate
	// sure are the edges that a heatmap has little doubt of, or nil.
	sure fixed.Edges
}

type candidate struct {
	to   int32
	cost int64
}

func newCosts(r *onetree.Relaxation, tour []int32, candidates [][]int32) costs {
	n, longest := len(tour), 0.0
	for i, v := range tour {
		longest = max(longest, r.Cost(v, tour[(i+1)%n]))
	}
	_, exponent := math.Frexp(longest)
	c := costs{graph: r.Graph, scale: math.Ldexp(1, min(longestBits-exponent, 1000)), tolls: make([]int64, n)}
	for v, toll := range r.Tolls {
		c.tolls[v] = c.scaled(toll)
	}
	if n <= tableSize {
		c.table = make([]int64, n*n)
		for a := range n {
			for b := range a {
				cost := c.compute(int32(a), int32(b))
				c.table[a*n+b], c.table[b*n+a] = cost, cost
			}
		}
	}
	c.candidates = make([][]candidate, n)
	for v, list := range candidates {
		edges := make([]candidate, len(list))
		for i, to := range list {
			edges[i] = candidate{to, c.cost(int32(v), to)}
		}
		slices.SortFunc(edges, func(a, b candidate) int { return cmp.Compare(a.cost, b.cost) })
		c.candidates[v] = edges
	}
	return c
}

func (c *costs) scaled(length float64) int64 {
	if length *= c.scale; length < ceiling {
		return int64(length)
	}
	return ceiling
}

func (c *costs) compute(a, b int32) int64 {
	return c.scaled(c.graph.Cost(a, b)) + c.tolls[a] + c.tolls[b]
}

func (c *costs) cost(a, b int32) int64 {
	if c.table == nil {
		return c.compute(a, b)
	}
	return c.table[int(a)*len(c.tolls)+int(b)]
}
