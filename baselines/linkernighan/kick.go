package linkernighan

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"
)

// walkLength is the number of steps from a kick's centre to each of its cuts.
const walkLength = 48

// kick makes two double bridges around a random node. It returns the gain, as a
// rule a negative one. The tour must have four edges that are not fixed.
func (s *search) kick(random *rand.Rand) int64 {
	centre := random.Int32N(int32(len(s.order)))
	return s.doubleBridge(centre, random) + s.doubleBridge(centre, random)
}

// doubleBridge turns the segments A B C D into A D C B, which no single chain
// can take back, and which reverses no segment.
func (s *search) doubleBridge(near int32, random *rand.Rand) (gain int64) {
	last := s.chooseCuts(near, random)
	var first [4]int32 // first[i] follows last[i]
	for i, v := range last {
		first[i] = s.next(v)
	}
	for i, v := range last {
		gain += s.cost(v, first[i]) - s.cost(v, first[(i+2)%4])
	}
	start := len(s.journal)
	s.flip(last[0], first[0], last[3], first[3])
	s.flip(last[0], last[3], first[2], last[2])
	s.flip(last[3], last[2], first[1], last[1])
	s.flip(last[2], last[1], first[0], first[3])
	s.activate(start)
	return gain
}

// chooseCuts finds four nodes, in the order of the tour, whose outgoing edges
// are not fixed. They are the ends of random walks from one node, and so lie
// close together (Applegate, Cook and Rohe 2003).
func (s *search) chooseCuts(near int32, random *rand.Rand) (cuts [4]int32) {
	for i := range cuts {
		v := s.wander(near, random)
		for tries := 0; tries < patience && s.sure.Has(v, s.next(v)); tries++ {
			v = s.next(v)
		}
		for s.fixed.Has(v, s.next(v)) || slices.Contains(cuts[:i], v) {
			v = s.next(v)
		}
		cuts[i] = v
	}
	slices.SortFunc(cuts[:], func(a, b int32) int { return cmp.Compare(s.key(a), s.key(b)) })
	return cuts
}

// wander takes a random walk along candidate edges.
func (s *search) wander(v int32, random *rand.Rand) int32 {
	var chance, choice uint64
	for step := range walkLength {
		if step%16 == 0 {
			chance = random.Uint64()
		}
		if list := s.candidates[v]; len(list) > 0 {
			choice, chance = bits.Mul64(chance, uint64(len(list)))
			v = list[choice].to
		}
	}
	return v
}
