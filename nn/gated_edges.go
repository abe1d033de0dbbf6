package nn

import (
	"gorgonia.org/gorgonia"

	"github.com/wend/wend/internal/kernel"
)

// meet is, for each edge, a linear map of its embedding plus the first block
// that each of its ends offers.
func (g *Graph) meet(name string, t *topology, e, ends *gorgonia.Node) *gorgonia.Node {
	weight := g.Param(name+".weight", Hidden, Uniform(g.Config.Width), g.Config.Width, g.Config.Width)
	return g.apply("meet", meeting{t}, e, weight, nil, ends)
}

// meeting takes what linear does, and the ends.
type meeting struct{ *topology }

func (m meeting) forward(g *Graph, in []*buffer, out *buffer) {
	linear{}.forward(g, in[:3], out)
	g.chunks(out.Rows, 1, func(_ *worker, lo, hi int) {
		part := topology{sides: m.sides, ones: m.ones, edges: m.edges.Slice(lo, hi)}
		for end := range 2 {
			part.ends[end] = m.ends[end].Slice(lo, hi)
			part.add(part.byEdge(out.Matrix), part.at(end, in[3].Matrix, 0))
		}
	})
}

func (m meeting) backward(g *Graph, in []*buffer, out, dOut *buffer, dIn []*buffer) {
	linear{}.backward(g, in[:3], out, dOut, dIn[:3])
	dEnds := dIn[3]
	dEnds.shapeLike(in[3], in[3].Cols)
	clear(dEnds.Matrix.Data)
	for end := range 2 {
		m.add(m.at(end, dEnds.Matrix, 0), m.byEdge(dOut.Matrix))
	}
}

// residual is x + down(ReLU(z)).
func (g *Graph) residual(name string, x, z *gorgonia.Node) *gorgonia.Node {
	weight := g.Param(name+".weight", Hidden, Uniform(g.Config.Width), g.Config.Width, g.Config.Width)
	return g.apply("residual", rectified{}, x, z, weight)
}

// rectified takes x, z and a weight.
type rectified struct{}

// rectify returns ReLU(z) in a worker's memory.
func rectify(w *worker, z kernel.Matrix) kernel.Matrix {
	hidden := &w.feedForward.hidden
	hidden.Resize(z.Rows, z.Cols)
	copy(hidden.Data, z.Data)
	kernel.Gate(*hidden, z, 0)
	return *hidden
}

func (rectified) forward(g *Graph, in []*buffer, out *buffer) {
	x, z, down := in[0], in[1], g.packed(in[2], kernel.Form{Precision: g.precision, Transposed: true})
	out.shapeLike(x, x.Cols)
	g.chunks(x.Rows, 1, func(w *worker, lo, hi int) {
		kernel.Product{Add: x.Slice(lo, hi)}.Mul(out.Slice(lo, hi), rectify(w, z.Slice(lo, hi)), down)
	})
}

func (rectified) backward(g *Graph, in []*buffer, _, dOut *buffer, dIn []*buffer) {
	z, dy, dz := in[1], dIn[0].takeOver(dOut), dIn[1]
	down := g.packed(in[2], kernel.Form{Precision: g.precision})
	dz.shapeLike(z, z.Cols)
	g.accumulate(z, dIn[2:], func(w *worker, lo, hi int, sums []kernel.Matrix) {
		for lo, hi := range spans(lo, hi, backwardRows) {
			w.linear.addGradients(sums[0], kernel.Matrix{}, dy.Slice(lo, hi), rectify(w, z.Slice(lo, hi)), g.precision)
			kernel.Mul(dz.Slice(lo, hi), dy.Slice(lo, hi), down)
			kernel.Gate(dz.Slice(lo, hi), z.Slice(lo, hi), 0)
		}
	})
}
