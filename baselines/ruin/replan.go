package ruin

import (
	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/problem"
)

// mostPlans bounds how often a route is planned again, but for its end.
const mostPlans = 200

// replan drives a route under uncertain prizes. It plans on expected prizes,
// drives to the plan's next customer, learns that one real prize, and plans the
// rest again. The first plan gets a quarter of the budget. On a long route it
// drives to several customers between plans.
func (s *search) replan(b budget.Budget, realPrize []float64) problem.Solution {
	s.amounts[0] = realPrize[0]
	s.extend(s.solution())
	s.restart(b.Share(4))
	stride := 1 + len(s.best.Route())/mostPlans
	for route := s.best.Route(); s.driven < len(route); route = s.best.Route() {
		for _, next := range route[s.driven:min(s.driven+stride, len(route))] {
			s.amounts[next], s.driven = realPrize[next], s.driven+1
		}
		s.extend(s.best)
		s.anneal(b.Share((len(route)-s.driven)/stride + 2))
	}
	return s.best
}

// extend loads a route, and adds to it until it is expected to meet the quota.
func (s *search) extend(route problem.Solution) {
	s.load(route)
	for s.score(s.plan).excess > 0 {
		s.pending = s.pending[:0]
		s.invite(s.near[s.anyCustomer()])
		s.recreate(s)
		s.keep()
	}
	s.record()
}
