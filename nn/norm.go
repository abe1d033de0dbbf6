package nn

import (
	"math"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/internal/kernel"
)

const (
	normEpsilon  = 1e-5
	normMomentum = 0.1
)

// Norm standardises each column of h, then scales and shifts it. As the config
// says, it does so over each instance, or over the batch in training and by
// running statistics in evaluation.
func (g *Graph) Norm(name string, h *gorgonia.Node) *gorgonia.Node {
	scale, shift := g.normParams(name)
	if g.Config.Normalization == "instance" {
		return g.apply("instance norm", new(instanceNorm), h, scale, shift)
	}
	return g.apply("batch norm", &batchNorm{g.batchStatistics(name)}, h, scale, shift)
}

func (g *Graph) normParams(name string) (scale, shift *gorgonia.Node) {
	return g.Param(name+".scale", Other, Fill(1), g.Config.Width), g.Param(name+".shift", Other, Fill(0), g.Config.Width)
}

// standard is the statistics of each column of a group of rows.
type standard struct{ mean, variance []float32 }

// addMoments adds to the two rows of sums the powers of x about a centre. A
// centre among the data keeps the variance from cancelling.
func addMoments(sums, x kernel.Matrix, centre []float32) {
	kernel.Moments(sums.Row(0), sums.Row(1), x, centre, x, centre)
}

// standardOf turns the moments of some rows into their statistics, in place.
func standardOf(sums kernel.Matrix, centre []float32, rows int) standard {
	s := standard{sums.Row(0), sums.Row(1)}
	share := 1 / float32(rows)
	for j, c := range centre {
		offset := s.mean[j] * share
		s.mean[j], s.variance[j] = c+offset, max(s.variance[j]*share-offset*offset, 0)
	}
	return s
}

func inverseDeviation(variance float32) float32 {
	return 1 / float32(math.Sqrt(float64(variance+normEpsilon)))
}

// affine is the rows a, b and c of a map x·a + y·b + c.
type affine struct{ a, b, c []float32 }

func newAffine(storage *kernel.Matrix, width int) affine {
	storage.Resize(3, width)
	clear(storage.Data)
	return affine{storage.Row(0), storage.Row(1), storage.Row(2)}
}

func (f affine) apply(dst, x, y kernel.Matrix) { kernel.Affine(dst, x, f.a, y, f.b, f.c) }

// forward returns the map from x to (x − mean)/deviation·scale + shift.
func (s standard) forward(storage *kernel.Matrix, scale, shift []float32) affine {
	f := newAffine(storage, len(scale))
	for j := range scale {
		f.a[j] = scale[j] * inverseDeviation(s.variance[j])
		f.c[j] = shift[j] - s.mean[j]*f.a[j]
	}
	return f
}

// backward returns the map from dy and x to dx. It takes the column sums of dy,
// which are the shift's gradient, and of dy·(x − mean), which it turns into the
// scale's.
func (s standard) backward(storage *kernel.Matrix, scale, dShift, dScale []float32, rows int) affine {
	f, share := newAffine(storage, len(scale)), 1/float32(rows)
	for j := range scale {
		inverse := inverseDeviation(s.variance[j])
		dScale[j] *= inverse
		a := scale[j] * inverse
		b := -a * inverse * dScale[j] * share
		f.a[j], f.b[j], f.c[j] = a, b, -a*dShift[j]*share-b*s.mean[j]
	}
	return f
}

// batchStatistics is the state of a batch normalisation.
type batchStatistics struct {
	running, batch standard
	rows           int // of the batch, on all ranks
	moments        buffer
	storage        kernel.Matrix
}

func (g *Graph) batchStatistics(name string) batchStatistics {
	shape := []int{g.Config.Width}
	return batchStatistics{running: standard{
		g.weights.param(name+".mean", Statistic, Fill(0), shape).Value,
		g.weights.param(name+".variance", Statistic, Fill(1), shape).Value,
	}}
}

// observe takes the batch's statistics from the moments of this rank's rows.
func (n *batchStatistics) observe(g *Graph, centre []float32, rows int) {
	n.batch = standardOf(n.moments.Matrix, centre, rows)
	n.rows = n.batch.pool(g.ranks, rows)
}

// gradient is the backward map of the batch's statistics, from the sums over
// this rank's rows. It leaves each rank an equal part of the two gradients.
func (n *batchStatistics) gradient(g *Graph, scale, dShift, dScale []float32) affine {
	check(g.ranks.Sum32(dShift, dScale))
	n.remember()
	f, ranks := n.batch.backward(&n.storage, scale, dShift, dScale, n.rows), float32(g.ranks.Size())
	for j := range scale {
		dShift[j] /= ranks
		dScale[j] /= ranks
	}
	return f
}

// remember moves the running statistics toward the batch's. It is part of the
// backward pass, so that a step which is abandoned before then changes nothing.
func (n *batchStatistics) remember() {
	unbiased := float32(n.rows) / float32(max(n.rows-1, 1))
	for j := range n.batch.mean {
		n.running.mean[j] += normMomentum * (n.batch.mean[j] - n.running.mean[j])
		n.running.variance[j] += normMomentum * (unbiased*n.batch.variance[j] - n.running.variance[j])
	}
}

// batchNorm takes x, a scale and a shift.
type batchNorm struct{ batchStatistics }

func (n *batchNorm) forward(g *Graph, in []*buffer, out *buffer) {
	x, statistics := in[0], n.running
	checkWidth(x, in[1].Cols)
	if g.training {
		n.measure(g, x)
		statistics = n.batch
	}
	f := statistics.forward(&n.storage, in[1].vector(), in[2].vector())
	out.shapeLike(x, x.Cols)
	g.chunks(x.Rows, 1, func(_ *worker, lo, hi int) { f.apply(out.Slice(lo, hi), x.Slice(lo, hi), x.Slice(lo, hi)) })
}

// measure finds the batch's statistics.
func (n *batchNorm) measure(g *Graph, x *buffer) {
	n.moments.Resize(2, x.Cols)
	g.accumulate(x, []*buffer{&n.moments}, func(_ *worker, lo, hi int, sums []kernel.Matrix) {
		addMoments(sums[0], x.Slice(lo, hi), x.Row(0))
	})
	n.observe(g, x.Row(0), x.Rows)
}

func (n *batchNorm) backward(g *Graph, in []*buffer, _, dOut *buffer, dIn []*buffer) {
	x, dScale, dShift := in[0], dIn[1], dIn[2]
	zero := newAffine(&n.storage, x.Cols).a
	g.accumulate(x, dIn[1:], func(_ *worker, lo, hi int, sums []kernel.Matrix) {
		kernel.Moments(sums[1].Row(0), sums[0].Row(0), dOut.Slice(lo, hi), zero, x.Slice(lo, hi), n.batch.mean)
	})
	f := n.gradient(g, in[1].vector(), dShift.vector(), dScale.vector())
	dx := dIn[0].takeOver(dOut)
	g.chunks(x.Rows, 1, func(_ *worker, lo, hi int) { f.apply(dx.Slice(lo, hi), dx.Slice(lo, hi), x.Slice(lo, hi)) })
}

// instanceNorm takes x, a scale and a shift.
type instanceNorm struct {
	statistics buffer // two rows an instance
}

func (n *instanceNorm) forward(g *Graph, in []*buffer, out *buffer) {
	x := in[0]
	checkWidth(x, in[1].Cols)
	out.shapeLike(x, x.Cols)
	n.statistics.Resize(2*x.Rows/x.nodes, x.Cols)
	n.statistics.nodes = 2
	g.chunks(x.Rows, x.nodes, func(w *worker, lo, hi int) {
		for i := lo / x.nodes; i < hi/x.nodes; i++ {
			rows, sums := x.instance(i), n.statistics.instance(i)
			sums.Clear()
			addMoments(sums, rows, rows.Row(0))
			f := standardOf(sums, rows.Row(0), x.nodes).forward(&w.norm[0], in[1].vector(), in[2].vector())
			f.apply(out.instance(i), rows, rows)
		}
	})
}

func (n *instanceNorm) backward(g *Graph, in []*buffer, _, dOut *buffer, dIn []*buffer) {
	x, dx := in[0], dIn[0].takeOver(dOut)
	g.accumulate(x, dIn[1:], func(w *worker, lo, hi int, sums []kernel.Matrix) {
		for i := lo / x.nodes; i < hi/x.nodes; i++ {
			statistics := standard{n.statistics.Row(2 * i), n.statistics.Row(2*i + 1)}
			own := newAffine(&w.norm[1], x.Cols)
			dScale, dShift, zero := own.a, own.b, own.c
			kernel.Moments(dShift, dScale, dx.instance(i), zero, x.instance(i), statistics.mean)
			f := statistics.backward(&w.norm[0], in[1].vector(), dShift, dScale, x.nodes)
			f.apply(dx.instance(i), dx.instance(i), x.instance(i))
			addVector(sums[0].Row(0), dScale)
			addVector(sums[1].Row(0), dShift)
		}
	})
}
