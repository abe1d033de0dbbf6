package nn

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/internal/kernel"
)

// The inputs of the decoder: all of it that does not depend on the moves. A
// query is a sum of rows, and the glimpse's output map is folded into the
// pointer keys, so that a move takes only lookups and one attention.
const (
	// decoderNodes has each node's glimpse key, glimpse value, part of the
	// query as the last node, and pointer key.
	decoderNodes = iota
	// decoderFirstMap takes decoderEmbeddings to their part of the query as the
	// first node. It is applied to few of them.
	decoderFirstMap
	decoderEmbeddings
	// These are parts of the query: for each instance, before the first move,
	// and for each scalar.
	decoderGraph
	decoderStart
	decoderScalars
	// These are what a unit of each changing feature adds to a node's keys.
	decoderDynamicKey
	decoderDynamicValue
	decoderDynamicPointer
	// decoderSlope weighs the distance from the last node in the pointer.
	decoderSlope
	decoderInputCount
)

// decoderInputs adds the decoder of Kool et al. (2019) to embeddings.
func (g *Graph) decoderInputs(h *gorgonia.Node) (in [decoderInputCount]*gorgonia.Node) {
	heads, width, layout := g.heads(), g.Config.Width, g.layout
	parts, context := 2, width+layout.Scalars
	if g.Config.PointerMap {
		parts++
	}
	if layout.First {
		context += width
	}
	toQuery := func(name string, wanted bool, inputs int) *gorgonia.Node {
		weight := g.optional(wanted, "decoder."+name+".weight", Hidden, Uniform(inputs), width, width)
		return g.arrange("heads", weight, heads.rows(1, width))
	}
	keys := g.Param("decoder.keys.weight", Hidden, Uniform(width), parts*width, width)
	graph, first, last := toQuery("graph", g.Config.GraphContext, width), toQuery("first", layout.First, context), toQuery("last", true, context)
	out := g.glimpseMap()
	pointer := out
	if g.Config.PointerMap {
		pointer = g.times(out, g.arrange("pointer", keys, g.pointerPart(width)))
	}
	in[decoderNodes] = g.times(h, g.stack(g.arrange("heads", keys, heads.rows(2, width)), last, pointer))
	if graph != nil {
		in[decoderGraph] = g.times(g.mean(h), graph)
	}
	in[decoderEmbeddings] = h
	if first != nil {
		in[decoderFirstMap], in[decoderStart] = first, g.startQuery(first, last)
	}

	scalars := g.optional(layout.Scalars > 0, "decoder.scalars.weight", Other, Uniform(context), width, layout.Scalars)
	in[decoderScalars] = g.arrange("queries", scalars, heads.columnsAsRows(layout.Scalars, 0))
	var keysOf, valuesOf, pointersOf gorgonia.Nodes
	changing := func(name string, features int) {
		weight := g.Param("decoder."+name+".weight", Other, Uniform(features), 3*width, features)
		keysOf = append(keysOf, g.arrange("keys", weight, heads.columnsAsRows(features, 0)))
		valuesOf = append(valuesOf, g.arrange("values", weight, heads.columnsAsRows(features, 1)))
		pointersOf = append(pointersOf, g.times(g.arrange("pointer", weight, g.pointerPart(features)), out))
	}
	if layout.Dynamic > 0 {
		changing("dynamic", layout.Dynamic)
	}
	if g.Config.Local {
		changing("moves", moveFeatures)
	}
	if g.changing() > 0 {
		in[decoderDynamicKey], in[decoderDynamicValue], in[decoderDynamicPointer] = g.stack(keysOf...), g.stack(valuesOf...), g.stack(pointersOf...)
	}
	in[decoderSlope] = g.optional(g.usesDistances(), "decoder.distance", Other, Fill(-1), 1)
	return in
}

// pointerPart takes the transpose of the last third of a map to three keys.
func (g *Graph) pointerPart(inputs int) arrangement {
	width := g.Config.Width
	return arrangement{inputs, width, 1, func(i, j int) (int, int) { return 2*width + j, i }}
}

// columnsAsRows lays out each column of one part of a map as a row.
func (h heads) columnsAsRows(columns, part int) arrangement {
	return arrangement{columns, h.width(), 1, func(i, j int) (int, int) { return h.feature(part*h.width() + j), i }}
}

// glimpseWidth is that of the mixed heads, followed by a constant 1 and padding
// if their output map has a bias.
func (g *Graph) glimpseWidth() int {
	if g.Config.GlimpseBias {
		return g.heads().width() + 2*lanes
	}
	return g.heads().width()
}

// glimpseMap is the transposed output map over √width, (glimpseWidth, width).
func (g *Graph) glimpseMap() *gorgonia.Node {
	heads, width := g.heads(), g.Config.Width
	scale := float32(1 / math.Sqrt(float64(width)))
	weight := g.Param("decoder.out.weight", Hidden, Uniform(width), width, width)
	out := g.arrange("glimpse", weight, arrangement{heads.width(), width, scale, func(i, j int) (int, int) { return j, heads.feature(i) }})
	if !g.Config.GlimpseBias {
		return out
	}
	bias := g.Param("decoder.out.bias", Other, Uniform(width), width)
	return g.stack(out, g.arrange("glimpse", bias, arrangement{g.glimpseWidth() - heads.width(), width, scale, func(i, j int) (int, int) {
		if i > 0 {
			return nowhere, nowhere
		}
		return 0, j
	}}))
}

// startQuery maps the learned stand-ins for the first and the last node.
func (g *Graph) startQuery(first, last *gorgonia.Node) *gorgonia.Node {
	width := g.Config.Width
	start := g.Param("decoder.start", Other, Uniform(1), 2*width)
	return g.Add(
		g.times(g.arrange("first", start, block(1, width, 0, 0)), first),
		g.times(g.arrange("last", start, block(1, width, 0, width)), last))
}

// encoding is the values of the decoder's inputs for a batch.
type encoding struct {
	graph    *Graph
	inputs   [decoderInputCount]*buffer
	firstMap *kernel.Packed
}

func (e *encoding) prepare() {
	if first := e.inputs[decoderFirstMap]; first != nil {
		e.firstMap = e.graph.packed(first, kernel.Form{Transposed: true})
	}
}

// nodeParts views the parts of an instance's decoderNodes, or of their gradient.
type nodeParts struct{ keys, values, last, pointer kernel.Matrix }

func (h heads) nodeParts(m kernel.Matrix) nodeParts {
	w := h.width()
	return nodeParts{m.Columns(0, w), m.Columns(w, 2*w), m.Columns(2*w, 3*w), m.Columns(3*w, m.Cols)}
}
