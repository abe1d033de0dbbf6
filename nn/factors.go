package nn

import (
	"gorgonia.org/gorgonia"

	"github.com/wend/wend/internal/kernel"
)

// factors are embeddings written as rows·basis, where the rows are narrow.
//
// The first embeddings are a linear map of a few features. A head of the first
// attention therefore only averages those features, and batch normalisation
// only changes the basis. Up to the first ReLU the rows stay narrow, which
// saves over half of the first layer's work.
type factors struct{ rows, basis *gorgonia.Node }

func (g *Graph) expand(f factors) *gorgonia.Node { return g.times(f.rows, g.transposed(f.basis)) }

// attendFactors is attend on the first embeddings. A row of its result is each
// head's average of the features, the node's own, zeros, and a last 1.
func (g *Graph) attendFactors(maps attentionMaps, f factors) factors {
	features, width := g.featureWidth(), g.Config.Width
	values, size := newHeads(g.Config.Heads, features, 1), g.heads().size
	asValues := g.pattern("features", values.width(), features, func(i, j int) bool {
		_, feature := values.place(i)
		return feature == j
	})
	op := &featureAverages{maps.multiHead(values), kernel.RoundUp(values.width()+features+1, 2*lanes)}
	rows := g.apply("feature averages", op,
		f.rows, g.stack(g.times(maps.queryKey, f.basis), asValues), maps.queryKeyBias(values), maps.slopes)

	g.values[rows].precise = true

	byHead := g.arrange("by head", g.times(f.basis, maps.value), arrangement{values.width(), width, 1, func(i, j int) (int, int) {
		if head, feature := values.place(i); j/size == head {
			return feature, j
		}
		return nowhere, nowhere
	}})
	parts, rest := gorgonia.Nodes{g.times(byHead, maps.out), f.basis}, op.width-values.width()-features
	if maps.outBias == nil {
		parts = append(parts, g.zeros(rest, width))
	} else {
		parts = append(parts, g.zeros(rest-1, width), maps.outBias)
	}
	return factors{rows, g.stack(parts...)}
}

// featureAverages makes the rows of attendFactors.
type featureAverages struct {
	multiHead
	width int
}

func (a *featureAverages) forward(g *Graph, in []*buffer, out *buffer) {
	out.shapeLike(in[attentionX], a.width)
	a.attend(g, in, out, func(lo, hi int) {
		for i := lo; i < hi; i++ {
			own := out.Row(i)[a.values.width():]
			clear(own[copy(own, in[attentionX].Row(i)):])
			own[len(own)-1] = 1
		}
	})
}

func (a *featureAverages) backward(g *Graph, in []*buffer, _, dOut *buffer, dIn []*buffer) {
	x := in[attentionX]
	g.accumulate(x, dIn, func(w *worker, lo, hi int, sums []kernel.Matrix) {
		for lo, hi := range instanceSpans(lo, hi, x.nodes) {
			a.attendBackward(g, w, in, sums, dOut.Slice(lo, hi), lo)
		}
	})
}

// normFactors is batch normalisation of the result of attendFactors.
func (g *Graph) normFactors(name string, f factors) factors {
	scale, shift := g.normParams(name)
	inputs := gorgonia.Nodes{f.basis, scale, shift, nil}
	if g.training {
		inputs[3] = f.rows
	}
	basis := g.apply("basis norm", &basisNorm{batchStatistics: g.batchStatistics(name)}, inputs...)
	if g.training {
		g.values[basis].weights = true
	}
	return factors{f.rows, basis}
}

// basisNorm takes a basis B, a scale, a shift and, in training, the rows Z. As
// the last column of Z is 1, any map x·a + c of x = Z·B is a map of B, and the
// statistics of x follow from ZᵀZ.
type basisNorm struct {
	batchStatistics
	gram           buffer
	product, small kernel.Matrix
	packed         kernel.Packed
}

// mapBasis sets dst to the basis of x·a + c.
func mapBasis(dst, basis kernel.Matrix, a, c []float32) {
	for k := range basis.Rows {
		for j, x := range basis.Row(k) {
			dst.Row(k)[j] = x * a[j]
		}
	}
	addVector(dst.Row(dst.Rows-1), c)
}

func (n *basisNorm) forward(g *Graph, in []*buffer, out *buffer) {
	basis, statistics := in[0], n.running
	if g.training {
		n.measure(g, basis, in[3])
		statistics = n.batch
	}
	f := statistics.forward(&n.storage, in[1].vector(), in[2].vector())
	out.shapeLike(basis, basis.Cols)
	mapBasis(out.Matrix, basis.Matrix, f.a, f.c)
}

func (n *basisNorm) measure(g *Graph, basis, rows *buffer) {
	n.gram.Resize(rows.Cols, rows.Cols)
	g.accumulate(rows, []*buffer{&n.gram}, func(w *worker, lo, hi int, sums []kernel.Matrix) {
		for lo, hi := range spans(lo, hi, backwardRows) {
			w.linear.addGradients(sums[0], kernel.Matrix{}, rows.Slice(lo, hi), rows.Slice(lo, hi), FP32)
		}
	})
	// The sum of x is the last row of ZᵀZ·B, and that of x² is diag(Bᵀ·ZᵀZ·B).
	n.product.Resize(basis.Rows, basis.Cols)
	kernel.Mul(n.product, n.gram.Matrix, g.packed(basis, kernel.Form{}))
	n.moments.Resize(2, basis.Cols)
	n.moments.Clear()
	zero := newAffine(&n.storage, basis.Cols).a
	kernel.Moments(n.moments.Row(0), n.moments.Row(1), n.product, zero, basis.Matrix, zero)
	copy(n.moments.Row(0), n.product.Row(basis.Rows-1))
	n.observe(g, zero, rows.Rows)
}

// backward is that of batch normalisation, dx = dy·a + x·b + c. The users of the
// new basis account for dy·a, and the rest is Z·R for the basis R of x·b + c.
func (n *basisNorm) backward(g *Graph, in []*buffer, _, dOut *buffer, dIn []*buffer) {
	basis, rows, dBasis, dScale, dShift := in[0], in[3], dIn[0].Matrix, dIn[1].vector(), dIn[2].vector()
	zero := newAffine(&n.storage, basis.Cols).a
	clear(dScale)
	kernel.Moments(dShift, dScale, dOut.Matrix, zero, basis.Matrix, zero)
	copy(dShift, dOut.Row(basis.Rows-1))
	for j, mean := range n.batch.mean {
		dScale[j] -= mean * dShift[j]
	}
	f := n.gradient(g, in[1].vector(), dShift, dScale)
	mapBasis(n.product, basis.Matrix, f.b, f.c)

	clear(f.c)
	mapBasis(dBasis, dOut.Matrix, f.a, f.c)
	n.packed.Pack(n.product, FP32)
	kernel.Product{Add: dBasis}.Mul(dBasis, n.gram.Matrix, &n.packed)

	n.small.Resize(basis.Rows, basis.Rows)
	kernel.Mul(n.small, n.product, g.packed(basis, kernel.Form{Transposed: true}))
	n.packed.Pack(n.small, FP32)
	dIn[3].shapeLike(rows, rows.Cols)
	g.chunks(rows.Rows, 1, func(_ *worker, lo, hi int) { kernel.Mul(dIn[3].Slice(lo, hi), rows.Slice(lo, hi), &n.packed) })
}
