package nn

import (
	"math"
	"math/rand/v2"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// ruler measures an instance in a unit that shrinks as its nodes crowd
// together, so that near neighbours are about 1/8 apart at every size.
type ruler struct {
	*problem.Features
	width  int // of a node's features
	scale  float32
	xs, ys []float32 // in the unit, if there are coordinates
}

// set takes an instance, and reuses the ruler's memory.
func (r *ruler) set(features *problem.Features, width int) {
	r.Features, r.width, r.scale = features, width, float32(math.Sqrt(float64(features.Nodes))/4)
	r.xs, r.ys = r.xs[:0], r.ys[:0]
	for i := 0; width >= 2 && i < len(r.Node); i += width {
		r.xs, r.ys = append(r.xs, r.scale*r.Node[i]), append(r.ys, r.scale*r.Node[i+1])
	}
}

// measure sets out to the distances from a node to all, or back.
func (r *ruler) measure(out []float32, node int, back bool) {
	out = out[:r.Nodes]
	if r.Distance == nil {
		kernel.Distances(out, r.xs, r.ys, r.xs[node], r.ys[node])
		return
	}
	line, step := r.Distance[node*r.Nodes:], 1
	if back {
		line, step = r.Distance[node:], r.Nodes
	}
	for j := range out {
		out[j] = r.scale * line[j*step]
	}
}

func (g *Graph) usesDistances() bool { return g.Config.Distances || g.Config.Local || g.layout.Matrix }

// slopeGain lets slopes, which must grow large, learn at the common rate.
const slopeGain = 8

// slopes returns each head's weight on the distance to a node and, with a
// matrix, on the distance from it. They start spread from blind to short-sighted.
func (g *Graph) slopes(name string, scoreScale float32) *gorgonia.Node {
	heads, directions := g.heads(), 1
	if g.layout.Matrix {
		directions = 2
	}
	spread := func(_ *rand.Rand, i int) float64 {
		direction, head := i/heads.count, i%heads.count
		if head%directions != direction {
			return 0
		}
		return -2 * float64(head) / float64(heads.count)
	}
	slopes := g.optional(g.usesDistances(), name+".distance", Other, spread, directions, heads.count)
	return g.arrange("slopes", slopes, arrangement{directions, heads.groups() * lanes, slopeGain / scoreScale, func(i, j int) (int, int) {
		if head := j / heads.span; head < heads.count {
			return i, head
		}
		return nowhere, nowhere
	}})
}

// distanceTerm adds slope·distance to the attention scores of one instance. It
// does nothing without slopes.
type distanceTerm struct {
	*ruler
	slopes *buffer
}

func (g *Graph) distanceTerm(instance int, slopes *buffer) distanceTerm {
	return distanceTerm{&g.rulers[instance], slopes}
}

// forward adds to the scores of the nodes from first on. It leaves their
// distances, a row for each direction of each, for backward.
func (t *distanceTerm) forward(scores kernel.Matrix, distances *kernel.Matrix, group, first int) {
	if t.slopes == nil {
		return
	}
	directions := t.slopes.Rows
	distances.Resize(scores.Rows*directions, t.Nodes)
	for k := range distances.Rows {
		i, direction, row := k/directions, k%directions, distances.Row(k)
		t.measure(row, first+i, direction == 1)
		kernel.AddOuter(scores.Row(i), row, laneAt(t.slopes.Row(direction), group))
	}
}

func (t *distanceTerm) backward(dSlopes, dScores, distances kernel.Matrix, group int) {
	for direction := range dSlopes.Rows {
		for i := range dScores.Rows {
			kernel.SumOuter(laneAt(dSlopes.Row(direction), group), dScores.Row(i), distances.Row(i*dSlopes.Rows+direction))
		}
	}
}
