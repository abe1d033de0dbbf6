package ruin

import (
	"slices"

	"github.com/wend/wend/problem"
)

// deliveries are the rules of the CVRP. No insertion overloads a vehicle.
type deliveries struct{ capacity float64 }

func (deliveries) score(p *plan) score {
	var total score
	for i := range p.routes {
		total.cost += p.routes[i].length
	}
	return total
}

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

// routesFor lists the routes to try for a customer, until the next call. That is
// all of them, or on a large instance those that serve its neighbours.
func (s *search) routesFor(node int32) []int32 {
	if s.size <= maxTable {
		for len(s.tried) < len(s.routes) {
			s.tried = append(s.tried, int32(len(s.tried)))
		}
		return s.tried
	}
	s.tried = s.tried[:0]
	for _, near := range s.near[node] {
		if r := s.routeOf[near]; r != nowhere && !slices.Contains(s.tried, r) {
			s.tried = append(s.tried, r)
		}
	}
	return s.tried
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
		at.route = s.addRoute()
	}
	return at
}
