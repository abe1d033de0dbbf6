package ruin

import (
	"slices"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/baselines/linkernighan"
	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

// On a large instance, an iteration's work must not grow with the size. It tries
// only the routes near a customer, and takes the sections of one long route for
// the routes of a fleet.
const (
	// largeRoute is the size above which an instance with one route is large. A
	// fleet's is large when it has no table of distances.
	largeRoute = 500
	// section is the number of legs in a section.
	section = 16
	// sectionSight is how many neighbours' sections a customer tries.
	sectionSight = 16
	// farSections is how many sections a customer far from the route tries, on average.
	farSections = 8
	// reviews is how often a plan is reviewed in as many iterations as it has nodes.
	reviews = 4
)

// addSections cuts a route at new places, and returns its last section.
func (s *search) addSections(stops []stop) []stop {
	for end := s.movable(0) + s.rng.IntN(section); end < len(stops)-1; end = section {
		s.addRoute(slices.Clone(stops[:end+1]))
		stops = stops[end:]
	}
	return stops
}

// review records the plan if it beats the best, and moves the ends of its
// sections. It returns the plan's score.
func (s *search) review() score {
	if s.score(s.plan).beats(s.bestScore) {
		s.record()
	}
	if !s.fleet {
		s.load(s.solution())
	}
	return s.score(s.plan)
}

// annealLarge makes no fresh start. Strings cannot mend the course of a long route
// as a whole, so that is untangled before a short stage and a long one.
func (s *search) annealLarge(b budget.Budget) {
	if s.fleet {
		s.anneal(b)
		return
	}
	for _, share := range []int{4, 1} {
		s.untangle(b)
		s.anneal(b.Share(share))
		if c, ok := s.rules.(collecting); ok {
			c.dropDetours(s)
		}
	}
}

// untangle reorders the best route by Lin and Kernighan's search.
func (s *search) untangle(b budget.Budget) {
	const nodesPerKick = 10
	nodes := slices.Concat([]int32{0}, s.best.Route())
	order := make([]int32, len(nodes))
	for i := range order {
		order[i] = int32(i)
	}
	order = linkernighan.Improve(b.Context(), s.in.Among(nodes), order, linkernighan.Options{Iterations: 1 + len(nodes)/nodesPerKick}, s.rng)
	route := ring.From(order, 0)[1:]
	for i, place := range route {
		route[i] = nodes[place]
	}
	s.load(problem.Solution{Routes: [][]int32{route}})
}
