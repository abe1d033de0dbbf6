package ruin

import (
	"slices"

	"github.com/wend/wend/problem"
)

// load replaces the routes by those of a solution. A visit's amount is the
// solution's if it has any, and otherwise the variant's.
func (s *search) load(solution problem.Solution) {
	s.routes, s.before, s.routeOf = s.routes[:0], s.before[:0], slices.Repeat([]int32{nowhere}, s.size)
	for r, nodes := range solution.Routes {
		if len(nodes) == 0 {
			continue
		}
		stops := s.stopsAt(nodes)
		if solution.Amounts != nil {
			for i, amount := range solution.Amounts[r] {
				stops[i+1].amount = amount
			}
		}
		if s.large && !s.fleet {
			stops = s.addSections(stops)
		}
		s.addRoute(stops)
	}
	if len(s.routes) == 0 {
		s.addRoute(s.stopsAt(nil))
	}
}

// stopsAt leads from the depot through some nodes and back.
func (s *search) stopsAt(nodes []int32) []stop {
	stops := make([]stop, len(nodes)+2)
	stops[0].amount = s.amounts[0]
	for i, node := range nodes {
		stops[i+1] = stop{node: node, amount: s.amounts[node]}
	}
	return stops
}

// solution lists the routes that are in use, with sections joined.
func (s *search) solution() problem.Solution {
	solution, count := problem.Solution{Routes: [][]int32{}}, s.all().visits
	nodes, amounts := make([]int32, 0, count), make([]float64, 0, count)
	for _, route := range s.routes {
		for _, stop := range route.stops[1:] {
			if stop.node != 0 {
				nodes, amounts = append(nodes, stop.node), append(amounts, stop.amount)
			} else if end := len(nodes); end > 0 {
				solution.Routes, solution.Amounts = append(solution.Routes, nodes[:end:end]), append(solution.Amounts, amounts[:end:end])
				nodes, amounts = nodes[end:], amounts[end:]
			}
		}
	}
	if !s.split {
		solution.Amounts = nil
	}
	return solution
}
