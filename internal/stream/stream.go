// Package stream derives independent random streams from a seed, so that no
// result depends on which thread draws first.
package stream

import "math/rand/v2"

// New returns the stream of a seed for one purpose at one place, such as a
// step and an instance.
func New(seed uint64, purpose string, place ...int) *rand.Rand {
	state := Mix(seed)
	for i := range len(purpose) {
		state = Mix(state ^ uint64(purpose[i]))
	}
	for _, index := range place {
		state = Mix(state ^ uint64(index))
	}
	return rand.New(rand.NewPCG(state, Mix(state)))
}

// Mix is one step of SplitMix64 (Steele et al. 2014), and serves as a hash.
func Mix(x uint64) uint64 {
	x += 0x9e3779b97f4a7c15
	x = (x ^ x>>30) * 0xbf58476d1ce4e5b9
	x = (x ^ x>>27) * 0x94d049bb133111eb
	return x ^ x>>31
}
