package fleet

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/wend/wend/baselines/improve"
	"github.com/wend/wend/problem"
)

// Sweep is the method of Gillett and Miller (1974). A ray turns anticlockwise
// round the depot from the widest gap between customers, and a new vehicle starts
// whenever the next demand does not fit. Each route is then made 3-optimal, or as
// short as it gets before ctx ends. A matrix is first placed in the plane.
func Sweep(ctx context.Context, in *problem.Instance) problem.Solution {
	return problem.Solution{Routes: sweep(ctx, in, false).Routes}
}

// SplitSweep is Sweep in which each vehicle fills up, and the next delivers the
// rest of its last customer's demand.
func SplitSweep(ctx context.Context, in *problem.Instance) problem.Solution {
	return sweep(ctx, in, true)
}

func sweep(ctx context.Context, in *problem.Instance, split bool) problem.Solution {
	var s problem.Solution
	load := math.Inf(1)
	visit := func(c int32, amount float64) {
		last := len(s.Routes) - 1
		s.Routes[last], s.Amounts[last] = append(s.Routes[last], c), append(s.Amounts[last], amount)
		load += amount
	}
	for _, c := range byAngle(in) {
		left := in.Demand[c]
		for !problem.Fits(load+left, in.Capacity) {
			if room := in.Capacity - load; split && !problem.Fits(in.Capacity, load) {
				visit(c, room)
				left -= room
			}
			s.Routes, s.Amounts, load = append(s.Routes, nil), append(s.Amounts, nil), 0
		}
		visit(c, left)
	}
	return improve.Routes(ctx, lengths{}, in, s, improve.ThreeOpt)
}

// lengths is a problem whose every reordering of a route is as feasible as the last.
type lengths struct{}

func (lengths) Validate(*problem.Instance) error                           { return nil }
func (lengths) Check(*problem.Instance, problem.Solution) (float64, error) { return 0, nil }

// byAngle lists the customers as the ray meets them.
func byAngle(in *problem.Instance) []int32 {
	points := in.UnitPoints()
	angles, order := make([]float64, len(points)), make([]int32, 0, len(points))
	for c := 1; c < len(points); c++ {
		angles[c] = math.Atan2(points[c].Y-points[0].Y, points[c].X-points[0].X)
		order = append(order, int32(c))
	}
	slices.SortStableFunc(order, func(a, b int32) int { return cmp.Compare(angles[a], angles[b]) })
	first, widest := 0, 0.0
	for i, c := range order {
		previous := order[(i+len(order)-1)%len(order)]
		if gap := math.Mod(angles[c]-angles[previous]+2*math.Pi, 2*math.Pi); gap > widest {
			first, widest = i, gap
		}
	}
	return slices.Concat(order[first:], order[:first])
}
