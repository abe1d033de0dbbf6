package improve

import (
	"context"
	"math"
	"slices"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/baselines/internal/queue"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// rounding is the share of the lengths summed that a move must gain, so that no
// two moves undo each other for ever.
const rounding = 1e-12

// A move cuts the edges that leave some places, given in the order of the
// cycle. Segment i runs from cut i to the next cut. A pattern joins the
// segments again.
type pattern []piece

type piece struct {
	segment  int
	reversed bool
}

// mirror is the same cycle walked the other way.
func (p pattern) mirror() pattern {
	m := make(pattern, len(p))
	for i, piece := range p {
		piece.reversed = !piece.reversed
		m[len(p)-1-i] = piece
	}
	return m
}

// cycle is a closed route under search. Its nodes are those of its index.
type cycle struct {
	index *neighbors.Index
	order []int32
	place []int
	// skew[p] is what walking from place p back to place 0 costs more than the
	// way there. It is nil on symmetric distances.
	skew      []float64
	skewTotal float64 // the sum of its steps' magnitudes
	fixed     fixed.Edges
	// allow, if set, is asked about each shorter order. Its yes makes the move.
	allow func(order []int32) bool
	// timetable spares it most of the questions, where there are time windows.
	timetable timetable
	// thorough is set once the quick searches have come to an end.
	thorough bool
	pending  *queue.Pending
	scratch  []int32
}

func newCycle(in *problem.Instance, nodes, order []int32, symmetric bool) *cycle {
	n := len(order)
	c := &cycle{index: neighbors.New(in, nodes), order: order, place: make([]int, n), pending: queue.NewPending(n)}
	if !symmetric {
		c.skew = make([]float64, n+1)
	}
	c.measure()
	return c
}

func (c *cycle) measure() {
	c.skewTotal = 0
	for p, v := range c.order {
		if c.place[v] = p; c.skew != nil {
			step := c.index.Dist(c.at(p+1), v) - c.length(p)
			c.skew[p+1], c.skewTotal = c.skew[p]+step, c.skewTotal+math.Abs(step)
		}
	}
}

// wrap brings a place that is less than one turn out back onto the cycle.
func (c *cycle) wrap(p int) int {
	switch n := len(c.order); {
	case p < 0:
		return p + n
	case p >= n:
		return p - n
	}
	return p
}

func (c *cycle) at(p int) int32 { return c.order[c.wrap(p)] }

// length is that of the edge that leaves place p.
func (c *cycle) length(p int) float64 { return c.index.Dist(c.at(p), c.at(p+1)) }

// directed reports whether the cycle may differ from its mirror.
func (c *cycle) directed() bool { return c.skew != nil || c.allow != nil }

// descend makes moves until a pass over every node finds none. On asymmetric
// distances that pass must be a thorough one.
func (c *cycle) descend(ctx context.Context, moves Neighborhood) {
	for len(c.order) > 2 && ctx.Err() == nil {
		improved := c.pass(ctx, moves)
		if !improved && (c.thorough || c.skew == nil) {
			return
		}
		c.thorough = !improved
	}
}

// pass looks for a move from every node, and again from those whose edges change.
func (c *cycle) pass(ctx context.Context, moves Neighborhood) (improved bool) {
	for _, v := range c.order {
		c.pending.Push(v)
	}
	for c.pending.Len() > 0 && ctx.Err() == nil {
		if moves.improve(ctx, c, c.pending.Pop()) {
			improved, c.thorough = true, false
		}
	}
	return improved
}

// try makes the first of the patterns that shortens the cycle and is allowed.
func (c *cycle) try(patterns []pattern, cuts ...int) bool {
	var ends [4][2]int32 // each segment's first and last node
	var turned [4]float64
	removed := 0.0
	for i, cut := range cuts {
		first, last := c.segment(cuts, i)
		ends[i], removed = [2]int32{c.order[first], c.order[last]}, removed+c.length(cut)
		if c.skew != nil {
			if turned[i] = c.skew[last] - c.skew[first]; last < first {
				turned[i] += c.skew[len(c.order)]
			}
		}
	}
	for _, p := range patterns {
		added := 0.0
		for _, piece := range p {
			if piece.reversed {
				added += turned[piece.segment]
			}
		}
		_, from := p[len(p)-1].ends(&ends)
		for i := 0; i < len(p) && added < removed; i++ { // no distance is negative
			first, last := p[i].ends(&ends)
			added, from = added+c.index.Dist(from, first), last
		}
		if removed-added > rounding*(removed+c.skewTotal) && c.keepsFixed(p, &ends) && c.apply(p, cuts) {
			for _, segment := range ends[:len(cuts)] {
				c.pending.Push(segment[0])
				c.pending.Push(segment[1])
			}
			return true
		}
	}
	return false
}

// segment gives the places at which segment i starts and ends.
func (c *cycle) segment(cuts []int, i int) (first, last int) {
	if i+1 == len(cuts) {
		return c.wrap(cuts[i] + 1), cuts[0]
	}
	return c.wrap(cuts[i] + 1), cuts[i+1]
}

func (p piece) ends(ends *[4][2]int32) (first, last int32) {
	if p.reversed {
		return ends[p.segment][1], ends[p.segment][0]
	}
	return ends[p.segment][0], ends[p.segment][1]
}

// keepsFixed reports whether a pattern joins as many fixed edges as were cut.
func (c *cycle) keepsFixed(p pattern, ends *[4][2]int32) bool {
	lost := 0
	for i, piece := range p {
		next := (i + 1) % len(p)
		if c.fixed.Has(ends[i][1], ends[next][0]) {
			lost++
		}
		_, from := piece.ends(ends)
		if to, _ := p[next].ends(ends); c.fixed.Has(from, to) {
			lost--
		}
	}
	return lost == 0
}

func (c *cycle) apply(p pattern, cuts []int) bool {
	if !c.directed() {
		c.applyInPlace(p, cuts)
		return true
	}
	order := c.join(p, cuts)
	if c.allow != nil && (!c.timetable.admits(order) || !c.allow(order)) {
		return false
	}
	copy(c.order, order)
	c.measure()
	return true
}

// applyInPlace leaves the longest segment where it is, and writes the others.
func (c *cycle) applyInPlace(p pattern, cuts []int) {
	size := func(p piece) int {
		first, last := c.segment(cuts, p.segment)
		return c.wrap(last - first)
	}
	kept := slices.MaxFunc(p, func(a, b piece) int { return size(a) - size(b) })
	if kept.reversed {
		p, kept.reversed = p.mirror(), false
	}
	i := slices.Index(p, kept)
	_, place := c.segment(cuts, kept.segment)
	for _, v := range c.join(slices.Concat(p[i+1:], p[:i]), cuts) {
		place = c.wrap(place + 1)
		c.order[place], c.place[v] = v, place
	}
}

// join lists the nodes of the pieces, in a buffer that the next call reuses.
func (c *cycle) join(pieces pattern, cuts []int) []int32 {
	nodes := c.scratch[:0]
	for _, piece := range pieces {
		first, last := c.segment(cuts, piece.segment)
		start := len(nodes)
		if last < first {
			nodes, first = append(nodes, c.order[first:]...), 0
		}
		if nodes = append(nodes, c.order[first:last+1]...); piece.reversed {
			slices.Reverse(nodes[start:])
		}
	}
	c.scratch = nodes
	return nodes
}
