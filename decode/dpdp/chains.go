package dpdp

import (
	"slices"

	"github.com/wend/wend/problem"
)

// chains is the rules of a TSP with fixed edges. A chain of them is entered at
// an end, and followed to the other. Node 0 must be such an end, or on no chain.
type chains struct {
	tour
	// ahead lists for each node where its fixed edges may lead, and inside says
	// whether it must be reached by one.
	ahead  [][]int32
	inside []bool
}

func newChains(in *problem.Instance, directed bool) *chains {
	c := &chains{ahead: make([][]int32, in.Size()), inside: make([]bool, in.Size())}
	for _, e := range in.Fixed {
		c.ahead[e[0]] = append(c.ahead[e[0]], e[1])
		if c.inside[e[1]] = directed; !directed {
			c.ahead[e[1]] = append(c.ahead[e[1]], e[0])
		}
	}
	for node, ahead := range c.ahead {
		c.inside[node] = c.inside[node] || len(ahead) > 1
	}
	return c
}

// entrance is the first node at which a tour can start, from a preferred one on.
// Where the fixed edges are a whole tour, any will do.
func (c *chains) entrance(preferred int32) int32 {
	if c.inside[preferred] {
		return int32(max(slices.Index(c.inside, false), 0))
	}
	return preferred
}

func (c *chains) open(from int32, e *edge) bool {
	return slices.Contains(c.ahead[from], e.to) || !c.inside[e.to]
}

// admit lets a state leave its chain only where that ends.
func (c *chains) admit(m *move, from *layer, states []state, _ int32) int {
	ahead := c.ahead[m.from.node]
	if slices.Contains(ahead, m.to) {
		return len(states)
	}
	return len(slices.DeleteFunc(states, func(s state) bool {
		return slices.ContainsFunc(ahead, func(next int32) bool { return next != 0 && !from.hasVisited(s.parent, next) })
	}))
}

// withEdges is a heatmap in which some more edges are certain.
func withEdges(heat *problem.Heatmap, edges [][2]int32) *problem.Heatmap {
	if len(edges) == 0 {
		return heat
	}
	more, all := make([][]int32, heat.Size()), new(problem.Heatmap)
	for _, e := range edges {
		more[e[0]] = append(more[e[0]], e[1])
	}
	for node, added := range more {
		ends, heats := heat.Row(int32(node))
		all.AddRow(slices.Concat(ends, added), slices.Concat(heats, slices.Repeat([]float32{1}, len(added))))
	}
	return all
}
