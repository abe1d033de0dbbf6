package nn

import (
	"slices"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// Decoder scores moves on one encoded instance, on one thread. It reads only
// the nodes that are allowed. The zero value is ready for Inference.Attach.
type Decoder struct {
	*encoding
	nodeParts
	instance int
	heads    heads
	ruler    *ruler

	dynamic dynamicTerms

	// first has the nodes' parts of the query as the first node, in the rows
	// from firstLo up to firstHi.
	first            kernel.Matrix
	firstLo, firstHi int

	// These are each node's distance from the last one, and to the node home.
	fromLast, toHome []float32
	home             int32

	allowed                kernel.Nodes
	observed               []float32
	query, glimpse, scores kernel.Matrix
	// These are the stages of the pointer, by allowed node: its products, which
	// become their tanh, the log-probabilities, and the probabilities up to a factor.
	products, logProbs, odds []float32
}

func (d *Decoder) attach(e *encoding, instance int) {
	d.encoding, d.instance, d.heads, d.ruler = e, instance, e.graph.heads(), &e.graph.rulers[instance]
	d.nodeParts = d.heads.nodeParts(e.inputs[decoderNodes].instance(instance))
	d.query.Resize(1, d.heads.width())
	d.sizeGlimpses(&d.glimpse, 1)
	for _, byNode := range [...]*[]float32{&d.fromLast, &d.toHome, &d.products, &d.logProbs, &d.odds} {
		*byNode = resized(*byNode, kernel.RoundUp(d.ruler.Nodes, lanes))
	}
	d.scores.Resize(1, kernel.RoundUp(d.ruler.Nodes, kernel.Group)*lanes)
	d.first.Resize(d.ruler.Nodes, d.heads.width())
	d.firstLo, d.firstHi, d.home = 0, 0, nowhere
	d.dynamic.attach(e, d.heads)
}

// sizeGlimpses makes room for glimpses, and writes their constant part.
func (d *Decoder) sizeGlimpses(m *kernel.Matrix, rows int) {
	m.Resize(rows, d.pointer.Cols)
	for i := range rows {
		if rest := m.Row(i)[d.heads.width():]; len(rest) > 0 {
			clear(rest)
			rest[0] = 1
		}
	}
}

// LogProbs sets out[j] to the log-probability of the move allowed[j].
func (d *Decoder) LogProbs(context *problem.Context, allowed []int32, out []float32) {
	if len(allowed) == 0 {
		return
	}
	d.allowed.Set(allowed, d.ruler.Nodes)
	d.setQuery(d.query.Data, context)
	lengths, dynamic := d.observe(&d.observed, context, allowed)
	scores := d.scores.Columns(0, len(allowed)*lanes)
	for group := range d.heads.groups() {
		query, glimpse := d.heads.group(d.query, group).Row(0), d.heads.group(d.glimpse, group).Row(0)
		kernel.Scores(scores.Data, query, d.heads.group(d.keys, group), &d.allowed)
		d.dynamic.keys[group].score(scores.Data, query, dynamic)
		kernel.SumLanes(scores, d.heads.span)
		kernel.Softmax(scores, d.heads.scale())
		kernel.Mix(glimpse, scores.Data, d.heads.group(d.values, group), &d.allowed)
		d.dynamic.values[group].mix(glimpse, scores.Data, dynamic)
	}
	if d.graph.Config.Local {
		addVector(d.glimpse.Data[:len(d.query.Data)], d.query.Data)
	}
	kernel.Dots(d.products, d.glimpse.Data, d.pointer, &d.allowed)
	d.point(lengths, d.glimpse.Data, dynamic)
	copy(out, d.logProbs[:len(allowed)])
}

// setQuery sums the parts of a query.
func (d *Decoder) setQuery(query []float32, context *problem.Context) {
	if nodes := int32(d.ruler.Nodes); context.Last >= nodes || context.First >= nodes {
		panic("the context names a node that does not exist")
	}
	switch {
	case context.Last >= 0:
		copy(query, d.last.Row(int(context.Last)))
		if d.graph.layout.First {
			addVector(query, d.firstPart(int(context.First)))
		}
	case d.graph.layout.First:
		copy(query, d.inputs[decoderStart].vector())
	default:
		clear(query)
	}
	if graph := d.inputs[decoderGraph]; graph != nil {
		addVector(query, graph.Row(d.instance))
	}
	for i, scalar := range context.Scalars {
		kernel.AddScaled(query, d.graph.tamed(scalar), d.inputs[decoderScalars].Row(i))
	}
}

// firstPart maps only the node that is asked for, since the paths through an
// instance often share their first. A second one makes it map all.
func (d *Decoder) firstPart(node int) []float32 {
	if node < d.firstLo || node >= d.firstHi {
		if d.firstLo == d.firstHi {
			d.firstLo, d.firstHi = node, node+1
		} else {
			d.firstLo, d.firstHi = 0, d.ruler.Nodes
		}
		kernel.Mul(d.first.Slice(d.firstLo, d.firstHi), d.firstEmbeddings(), d.firstMap)
	}
	return d.first.Row(node)
}

func (d *Decoder) firstEmbeddings() kernel.Matrix {
	return d.inputs[decoderEmbeddings].instance(d.instance).Slice(d.firstLo, d.firstHi)
}

// observe returns, in storage, the lengths of the allowed moves, which are zero
// unless the model uses them, and their changing features as (feature, move).
func (d *Decoder) observe(storage *[]float32, context *problem.Context, allowed []int32) (lengths, dynamic []float32) {
	*storage = resized(*storage, (1+d.graph.changing())*len(allowed))
	lengths, dynamic = (*storage)[:len(allowed)], (*storage)[len(allowed):]
	rest := dynamic
	for from := range slices.Chunk(context.Dynamic, d.ruler.Nodes) {
		gather(rest, from, allowed)
		rest = rest[len(allowed):]
	}
	if context.Last < 0 || !d.graph.usesDistances() {
		clear(lengths)
		clear(rest)
		return lengths, dynamic
	}
	d.ruler.measure(d.fromLast, int(context.Last), false)
	gather(lengths, d.fromLast, allowed)
	if d.graph.Config.Local {
		describeMoves(rest, lengths, d.distancesHome(context), context.Last, allowed)
	}
	return lengths, dynamic
}

// distancesHome returns those to the path's first node, or else to the depot.
func (d *Decoder) distancesHome(context *problem.Context) []float32 {
	home := int32(0)
	if d.graph.layout.First {
		home = context.First
	}
	if home != d.home {
		d.ruler.measure(d.toHome, int(home), true)
		d.home = home
	}
	return d.toHome
}

func gather(out, byNode []float32, nodes []int32) {
	out = out[:len(nodes)]
	for j, node := range nodes {
		out[j] = byNode[node]
	}
}

// point turns the products into log-probabilities: the log-softmax of clip·tanh
// of them and the terms that depend on the context. It returns the odds' sum.
func (d *Decoder) point(lengths, glimpse, dynamic []float32) float32 {
	products, moves := d.products, len(lengths)
	if slope := d.inputs[decoderSlope].vector(); slope != nil {
		kernel.AddScaled(products[:moves], slope[0], lengths)
	}
	d.dynamic.pointer.point(products[:moves], glimpse, dynamic)
	return kernel.Logits(products, d.logProbs, d.odds, moves, float32(d.graph.Config.Clip))
}
