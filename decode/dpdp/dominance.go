package dpdp

import (
	"math"
	"math/bits"
	"slices"
)

// sieve drops dominated states. A state that dominates another has every future
// that the other had, so it takes the better of their scores.
//
// States at one node are rivals if their keys are equal. Should two sets share a
// key, which has a chance of 2⁻⁶⁴, the search only loses a state.
type sieve struct {
	slots []int32 // an open hash table of places in the states, from 1
	next  []int32 // the place of the next state of the same front, or 0
}

// reset empties the table, and returns the shift that turns a key into a slot.
func (v *sieve) reset(states int) (shift uint) {
	width := bits.Len(uint(states)) + 3
	v.slots = resized(v.slots, 1<<width)
	clear(v.slots)
	return uint(64 - width)
}

// cheapest keeps the cheapest of each set of rivals, in place.
func (v *sieve) cheapest(states []state) []state {
	shift, kept := v.reset(len(states)), 0
	for i := range states {
		s := &states[i]
		slot := find(v.slots, states, s.key, shift)
		if *slot == 0 {
			states[kept] = *s
			kept++
			*slot = int32(kept)
			continue
		}
		rival := &states[*slot-1]
		least, parent, challenger := math.Float64bits(rival.cost), rival.parent, s.parent
		// Costs compare as their bits do, and then the choice needs no branch.
		if cost := math.Float64bits(s.cost); cost < least {
			least, parent = cost, challenger
		}
		rival.cost, rival.parent, rival.score = math.Float64frombits(least), parent, max(rival.score, s.score)
	}
	return states[:kept]
}

// find returns the slot that holds a key, or else the empty one that would.
func find(slots []int32, states []state, key uint64, shift uint) *int32 {
	i := int(key >> (shift % 64))
	for slots[i] != 0 && states[slots[i]-1].key != key {
		i = (i + 1) & (len(slots) - 1)
	}
	return &slots[i]
}

// fronts keeps each set of rivals' Pareto front of cost and resource, in place.
func (v *sieve) fronts(states []state) []state {
	shift := v.reset(len(states))
	v.next = resized(v.next, len(states))
	for i := range states {
		v.join(find(v.slots, states, states[i].key, shift), states, i)
	}
	return slices.DeleteFunc(states, func(s state) bool { return s.parent == dominated })
}

// dominated stands in for the parent of a state that is to be dropped.
const dominated = -1

// join adds a state to the front that starts at link, unless a member dominates it.
func (v *sieve) join(link *int32, states []state, i int) {
	s := &states[i]
	for *link != 0 {
		rival, onward := &states[*link-1], &v.next[*link-1]
		switch {
		case rival.cost <= s.cost && rival.used <= s.used:
			rival.score, s.parent = max(rival.score, s.score), dominated
			return
		case s.cost <= rival.cost && s.used <= rival.used:
			s.score, rival.parent = max(rival.score, s.score), dominated
			*link = *onward
		default:
			link = onward
		}
	}
	*link, v.next[i] = int32(i+1), 0
}
