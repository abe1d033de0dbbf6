package nn

import "github.com/wend/wend/internal/kernel"

// gatedMean is what a node hears from its edges. It takes the nodes' embeddings
// h, the edges' gates before their sigmoid, and the ends, whose second block is
// the value v that a node sends. With sums over the edges on one side of a node,
//
//	room = 1/(1 + Σ gate)      mean = room·Σ gate·v(other end)
//
// it gives the row (h, each side's mean, each side's room). The mean is bounded
// even at a depot with an edge to every customer, and the room still counts
// the open gates, as a tour's degrees need.
type gatedMean struct {
	*topology
	gates kernel.Matrix // kept for the backward pass
}

// means and rooms are the numbers of blocks before those of the output.
func (*gatedMean) means() int   { return 1 }
func (m *gatedMean) rooms() int { return 1 + m.sides }

// split cuts a row of the output in its parts.
func (m *gatedMean) split(row []float32) (h, means, rooms []float32) {
	width := m.ones.Cols
	return row[:width], row[width : m.rooms()*width], row[m.rooms()*width:]
}

func (m *gatedMean) forward(g *Graph, in []*buffer, out *buffer) {
	h, z, ends, gates := in[0], in[1], in[2], &m.gates
	if !g.training {
		gates = &m.spareGates
	}
	gates.Resize(z.Rows, z.Cols)
	g.chunks(z.Rows, 1, func(_ *worker, lo, hi int) { kernel.Sigmoid(gates.Slice(lo, hi), z.Slice(lo, hi)) })
	out.shapeLike(h, (1+2*m.sides)*h.Cols)
	clear(out.Matrix.Data)
	g.team.For(2, func(_, sum int) {
		for end := range 2 {
			if sum == 0 {
				kernel.AddProducts(m.at(end, out.Matrix, m.means()), m.byEdge(*gates), m.at(1-end, ends.Matrix, m.sides))
			} else {
				m.add(m.at(end, out.Matrix, m.rooms()), m.byEdge(*gates))
			}
		}
	})
	g.chunks(h.Rows, 1, func(_ *worker, lo, hi int) {
		for i := lo; i < hi; i++ {
			own, means, rooms := m.split(out.Row(i))
			copy(own, h.Row(i))
			for j, sum := range rooms[:len(means)] {
				room := 1 / (1 + sum)
				means[j], rooms[j] = means[j]*room, room
			}
		}
	})
}

func (m *gatedMean) backward(_ *Graph, in []*buffer, out, dOut *buffer, dIn []*buffer) {
	for i, d := range dIn {
		d.shapeLike(in[i], in[i].Cols)
		clear(d.Matrix.Data)
	}
	dh, dz, dEnds := dIn[0], dIn[1], dIn[2]
	// dOut becomes the gradient of the two sums.
	for i := range out.Rows {
		_, means, rooms := m.split(out.Row(i))
		dOwn, dMeans, dRooms := m.split(dOut.Row(i))
		copy(dh.Row(i), dOwn)
		for j, room := range rooms {
			dMeans[j], dRooms[j] = room*dMeans[j], -room*(room*dRooms[j]+means[j]*dMeans[j])
		}
	}
	for end := range 2 {
		dSum := m.at(end, dOut.Matrix, m.means())
		kernel.AddProducts(m.at(1-end, dEnds.Matrix, m.sides), dSum, m.byEdge(m.gates))
		kernel.AddProducts(m.byEdge(dz.Matrix), dSum, m.at(1-end, in[2].Matrix, m.sides))
		m.add(m.byEdge(dz.Matrix), m.at(end, dOut.Matrix, m.rooms()))
	}
	kernel.SigmoidBackward(dz.Matrix, m.gates)
}
