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
	width int // of a node's features
	scale float32
}

func (g *Graph) ruler(instance int) ruler {
	features := &g.features[instance]
	return ruler{features, g.layout.Node, float32(math.Sqrt(float64(features.Nodes)) / 4)}
}

// measure sets out to the distances from a node to some others, or back.
func (r *ruler) measure(out []float32, node int, others []int32, back bool) {
	out, scale := out[:len(others)], r.scale
	if r.Distance != nil {
		line, step := r.Distance[node*r.Nodes:], 1
		if back {
			line, step = r.Distance[node:], r.Nodes
		}
		for j, other := range others {
			out[j] = scale * line[int(other)*step]
		}
		return
	}
	features, width := r.Node, r.width
	x, y := features[node*width], features[node*width+1]
	for j, other := range others {
		dx, dy := features[int(other)*width]-x, features[int(other)*width+1]-y
		out[j] = scale * float32(math.Sqrt(float64(dx*dx+dy*dy)))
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
		if j >= heads.count {
			return nowhere, nowhere
		}
		return i, j
	}})
}

// distanceTerm adds slope·distance to the attention scores of one instance. It
// does nothing without slopes.
type distanceTerm struct {
	ruler
	slopes *buffer
	all    []int32
}

func (g *Graph) distanceTerm(instance int, slopes *buffer) distanceTerm {
	return distanceTerm{g.ruler(instance), slopes, g.allNodes[:g.input.nodes]}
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
		t.measure(row, first+i, t.all, direction == 1)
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
