package nn

import "gorgonia.org/gorgonia"

// gatLeak is the slope of the leaky ReLU in Veličković et al. (2018).
const gatLeak = 0.2

// GraphAttention is h plus an output map of the concatenated heads of a GAT
// layer on the complete graph.
func (g *Graph) GraphAttention(name string, h *gorgonia.Node) *gorgonia.Node {
	return g.attend(g.gatMaps(name), h)
}

// gatMaps has a head score node j for node i as LeakyReLU(left·Wh_i + right·Wh_j),
// and mix the values Wh_j. The sum is the product of the query (left·Wh_i, 1)
// and the key (1, right·Wh_j).
func (g *Graph) gatMaps(name string) attentionMaps {
	keys, size, width := newHeads(g.Config.Heads, 2, 1), g.heads().size, g.Config.Width
	value := g.Param(name+".value.weight", Hidden, Uniform(width), width, width)
	sides := g.Param(name+".score", Other, Uniform(size), 2, width)

	// holds tells the side, 0 for queries and 1 for keys, and the head of a
	// column, and whether it holds that side's score or the constant 1.
	holds := func(col int) (side, head int, score, one bool) {
		side = col / keys.width()
		head, dimension := keys.place(col % keys.width())
		used := side < 2 && head != nowhere
		return side, head, used && dimension == side, used && dimension != side
	}
	scorers := g.arrange("scorers", sides, arrangement{2 * keys.width(), width, 1, func(i, j int) (int, int) {
		if side, head, score, _ := holds(i); score && j/size == head {
			return side, j
		}
		return nowhere, nowhere
	}})
	maps := attentionMaps{
		keys: keys, scale: 1, leak: gatLeak, queryKey: g.times(scorers, g.transposed(value)), value: value,
		queryKeyBias: func(values heads) *gorgonia.Node {
			return g.pattern("ones", 1, 2*keys.width()+values.width(), func(_, j int) bool {
				_, _, _, one := holds(j)
				return one
			})
		},
	}
	g.addOutputMap(name, &maps)
	return maps
}
