package improve

import (
	"context"
	"math"
)

// Neighborhood is a kind of move.
type Neighborhood interface {
	// improve makes a move found from node v, if there is one. Every move
	// that gains is found from some node.
	improve(ctx context.Context, c *cycle, v int32) bool
}

// The neighbourhoods.
var (
	// TwoOpt replaces two edges by two others (Croes 1958).
	TwoOpt Neighborhood = twoOpt{}
	// ThreeOpt replaces up to three edges (Lin 1965).
	ThreeOpt Neighborhood = threeOpt{}
	// OrOpt moves one, two or three successive nodes elsewhere, in either
	// direction (Or 1976).
	OrOpt Neighborhood = orOpt{}
	// Swap exchanges the places of two nodes.
	Swap Neighborhood = swap{}
)

const longestOrSegment = 3

var (
	reversal = withMirrors(pattern{{0, true}, {1, false}})
	// The four ways to join three segments by three new edges. The first two
	// move segment 0 and turn no other.
	threeWays = withMirrors(
		pattern{{0, false}, {2, false}, {1, false}}, pattern{{0, true}, {2, false}, {1, false}},
		pattern{{0, false}, {2, true}, {1, false}}, pattern{{0, false}, {2, false}, {1, true}},
	)
	exchange = []pattern{{{2, false}, {1, false}, {0, false}, {3, false}}}
)

func withMirrors(patterns ...pattern) []pattern {
	for _, p := range patterns {
		patterns = append(patterns, p.mirror())
	}
	return patterns
}

// distinct leaves out the mirrors where they are the same cycles.
func (c *cycle) distinct(patterns []pattern) []pattern {
	if c.directed() {
		return patterns
	}
	return patterns[:len(patterns)/2]
}

// edge is an edge of the cycle as seen from one end.
type edge struct {
	cut   int
	other int32
}

func (c *cycle) edges(v int32) [2]edge {
	p := c.place[v]
	return [2]edge{{p, c.at(p + 1)}, {c.wrap(p - 1), c.at(p - 1)}}
}

// nearer offers try each node within the radius of v, until it returns true.
func (c *cycle) nearer(v int32, radius float64, try func(to int32, distance float64) bool) (made bool) {
	c.index.Within(v, radius, func(to int32, distance float64) float64 {
		if made = !c.timetable.apart(v, to) && try(to, distance); made {
			return math.Inf(-1)
		}
		return radius
	})
	return made
}

// replace offers try each edge of v with each node that is nearer to v than
// that edge's other end. On asymmetric distances, where that says nothing, it
// offers v's outgoing edge with every node.
func (c *cycle) replace(v int32, try func(old edge, to int32, gain float64) bool) bool {
	for _, old := range c.edges(v) {
		length := math.Inf(1)
		if c.skew == nil {
			length = c.length(old.cut)
		}
		made := c.nearer(v, length, func(to int32, d float64) bool { return try(old, to, length-d) })
		if made || c.skew != nil {
			return made
		}
	}
	return false
}

type twoOpt struct{}

func (twoOpt) improve(_ context.Context, c *cycle, v int32) bool {
	return c.replace(v, func(old edge, to int32, _ float64) bool {
		cut := c.place[to]
		if old.cut != c.place[v] {
			cut = c.wrap(cut - 1)
		}
		return c.try(c.distinct(reversal), old.cut, cut)
	})
}

type threeOpt struct{}

func (threeOpt) improve(ctx context.Context, c *cycle, v int32) bool {
	if TwoOpt.improve(ctx, c, v) {
		return true
	}
	if c.skew != nil {
		return c.exchangeSegments(v) || c.thorough && c.everyThreeCuts(ctx, c.place[v])
	}
	return c.replace(v, func(first edge, to int32, gain float64) bool {
		for _, second := range c.edges(to) {
			if second.cut != first.cut && ctx.Err() == nil && c.cutThird(first, second, gain+c.length(second.cut)) {
				return true
			}
		}
		return false
	})
}

// cutThird completes a move that has cut two edges, added one, and gained so far.
func (c *cycle) cutThird(first, second edge, gain float64) bool {
	return c.nearer(second.other, gain, func(to int32, d float64) bool {
		for _, third := range c.edges(to) {
			i, j, k := first.cut, second.cut, third.cut
			if k == i || k == j || gain-d+c.length(k) <= c.index.Dist(third.other, first.other) {
				continue
			}
			if c.wrap(k-i) < c.wrap(j-i) {
				j, k = k, j
			}
			if c.try(c.distinct(threeWays), i, j, k) {
				return true
			}
		}
		return false
	})
}

// exchangeSegments tries the one move that reverses nothing. Its gains add up
// along arcs as they do along edges, so it finds most moves long before a scan.
func (c *cycle) exchangeSegments(v int32) bool {
	i := c.place[v]
	return c.nearer(v, c.length(i), func(second int32, d float64) bool {
		j := c.wrap(c.place[second] - 1)
		return c.nearer(c.at(j), c.length(i)-d+c.length(j), func(third int32, _ float64) bool {
			k := c.wrap(c.place[third] - 1)
			return c.wrap(k-i) > c.wrap(j-i) && c.try(threeWays[:1], i, j, k)
		})
	})
}

func (c *cycle) everyThreeCuts(ctx context.Context, i int) bool {
	for j := i + 1; j < len(c.order) && ctx.Err() == nil; j++ {
		for k := j + 1; k < len(c.order); k++ {
			if c.try(threeWays, i, j, k) {
				return true
			}
		}
	}
	return false
}

type orOpt struct{}

// improve rests on this: a move that gains either joins the segment to a node
// nearer than the edge which that node loses, or joins it by an edge shorter
// than what taking it out saves.
func (orOpt) improve(_ context.Context, c *cycle, v int32) bool {
	longest := min(longestOrSegment, len(c.order)-2)
	if c.replace(v, func(into edge, end int32, _ float64) bool {
		for size, p := 1, c.place[end]; size <= longest; size++ {
			if c.move(p, size, into.cut) || size > 1 && c.skew == nil && c.move(c.wrap(p-size+1), size, into.cut) {
				return true
			}
		}
		return false
	}) {
		return true
	}
	for size, p := 1, c.place[v]; size <= longest && c.skew == nil; size++ {
		saved := c.length(c.wrap(p-1)) + c.length(c.wrap(p+size-1)) - c.index.Dist(c.at(p-1), c.at(p+size))
		beside := func(to int32, _ float64) bool {
			return c.move(p, size, c.place[to]) || c.move(p, size, c.wrap(c.place[to]-1))
		}
		if c.nearer(v, saved, beside) || size > 1 && c.nearer(c.at(p+size-1), saved, beside) {
			return true
		}
	}
	return false
}

// move tries to put the size nodes from place p into the edge at a cut.
func (c *cycle) move(p, size, cut int) bool {
	before := c.wrap(p - 1)
	return c.wrap(cut-before) > size && c.try(threeWays[:2], before, c.wrap(before+size), cut)
}

type swap struct{}

func (swap) improve(_ context.Context, c *cycle, v int32) bool {
	return c.replace(v, func(old edge, to int32, _ float64) bool {
		i, j := c.place[old.other], c.place[to]
		if c.wrap(i-j) == 1 {
			i, j = j, i
		}
		switch c.wrap(j - i) {
		case 0:
			return false
		case 1:
			return c.try(reversal[:1], c.wrap(i-1), j)
		}
		return c.try(exchange, c.wrap(i-1), i, c.wrap(j-1), j)
	})
}
