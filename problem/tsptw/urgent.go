package tsptw

import (
	"math/bits"
	"slices"

	"github.com/wend/wend/problem"
)

const (
	// lookahead is how many of the earliest deadlines the rules keep within reach.
	lookahead = 12
	// patience bounds the dead ends in the search for one move. A move whose
	// search gives up is allowed, so no feasible route is ruled out.
	patience = 2000
)

// urgent is the few nodes whose windows close first. A set of them is a bit mask.
type urgent struct {
	windows   []problem.Window
	soonest   *soonest
	count     int
	nodes     [lookahead]int32
	deadlines [lookahead]float64 // in increasing order, with the tolerance
	deadEnds  int
}

func (u *urgent) find(left []int32) {
	for _, node := range left {
		closes := u.windows[node].Close
		if u.count == lookahead && closes >= u.deadlines[lookahead-1] {
			continue
		}
		u.count = min(u.count+1, lookahead)
		i := u.count - 1
		for ; i > 0 && u.deadlines[i-1] > closes; i-- {
			u.nodes[i], u.deadlines[i] = u.nodes[i-1], u.deadlines[i-1]
		}
		u.nodes[i], u.deadlines[i] = node, closes
	}
	for i, closes := range u.deadlines {
		u.deadlines[i] = problem.Ceiling(closes)
	}
}

// allows reports whether a visit that starts then leaves time for all urgent nodes.
func (u *urgent) allows(node int32, start float64) bool {
	set := uint(1)<<u.count - 1
	if i := slices.Index(u.nodes[:u.count], node); i >= 0 {
		set &^= 1 << i
	}
	u.deadEnds = 0
	return start <= u.deadlines[0] && u.serves(set, node, start)
}

// serves searches for an order in which a set is on time, from a node and a
// clock. It tries the earliest deadline first, which nearly always does.
func (u *urgent) serves(set uint, from int32, clock float64) bool {
	if set == 0 || u.deadEnds > patience {
		return true
	}
	first := bits.TrailingZeros(set)
	for rest := set; rest != 0; rest &= rest - 1 {
		i := bits.TrailingZeros(rest)
		start := u.start(i, from, clock)
		if start <= u.deadlines[first] && u.serves(set&^(1<<i), u.nodes[i], start) {
			return true
		}
		if i == first && (start > u.deadlines[first] || u.misses(set, from, clock)) {
			break
		}
	}
	u.deadEnds++
	return false
}

// misses reports whether some node of a set is out of reach even if it comes next.
func (u *urgent) misses(set uint, from int32, clock float64) bool {
	for ; set != 0; set &= set - 1 {
		if i := bits.TrailingZeros(set); u.start(i, from, clock) > u.deadlines[i] {
			return true
		}
	}
	return false
}

func (u *urgent) start(i int, from int32, clock float64) float64 {
	return max(clock+u.soonest.travel(from, u.nodes[i]), u.windows[u.nodes[i]].Open)
}
