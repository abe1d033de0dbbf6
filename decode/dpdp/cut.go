package dpdp

import (
	"math"
	"math/bits"
)

// binBits is the most bits of a score that one pass of a selection settles.
const binBits = 10

// span is the lowest and the highest score of the states.
func (x *expansion) span() (low, high int32) {
	low, high = math.MaxInt32, noFloor
	for _, a := range x.arrivals {
		low, high = min(low, a.low), max(high, a.high)
	}
	return low, high
}

// nth returns the score of a rank, where the highest has rank 1. Each pass counts
// the scores that are still in question into bins, and goes on with one bin.
func (x *expansion) nth(rank int) int32 {
	low, high := x.span()
	width := min(bits.Len(uint(rank))+2, binBits)
	for low < high {
		span := uint32(high - low)
		shift := max(bits.Len32(span)-width, 0)
		bin := span >> shift
		x.count(low, span, uint(shift))
		for ; ; bin-- {
			members := 0
			for i := range x.team.Size() {
				members += int(x.workers[i].bins[bin])
			}
			if members >= rank {
				break
			}
			rank -= members
		}
		low, high = low+int32(bin<<shift), low+int32(min((uint64(bin)+1)<<shift-1, uint64(span)))
	}
	return low
}

func (x *expansion) count(low int32, span uint32, shift uint) {
	for i := range x.team.Size() {
		clear(x.workers[i].bins[:span>>shift+1])
	}
	x.team.For(len(x.arrivals), func(worker, i int) {
		bins, low, span, shift := &x.workers[worker].bins, low, span, shift&31
		for _, score := range x.arrivals[i].scores {
			if offset := uint32(score - low); offset <= span {
				bins[offset>>shift%(1<<binBits)]++
			}
		}
	})
}

// choose finds the cut that the best of the states make, up to a width, and
// counts them at each node. Of those that tie for the last places, it lowers the
// scores of the surplus.
func (x *expansion) choose(states, width int) (cut int32) {
	if states <= width {
		for _, a := range x.arrivals {
			a.chosen = len(a.states)
		}
		return noFloor
	}
	cut = x.nth(width)
	x.team.For(len(x.arrivals), func(_, i int) { x.arrivals[i].tally(cut) })
	places := width
	for _, a := range x.arrivals {
		places -= a.chosen - a.tied
	}
	for _, a := range x.arrivals {
		surplus := max(a.tied-places, 0)
		places, a.chosen = places-a.tied+surplus, a.chosen-surplus
		for i := 0; surplus > 0; i++ {
			if a.scores[i] == cut {
				a.scores[i], surplus = cut-1, surplus-1
			}
		}
	}
	return cut
}

func (a *arrival) tally(cut int32) {
	chosen, tied := 0, 0
	for _, score := range a.scores {
		if score >= cut {
			chosen++
		}
		if score == cut {
			tied++
		}
	}
	a.chosen, a.tied = chosen, tied
}
