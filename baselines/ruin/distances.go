package ruin

import (
	"gonum.org/v1/gonum/mat"

	"github.com/wend/wend/problem"
)

// maxTable is the most nodes whose distances are stored, in 32 MiB.
const maxTable = 2048

// distances serves the distances to and from one node as plain slices.
type distances struct {
	in   *problem.Instance
	size int
	// from and to are (size, size), with a row for each origin and for each
	// destination. On large instances they are one row of scratch space.
	from, to []float64
}

func newDistances(in *problem.Instance) distances {
	n := in.Size()
	d := distances{in: in, size: n}
	if n > maxTable {
		return d
	}
	d.from = in.Distances()
	d.to = d.from
	if !in.Symmetric() {
		d.to = mat.DenseCopyOf(mat.NewDense(n, n, d.from).T()).RawMatrix().Data
	}
	return d
}

// fork returns distances that another goroutine may use.
func (d distances) fork() distances {
	if d.size > maxTable {
		d.from, d.to = make([]float64, d.size), make([]float64, d.size)
	}
	return d
}

func (d *distances) between(i, j int32) float64 {
	if d.size > maxTable {
		return d.in.Dist(i, j)
	}
	return d.from[int(i)*d.size+int(j)]
}

// around returns the distances to node and from it, by the node at the other
// end. They hold for the given stops, until the next call.
func (d *distances) around(node int32, stops []stop) (to, from []float64) {
	if d.size <= maxTable {
		row := int(node) * d.size
		return d.to[row : row+d.size], d.from[row : row+d.size]
	}
	for _, s := range stops {
		d.to[s.node] = d.in.Dist(s.node, node)
	}
	if d.in.Matrix == nil {
		return d.to, d.to
	}
	for _, s := range stops {
		d.from[s.node] = d.in.Dist(node, s.node)
	}
	return d.to, d.from
}
