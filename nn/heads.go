package nn

import (
	"math"
	"math/bits"

	"github.com/wend/wend/internal/kernel"
)

const lanes = kernel.Lanes

// heads lays out a row of queries, keys or values for the kernels: as (group of
// eight lanes, dimension, lane), padded with zeros. A head has one lane. With
// four heads or fewer it has several, which take its dimensions in turn, and
// whose scores are summed. Parameters keep the usual order, (head, dimension),
// and are arranged on the way in.
type heads struct {
	count, size int
	span        int // the lanes of a head
	padded      int // the dimensions in a lane
}

// newHeads pads a lane's dimensions to a multiple of unit.
func newHeads(count, size, unit int) heads {
	span := max(lanes>>bits.Len(uint(count-1)), 1)
	return heads{count, size, span, kernel.RoundUp(ceilDiv(size, span), unit)}
}

func (g *Graph) heads() heads {
	return newHeads(g.Config.Heads, g.Config.Width/g.Config.Heads, kernel.Group)
}

func (h heads) groups() int     { return ceilDiv(h.count, lanes) }
func (h heads) groupWidth() int { return h.padded * lanes }
func (h heads) width() int      { return h.groups() * h.groupWidth() }
func (h heads) scale() float32  { return float32(1 / math.Sqrt(float64(h.size))) }

// place returns the head and dimension that a column holds, or nowhere twice.
func (h heads) place(col int) (head, dimension int) {
	lane := col/h.groupWidth()*lanes + col%lanes
	head, dimension = lane/h.span, col%h.groupWidth()/lanes*h.span+lane%h.span
	if head >= h.count || dimension >= h.size {
		return nowhere, nowhere
	}
	return head, dimension
}

// feature maps a column to the usual order, or to nowhere. It goes on through
// several rows laid end to end, such as a query, a key and a value.
func (h heads) feature(col int) int {
	head, dimension := h.place(col % h.width())
	if head == nowhere {
		return nowhere
	}
	return (col/h.width()*h.count+head)*h.size + dimension
}

// rows arranges the outputs of a map, which are some parts laid end to end.
func (h heads) rows(parts, inputs int) arrangement {
	return arrangement{parts * h.width(), inputs, 1, func(i, j int) (int, int) { return h.feature(i), j }}
}

// columns arranges the inputs of a map.
func (h heads) columns(outputs int) arrangement {
	return arrangement{outputs, h.width(), 1, func(i, j int) (int, int) { return i, h.feature(j) }}
}

// group views the columns of one group of heads.
func (h heads) group(m kernel.Matrix, i int) kernel.Matrix {
	return m.Columns(i*h.groupWidth(), (i+1)*h.groupWidth())
}

// queryRows is how many queries attend at once.
const queryRows = 24

// attender is the attention of a group of heads over one instance. Its passes
// come in steps, between which a caller may add terms to the scores.
type attender struct {
	nodes                        int
	keysT, values, keys, valuesT kernel.Packed
	// weights holds the scores and then their softmax, and grads the gradient
	// of each in turn. Both are (queries, nodes, lanes).
	weights, grads kernel.Matrix
	query          kernel.Packed
}

func (a *attender) load(keys, values kernel.Matrix) {
	a.nodes = keys.Rows
	a.keysT.PackAs(keys, kernel.Form{Lanes: true, Transposed: true})
	a.values.PackAs(values, kernel.Form{Lanes: true})
}

// loadBackward is load, for both passes.
func (a *attender) loadBackward(keys, values kernel.Matrix) {
	a.load(keys, values)
	a.keys.PackAs(keys, kernel.Form{Lanes: true})
	a.valuesT.PackAs(values, kernel.Form{Lanes: true, Transposed: true})
}

// keep drops all but the first nodes of those that loadBackward took.
func (a *attender) keep(nodes int) {
	a.nodes = nodes
	for _, pair := range [2][2]*kernel.Packed{{&a.keys, &a.keysT}, {&a.values, &a.valuesT}} {
		width := pair[0].Cols()
		pair[0].Crop(nodes, width)
		pair[1].Crop(width/lanes, nodes*lanes)
	}
}

// against sets m to the products of some rows with each node's.
func (a *attender) against(m *kernel.Matrix, rows kernel.Matrix, nodes *kernel.Packed) {
	m.Resize(rows.Rows, kernel.Padded(a.nodes*lanes))
	kernel.Mul(*m, rows, nodes)
	m.Cols = a.nodes * lanes
}

func (a *attender) score(queries kernel.Matrix) { a.against(&a.weights, queries, &a.keysT) }

func (a *attender) mix(out kernel.Matrix) { kernel.Mul(out, a.weights, &a.values) }

// mixBackward adds to dValues, and leaves the weights' gradient in grads.
func (a *attender) mixBackward(dValues, dOut kernel.Matrix) {
	a.query.PackAs(dOut, kernel.Form{Lanes: true})
	addTransposed(dValues, a.weights, &a.query)
	a.against(&a.grads, dOut, &a.valuesT)
}

// scoreBackward sets dQueries and adds to dKeys, from the scores' gradient.
func (a *attender) scoreBackward(dQueries, dKeys, queries kernel.Matrix) {
	kernel.Mul(dQueries, a.grads, &a.keys)
	a.query.PackAs(queries, kernel.Form{Lanes: true})
	addTransposed(dKeys, a.grads, &a.query)
}

// laneAt views one element of a row.
func laneAt(row []float32, i int) *[lanes]float32 { return (*[lanes]float32)(row[i*lanes:]) }
