package nn

import "github.com/wend/wend/internal/kernel"

// dynamicTerm is what the nodes' changing features add to the keys or the values
// of a group of heads, or to the pointer keys: node j gains
// Σ features[f][j]·basis[f]. As that has low rank, it is applied to scores and
// glimpses, and the keys stay as they are. Features are (feature, node).
type dynamicTerm struct {
	basis kernel.Matrix
	sums  [lanes]float32
}

// dynamicTerms are empty where nodes have no changing features.
type dynamicTerms struct {
	keys, values []dynamicTerm // by group of heads
	pointer      dynamicTerm
}

func (d *dynamicTerms) attach(e *encoding, h heads) {
	d.keys, d.values = resized(d.keys, h.groups()), resized(d.values, h.groups())
	if e.graph.changing() == 0 {
		clear(d.keys)
		clear(d.values)
		d.pointer = dynamicTerm{}
		return
	}
	for group := range d.keys {
		d.keys[group].basis = h.group(e.inputs[decoderDynamicKey].Matrix, group)
		d.values[group].basis = h.group(e.inputs[decoderDynamicValue].Matrix, group)
	}
	d.pointer.basis = e.inputs[decoderDynamicPointer].Matrix
}

// changing counts the features of a node that change on the way.
func (g *Graph) changing() int {
	if g.Config.Local {
		return g.layout.Dynamic + moveFeatures
	}
	return g.layout.Dynamic
}

func (t *dynamicTerm) feature(features []float32, f int) []float32 {
	nodes := len(features) / t.basis.Rows
	return features[f*nodes:][:nodes]
}

// score adds the term's products with a query to that query's scores.
func (t *dynamicTerm) score(scores, query, features []float32) {
	for f := range t.basis.Rows {
		kernel.DotLanes(&t.sums, t.basis.Row(f), query)
		kernel.AddOuter(scores, t.feature(features, f), &t.sums)
	}
}

// mix adds the term, weighted by node, to out. It is the transpose of score.
func (t *dynamicTerm) mix(out, weights, features []float32) {
	for f := range t.basis.Rows {
		kernel.AddLanes(out, t.weighted(weights, features, f), t.basis.Row(f))
	}
}

// addGradient adds to the basis's gradient: for score, from the scores'
// gradient and the query, and for mix, from the weights and the gradient of out.
func (t *dynamicTerm) addGradient(dBasis kernel.Matrix, byNode, byDimension, features []float32) {
	for f := range t.basis.Rows {
		kernel.AddLanes(dBasis.Row(f), t.weighted(byNode, features, f), byDimension)
	}
}

// weighted sums a feature over the nodes, with other weights in each lane.
func (t *dynamicTerm) weighted(weights, features []float32, f int) *[lanes]float32 {
	clear(t.sums[:])
	kernel.SumOuter(&t.sums, weights, t.feature(features, f))
	return &t.sums
}

// point is score for the pointer, which has one head.
func (t *dynamicTerm) point(products, glimpse, features []float32) {
	for f := range t.basis.Rows {
		kernel.AddScaled(products, kernel.Dot(t.basis.Row(f), glimpse), t.feature(features, f))
	}
}

func (t *dynamicTerm) pointBackward(dBasis kernel.Matrix, dGlimpse, dProducts, glimpse, features []float32) {
	for f := range t.basis.Rows {
		dProduct := kernel.Dot(t.feature(features, f), dProducts)
		kernel.AddScaled(dGlimpse, dProduct, t.basis.Row(f))
		kernel.AddScaled(dBasis.Row(f), dProduct, glimpse)
	}
}
