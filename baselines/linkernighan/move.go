package linkernighan

import (
	"context"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/baselines/internal/queue"
)

// maxDepth is the number of 3-opt moves in a chain.
const maxDepth = 15

// search is a tour under improvement. As in Lin and Kernighan's paper, a move
// removes the edges (t1,t2), (t3,t4), (t5,t6) and adds (t2,t3), (t4,t5), (t6,t1).
type search struct {
	tour
	costs
	fixed   fixed.Edges
	active  *queue.Pending // nodes from which a chain may gain
	journal []flip         // what has changed since the tour was last settled
	// settled holds each node's neighbours in that tour. No chain starts by
	// removing one of its edges.
	settled [][2]int32
	added   []addition // by node
	chain   int64      // counts the chains begun
}

// flip replaces the edges a→b and c→d by a→c and b→d.
type flip struct{ a, b, c, d int32 }

// addition is an edge that a chain has added, and must not remove.
type addition struct {
	chain int64
	to    int32
}

// shape is the order in which a move's nodes lie on the tour.
type shape int8

const (
	noMove     shape = iota
	oneFlip          // t1 t2 … t4 t3, closed by the edge (t4,t1)
	twoFlips         // the same, and then a second flip from t4
	bothTurned       // t1 t2 … t6 t5 … t3 t4
	orMove           // t1 t2 … t5 t6 … t3 t4: two segments change places
)

type move struct {
	shape          shape
	t3, t4, t5, t6 int32
	// gain is what the removed edges cost more than the added ones. It counts
	// the closing edge only if closed is set.
	gain   int64
	closed bool
}

func (s *search) perform(f flip) {
	if s.next(f.a) == f.b {
		s.reverse(f.b, f.c)
	} else {
		s.reverse(f.c, f.b)
	}
}

func (s *search) flip(a, b, c, d int32) {
	s.journal = append(s.journal, flip{a, b, c, d})
	s.perform(flip{a, b, c, d})
}

// undo takes back the flips after the first few of the journal.
func (s *search) undo(keep int) {
	for i := len(s.journal) - 1; i >= keep; i-- {
		f := s.journal[i]
		s.perform(flip{f.a, f.c, f.b, f.d})
	}
	s.journal = s.journal[:keep]
}

// activate queues the nodes of the flips after the first few of the journal.
func (s *search) activate(skip int) {
	for _, f := range s.journal[skip:] {
		s.active.Push(f.a)
		s.active.Push(f.b)
		s.active.Push(f.c)
		s.active.Push(f.d)
	}
}

// descend runs chains from the active nodes until there are none, and returns
// what they gained.
func (s *search) descend(ctx context.Context) (total int64) {
	for s.active.Len() > 0 && ctx.Err() == nil {
		t1 := s.active.Pop()
		before, after := s.around(t1)
		for _, t2 := range [2]int32{after, before} {
			if t2 == s.settled[t1][0] || t2 == s.settled[t1][1] || s.fixed.Has(t1, t2) {
				continue
			}
			if gain := s.runChain(t1, t2); gain > 0 {
				total += gain
				break
			}
		}
	}
	return total
}

// runChain removes the edge (t1,t2) and makes the most promising move, again
// and again, until one closes a shorter tour. If none does, it undoes them.
func (s *search) runChain(t1, t2 int32) int64 {
	start, gain := len(s.journal), s.cost(t1, t2)
	s.chain++
	for depth := 1; ; depth++ {
		m := s.bestMove(t1, t2, gain)
		if m.closed {
			s.apply(t1, t2, m)
			s.activate(start)
			return m.gain
		}
		if m.shape == noMove || depth == maxDepth {
			s.undo(start)
			return 0
		}
		s.apply(t1, t2, m)
		s.added[t2], s.added[m.t4] = addition{s.chain, m.t3}, addition{s.chain, m.t5}
		t2, gain = m.t6, m.gain
	}
}

func (s *search) apply(t1, t2 int32, m move) {
	switch m.shape {
	case oneFlip:
		s.flip(t1, t2, m.t4, m.t3)
	case twoFlips:
		s.flip(t1, t2, m.t4, m.t3)
		s.flip(t1, m.t4, m.t6, m.t5)
	case bothTurned:
		s.flip(t1, t2, m.t6, m.t5)
		s.flip(t2, m.t5, m.t3, m.t4)
	case orMove:
		s.flip(t1, t2, m.t3, m.t4)
		s.flip(t1, m.t3, m.t6, m.t5)
		s.flip(m.t3, m.t5, t2, m.t4)
	}
}

// view reads the tour in the direction from t1 to t2.
type view struct {
	*search
	t1, t2 int32
	sign   int64
	origin int64 // t2's key
}

func (v *view) around(node int32) (before, after int32) {
	if before, after = v.search.around(node); v.sign < 0 {
		return after, before
	}
	return before, after
}

// rank rises along the tour from t2 to t1.
func (v *view) rank(node int32) uint64 { return uint64(v.sign * (v.key(node) - v.origin)) }

// bestMove returns the first move that closes a shorter tour, or else the one
// that gains most before it closes. Every partial sum of gains is positive.
func (s *search) bestMove(t1, t2 int32, gain int64) (best move) {
	v := view{s, t1, t2, 1, s.key(t2)}
	before, beyond := s.around(t2)
	if before != t1 {
		v.sign, beyond = -1, before
	}
	for _, y := range s.candidates[t2] {
		t3, g1 := y.to, gain-y.cost
		if g1 <= 0 {
			break
		}
		if t3 == t1 || t3 == beyond {
			continue
		}
		back, ahead := v.around(t3)
		if s.removable(t3, back) {
			g2 := g1 + s.cost(t3, back)
			if closed := g2 - s.cost(back, t1); closed > 0 {
				return move{shape: oneFlip, t3: t3, t4: back, gain: closed, closed: true}
			}
			if v.extend(&best, t3, back, g2, true); best.closed {
				break
			}
		}
		if s.removable(t3, ahead) {
			if v.extend(&best, t3, ahead, g1+s.cost(t3, ahead), false); best.closed {
				break
			}
		}
	}
	return best
}

// extend tries each t5 and t6. Unless t4 comes before t3, the first exchange
// has cut off a cycle from t2 to t3, which the second must open.
func (v *view) extend(best *move, t3, t4 int32, g2 int64, t4First bool) {
	limit := v.rank(t3)
	for _, y := range v.candidates[t4] {
		t5, g3 := y.to, g2-y.cost
		if g3 <= 0 {
			return
		}
		inside := v.rank(t5) < limit
		if t5 == t3 || t5 == v.t1 || !inside && !t4First {
			continue
		}
		back, ahead := v.around(t5)
		if back == t4 || ahead == t4 {
			continue
		}
		m := move{shape: twoFlips, t3: t3, t4: t4, t5: t5, t6: back}
		if inside {
			m.t6 = ahead
		}
		if !t4First {
			m.shape = orMove
		}
		if v.offer(best, &m, g3); best.closed {
			return
		}
		if !t4First && t5 != v.t2 {
			m.shape, m.t6 = bothTurned, back
			if v.offer(best, &m, g3); best.closed {
				return
			}
		}
	}
}

func (v *view) offer(best, m *move, g3 int64) {
	if v.fixed.Has(m.t5, m.t6) {
		return
	}
	m.gain = g3 + v.cost(m.t5, m.t6)
	if closed := m.gain - v.cost(m.t6, v.t1); closed > 0 {
		*best = *m
		best.gain, best.closed = closed, true
	} else if m.gain > best.gain && v.removable(m.t5, m.t6) && v.canGoOn(m) {
		*best = *m
	}
}

// canGoOn reports whether a move gains enough to add an edge at t6.
func (s *search) canGoOn(m *move) bool {
	list := s.candidates[m.t6]
	return len(list) > 0 && list[0].cost < m.gain
}

func (s *search) removable(a, b int32) bool {
	return !s.fixed.Has(a, b) && !s.sure.Has(a, b) && s.added[a] != addition{s.chain, b} && s.added[b] != addition{s.chain, a}
}
