package ruin

import (
	"slices"

	"github.com/wend/wend/problem"
)

// deliveries are the rules of the CVRP. No insertion overloads a vehicle.
type deliveries struct{ capacity float64 }

func (deliveries) score(p *plan) score { return score{cost: p.all().length} }

func (d deliveries) recreate(s *search) {
	for _, visit := range s.pending {
		best := s.alone(visit.node)
		for _, r := range s.routesFor(visit.node) {
			if route := &s.routes[r]; problem.Fits(route.load+visit.amount, d.capacity) && route.customers() > 0 {
				best = s.cheapest(r, visit.node, best)
			}
		}
		s.put(s.open(best), visit)
	}
}

// unopened stands for a route that is not in use yet.
const unopened = -2

// alone is the place of a customer in a route of its own.
func (s *search) alone(node int32) place {
	return place{route: unopened, cost: s.between(0, node) + s.between(node, 0)}
}

// open finds an empty route for a place that needs one.
func (s *search) open(at place) place {
	if at.route != unopened {
		return at
	}
	at.route = int32(slices.IndexFunc(s.routes, func(r route) bool { return r.customers() == 0 }))
	if at.route < 0 {
		at.route = s.addRoute(s.stopsAt(nil))
	}
	return at
}
