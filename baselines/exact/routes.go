package exact

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

// tour solves the TSP. A fixed edge counts as so short that no best tour lacks it.
type tour struct{ directed bool }

func (t tour) solve(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	p, err := newPaths(ctx, in.Size(), func(from, to int32) float64 {
		if slices.Contains(in.Fixed, [2]int32{from, to}) || !t.directed && slices.Contains(in.Fixed, [2]int32{to, from}) {
			return -cmp.Or(2*float64(in.Size())*slices.Max(in.Distances()), 1)
		}
		return in.Dist(from, to)
	})
	if err != nil {
		return problem.Solution{}, err
	}
	return problem.Solution{Routes: [][]int32{slices.Insert(p.route(p.all), 0, 0)}}, nil
}

// bestSubset returns the shortest route through the set that cost rates lowest.
func bestSubset(ctx context.Context, in *problem.Instance, cost func(s, skipped set, length float64) float64) (problem.Solution, error) {
	p, err := newPaths(ctx, in.Size(), in.Dist)
	if err != nil {
		return problem.Solution{}, err
	}
	best, least := set(0), math.Inf(1)
	for s := range p.all + 1 {
		if c := cost(s, p.all&^s, p.through(0, s)); c < least {
			best, least = s, c
		}
	}
	if best == 0 {
		return problem.Solution{Routes: [][]int32{}}, nil
	}
	return problem.Solution{Routes: [][]int32{p.route(best)}}, nil
}

// mostPrize solves the OP.
func mostPrize(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	return bestSubset(ctx, in, func(s, _ set, length float64) float64 {
		if !problem.Fits(length, in.MaxLength) {
			return math.Inf(1)
		}
		return -s.sum(in.Prize)
	})
}

// leastLoss solves the PCTSP.
func leastLoss(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	return bestSubset(ctx, in, func(s, skipped set, length float64) float64 {
		if skipped != 0 && !problem.Fits(in.MinPrize, in.Prize[0]+s.sum(in.Prize)) {
			return math.Inf(1)
		}
		return length + skipped.sum(in.Penalty)
	})
}

// partition solves the CVRP. A set's first customer is on one route, and the
// others form a smaller set: 3ⁿ/6 steps in all, as only the set of all
// customers needs the very first.
func partition(ctx context.Context, in *problem.Instance) (problem.Solution, error) {
	p, err := newPaths(ctx, in.Size(), in.Dist)
	if err != nil {
		return problem.Solution{}, err
	}
	one, many := make([]float64, p.all+1), make([]float64, p.all+1) // by one route, and by any number
	for s := range p.all + 1 {
		if one[s] = math.Inf(1); problem.Fits(s.sum(in.Demand), in.Capacity) {
			one[s] = p.through(0, s)
		}
	}
	for s := set(2); s < p.all; s += 2 {
		if ctx.Err() != nil {
			return problem.Solution{}, ctx.Err()
		}
		_, many[s] = firstRoute(s, one, many)
	}
	solution := problem.Solution{Routes: [][]int32{}}
	for s := p.all; s != 0; {
		route, _ := firstRoute(s, one, many)
		solution.Routes, s = append(solution.Routes, p.route(route)), s&^route
	}
	return solution, nil
}

// firstRoute returns the best route for a set's first customer, and the length
// of serving the whole set with it.
func firstRoute(s set, one, many []float64) (route set, length float64) {
	length = math.Inf(1)
	others := s.rest()
	for left := others; ; left = (left - 1) & others {
		if total := one[s&^left] + many[left]; total < length {
			route, length = s&^left, total
		}
		if left == 0 {
			return route, length
		}
	}
}
