package nn

import (
	"cmp"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

// own is a node's features as the input map reads them.
func (r reference) own(f problem.Features, node, width int) []float64 {
	own := widened(f.Node[node*r.layout.Node:][:width])
	if r.Local {
		for axis := range 2 {
			centre := 0.5
			if r.layout.Depot > 0 {
				centre = float64(f.Node[axis])
			}
			own[axis] = 3 * (own[axis] - centre)
		}
	}
	return own
}

func (r reference) surroundings(f problem.Features, node int) []float64 {
	feature := func(j, k int) float64 { return float64(f.Node[j*r.layout.Node+k]) }
	offset := func(j, axis int) float64 {
		return math.Sqrt(float64(f.Nodes)) / 4 * (feature(j, axis) - feature(node, axis))
	}
	var others []int
	for j := range f.Nodes {
		if j != node {
			others = append(others, j)
		}
	}
	slices.SortFunc(others, func(a, b int) int { return cmp.Compare(r.distance(f, node, a), r.distance(f, node, b)) })
	out := make([]float64, 21+3*(r.layout.Node-2))
	for k, j := range others[:min(4, len(others))] {
		d := r.distance(f, node, j)
		copy(out[3*k:], []float64{4 * offset(j, 0) / (1 + d), 4 * offset(j, 1) / (1 + d), 2*float64(roughLog(float32(d))) + 1})
	}
	for s, reach := range []float64{0.5, 1, 2} {
		sum := func(value func(j int, d float64) float64) (total float64) {
			for _, j := range others {
				d := r.distance(f, node, j)
				total += math.Pow(max(0, 1-d/reach)/reach, 2) / 3 * value(j, d)
			}
			return total
		}
		density := sum(func(int, float64) float64 { return 1 })
		squeeze := 4 / (2 + density)
		out[12+3*s] = squeeze*density - 2
		for axis := range 2 {
			out[13+3*s+axis] = squeeze * sum(func(j int, d float64) float64 { return 2 * offset(j, axis) / (d + 0.03) })
		}
		for k := 2; k < r.layout.Node; k++ {
			out[21+3*(k-2)+s] = squeeze * sum(func(j int, _ float64) float64 { return feature(j, k) })
		}
	}
	return out
}

func (r reference) move(f problem.Features, c problem.Context, node int) []float64 {
	if c.Last < 0 {
		return []float64{0, 0}
	}
	home, last := 0, int(c.Last)
	if r.layout.First {
		home = int(c.First)
	}
	length := r.distance(f, last, node)
	return []float64{float64(roughLog(float32(length))), (r.distance(f, node, home) - r.distance(f, last, home)) / (length + 0.03)}
}
