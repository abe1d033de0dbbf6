package heat

import (
	"math"
	"slices"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// spreadOut returns an instance in which the nodes of a crowded place lie around
// it, part of the way to the next. Tied, they would all choose the same few
// candidates, and most of them would have no way on.
func spreadOut(in *problem.Instance) *problem.Instance {
	const share, goldenAngle = 0.3, 2.399963229728653
	if in.Windows != nil && in.Problem != "tsp" { // They tell the nodes apart.
		return in
	}
	firsts, members := neighbors.Addresses(in)
	if !slices.ContainsFunc(members, func(nodes []int32) bool { return len(nodes) >= neighbors.Crowd }) {
		return in
	}
	index, offsets := neighbors.New(in, firsts), make([]problem.Point, in.Size())
	for i, nodes := range members {
		radius := 1.0
		if next, distance := index.Closest(int32(i)); next >= 0 {
			if radius = share * distance; in.Matrix == nil {
				radius = share * in.Points[firsts[i]].Dist(in.Points[firsts[next]])
			}
		}
		for k, node := range nodes {
			y, x := math.Sincos(goldenAngle * float64(k))
			away := radius * math.Sqrt(float64(k)/float64(len(nodes)))
			offsets[node] = problem.Point{X: away * x, Y: away * y}
		}
	}
	return moved(in, offsets)
}

// moved is a copy of an instance with an offset for each node. In a matrix, the
// offsets lie across all of its distances.
func moved(in *problem.Instance, offsets []problem.Point) *problem.Instance {
	out, n := *in, in.Size()
	if in.Matrix != nil {
		out.Matrix = make([]float64, n*n)
		for k, d := range in.Matrix {
			out.Matrix[k] = math.Hypot(d, offsets[k/n].Dist(offsets[k%n]))
		}
		return &out
	}
	out.Points, out.Rounding = make([]problem.Point, n), problem.Unrounded
	for node, p := range in.Points {
		out.Points[node] = problem.Point{X: p.X + offsets[node].X, Y: p.Y + offsets[node].Y}
	}
	return &out
}
