package improve

import (
	"context"
	"slices"

	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

// Routes shortens each route of a solution to any routing problem, by moves
// within that route, until none is left or ctx ends. The result passes the
// problem's checker at no higher cost, or is the start. A route that lacks node 0
// is taken to start and end there.
func Routes(ctx context.Context, p problem.Problem, in *problem.Instance, start problem.Solution, moves Neighborhood) problem.Solution {
	cost, violation := p.Check(in, start)
	accept := func(s problem.Solution) bool {
		next, err := p.Check(in, s)
		if err != nil || violation == nil && !problem.Fits(next, cost) {
			return false
		}
		cost, violation = next, nil
		return true
	}
	// Most problems allow any order, which spares a check of all routes at each move.
	if in.Windows == nil {
		if free := shorten(ctx, in, start, moves, nil); accept(free) {
			return free
		}
	}
	return shorten(ctx, in, start, moves, accept)
}

// shorten makes the moves that lead to solutions which are accepted, or all if
// accept is nil.
func shorten(ctx context.Context, in *problem.Instance, start problem.Solution, moves Neighborhood, accept func(problem.Solution) bool) problem.Solution {
	s, symmetric := start.Clone(), in.Symmetric()
	for r, stops := range start.Routes {
		nodes, depots := stops, 0
		if !slices.Contains(stops, 0) {
			nodes, depots = slices.Concat([]int32{0}, stops), 1
		}
		write := func(order []int32) {
			for i, place := range ring.From(order, 0)[depots:] {
				s.Routes[r][i] = nodes[place]
				if s.Amounts != nil {
					s.Amounts[r][i] = start.Amounts[r][int(place)-depots]
				}
			}
		}
		order := make([]int32, len(nodes))
		for i := range order {
			order[i] = int32(i)
		}
		c := newCycle(in, nodes, order, symmetric)
		if accept != nil {
			c.allow = func(order []int32) bool {
				write(order)
				return accept(s)
			}
		}
		if in.Windows != nil && depots == 1 {
			c.timetable = newTimetable(in.Windows, nodes)
		}
		c.descend(ctx, moves)
		write(c.order)
	}
	return s
}
