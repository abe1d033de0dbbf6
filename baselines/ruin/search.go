package ruin

import (
	"cmp"
	"math"
	"math/rand/v2"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/problem"
)

// rules are what differs between problems in the search.
type rules interface {
	// recreate inserts the pending customers, or some of them.
	recreate(*search)
	// score rates a plan.
	score(*plan) score
}

// score is a plan's cost, and by how much it breaks the constraints.
type score struct{ cost, excess float64 }

func (a score) compare(b score) int {
	return cmp.Or(cmp.Compare(a.excess, b.excess), cmp.Compare(a.cost, b.cost))
}

func (a score) beats(b score) bool { return a.compare(b) < 0 }

// over is by how much an amount passes a limit, and 0 if it fits.
func over(amount, limit float64) float64 {
	if problem.Fits(amount, limit) {
		return 0
	}
	return amount - limit
}

// search is one run of simulated annealing.
type search struct {
	*plan
	variant
	near [][]int32 // each customer, and then the customers nearest to it
	rng  *rand.Rand
	// price is what one unit of excess costs at present.
	price float64

	pending    []stop // the visits to insert
	tried      []int32
	untilBlink int

	best      problem.Solution
	bestScore score
}

const (
	// hot and cold are the first and last temperature, in steps.
	hot, cold = 1.5, 0.03
	// ample is the number of iterations for each node that can repair what the
	// hottest start does. A shorter search starts cooler.
	ample = 1000
	// round is the number of iterations at one temperature and price.
	round = 32
	// After a round the price of excess rises by this factor if the plan has any,
	// and otherwise falls by it, within priceRange times the first price.
	priceChange, priceRange = 1.01, 1e4
)

// begin loads a solution. If that is empty and must not be, it inserts the customers.
func (s *search) begin(start problem.Solution) {
	s.load(start)
	s.price = s.firstPrice
	if len(start.Routes) > 0 || s.optional && s.score(s.plan).excess == 0 {
		return
	}
	s.pending = s.pending[:0]
	for node := int32(1); int(node) < s.size; node++ {
		s.pending = append(s.pending, stop{node: node, amount: s.amounts[node]})
	}
	s.sortPending()
	s.recreate(s)
	s.keep()
}

// restart anneals from the plan, and then from fresh ones, until the budget is spent.
func (s *search) restart(b budget.Budget) {
	if s.record(); s.large {
		s.annealLarge(b)
		return
	}
	for {
		s.anneal(b.Take(int64(s.patience * float64(s.size) * float64(s.size))))
		if b.Spent(0) == 1 || s.size == 1 {
			return
		}
		s.begin(problem.Solution{})
	}
}

// record makes the plan the best so far.
func (s *search) record() { s.best, s.bestScore = s.solution(), s.score(s.plan) }

// anneal ruins and recreates until the budget is spent, and records each plan
// that beats the best.
func (s *search) anneal(b budget.Budget) {
	current, reviewed := s.score(s.plan), 0
	for done := 0; s.size > 1; done += round {
		spent := b.Spent(done)
		if s.large && (spent == 1 || done-reviewed > s.size/reviews) {
			current, reviewed = s.review(), done
		}
		if spent == 1 {
			return
		}
		temperature := s.temperature(done, spent)
		for range round {
			current = s.iterate(current, temperature)
		}
		if current.excess > 0 {
			s.price = min(s.price*priceChange, s.firstPrice*priceRange)
		} else {
			s.price = max(s.price/priceChange, s.firstPrice/priceRange)
		}
	}
}

// temperature falls geometrically. Under a limit of time, the pace so far tells
// how many iterations there will be.
func (s *search) temperature(done int, spent float64) float64 {
	if done == 0 {
		return s.step * cold
	}
	each := float64(done) / spent / float64(s.size)
	first := max(cold, hot*min(1, math.Sqrt(each/ample)))
	return s.step * first * math.Pow(cold/first, spent)
}

// iterate tries one change, and returns the score of the plan that it keeps.
func (s *search) iterate(current score, temperature float64) score {
	s.ruin()
	s.sortPending()
	s.recreate(s)
	next := s.score(s.plan)
	rise := next.cost - current.cost + s.price*(next.excess-current.excess)
	record := !s.large && next.beats(s.bestScore)
	if !record && rise > temperature*s.rng.ExpFloat64() {
		s.rollBack()
		return current
	}
	s.keep()
	if record && s.score(s.plan).beats(s.bestScore) {
		s.record()
	}
	return next
}
