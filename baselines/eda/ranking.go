package eda

import (
	"math"
	"math/bits"
	"slices"

	"github.com/wend/wend/internal/stream"
)

// ranking orders places by cost, and keeps the order of ties. It is a radix sort
// on the bits in which the costs differ, which for cuts are few.
type ranking struct{ entries, spare []entry }

type entry struct {
	cost  uint64 // in the order of the floats
	place int
}

func (r *ranking) reset() { r.entries = r.entries[:0] }

func (r *ranking) add(place int, cost float64) {
	b := math.Float64bits(cost)
	r.entries = append(r.entries, entry{b ^ (uint64(int64(b)>>63) | 1<<63), place})
}

func (r *ranking) sorted() []entry {
	var differ uint64
	for _, e := range r.entries {
		differ |= e.cost ^ r.entries[0].cost
	}
	r.spare = slices.Grow(r.spare[:0], len(r.entries))[:len(r.entries)]
	for shift := bits.TrailingZeros64(differ); shift < bits.Len64(differ); shift += 8 {
		var starts [257]int32
		for _, e := range r.entries {
			starts[1+e.cost>>shift&255]++
		}
		for digit := range 256 {
			starts[digit+1] += starts[digit]
		}
		for _, e := range r.entries {
			start := &starts[e.cost>>shift&255]
			r.spare[*start] = e
			*start++
		}
		r.entries, r.spare = r.spare, r.entries
	}
	return r.entries
}

// keySet is a hash table with linear probing, several times as fast as a map.
// Its length is a power of two, and 0 marks an empty slot.
type keySet []uint64

func newKeySet(most int) keySet { return make(keySet, 2<<bits.Len(uint(most))) }

// add reports whether a key is new. To a nil set, all are.
func (s keySet) add(key uint64) bool {
	if s == nil {
		return true
	}
	key = stream.Mix(key) | 1<<63
	for i := key; ; i++ {
		if slot := &s[i&uint64(len(s)-1)]; *slot == 0 || *slot == key {
			fresh := *slot == 0
			*slot = key
			return fresh
		}
	}
}
