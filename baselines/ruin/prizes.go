package ruin

import (
	"cmp"

	"github.com/wend/wend/problem"
)

// orienteering are the rules of the OP. The load is the prize.
type orienteering struct{ limit float64 }

func (o orienteering) score(p *plan) score {
	total := p.all()
	return score{cost: -total.load, excess: over(total.length, o.limit)}
}

// recreate inserts each customer that still fits. On a large instance it now and
// then looks along the whole route, or no further cluster could be entered.
func (o orienteering) recreate(s *search) {
	length, find := s.all().length, s.nearby
	if s.large && s.rng.IntN(len(s.routes)) < farSections {
		find = s.anywhere
	}
	for _, visit := range s.pending {
		if at := find(visit.node); problem.Fits(length+at.cost, o.limit) {
			s.put(at, visit)
			length += at.cost
		}
	}
}

// collecting are the rules of the PCTSP. The load is the prize.
type collecting struct {
	quota     float64
	penalties float64 // of all nodes
}

func (c collecting) score(p *plan) score {
	total := p.all()
	return score{cost: total.length + c.penalties - total.spared, excess: c.shortfall(p, total)}
}

// shortfall is the prize that is missing. Visiting everyone meets any quota.
func (c collecting) shortfall(p *plan, total sums) float64 {
	if total.visits == p.size {
		return 0
	}
	return over(c.quota, total.load)
}

// recreate first inserts the customers that are worth their detour, and then
// others until the quota is met. A customer is worth its penalty, its prize at a
// random rate while the quota is short, and a random allowance. That is now and
// then large, so that a far cluster can be entered and pay for the trip together.
func (c collecting) recreate(s *search) {
	total := s.all()
	put := func(at place, visit stop) {
		s.put(at, visit)
		total.load, total.visits = total.load+visit.amount, total.visits+1
	}
	allowance := s.step / 20 * (1/(1-s.rng.Float64()) - 1)
	rate := 2 * s.rng.Float64() * total.length / cmp.Or(max(c.quota, total.load), 1)
	left := s.pending[:0]
	for _, visit := range s.pending {
		worth := s.penalty[visit.node] + allowance
		if c.shortfall(s.plan, total) > 0 {
			worth += rate * visit.amount
		}
		if at := s.nearby(visit.node); at.cost < worth {
			put(at, visit)
		} else {
			left = append(left, visit)
		}
	}
	for _, visit := range left {
		if c.shortfall(s.plan, total) == 0 {
			return
		}
		put(s.anywhere(visit.node), visit)
	}
}
