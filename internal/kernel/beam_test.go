package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPickScoresTheSetsThatLackItsBit(t *testing.T) {
	const bits, stride = 96, 110
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for size := range stride - BeamBlock {
			scores, sets := make([]int32, stride), make([]uint32, bits/32*stride)
			for i := range sets {
				scores[i%stride], sets[i] = random.Int32N(41)-20, random.Uint32()
			}
			node, others := random.Int32N(bits), []int32{31, random.Int32N(bits), 95, random.Int32N(bits)}[:random.IntN(5)]
			visit := Visit{Bit: NewTerm(node, 0), Base: -18}
			for k, other := range others {
				visit.Terms = append(visit.Terms, NewTerm(other, int32(k+3)))
			}
			var want [2][]int32
			for i, score := range scores[:size] {
				has := func(bit int32) int32 { return int32(sets[int(bit)/32*stride+i] >> (bit % 32) & 1) }
				rise := visit.Base
				for k, other := range others {
					rise += has(other) * int32(k+3)
				}
				if score += 7 + rise; has(node) == 0 && score >= -5 {
					want[0], want[1] = append(want[0], int32(i)), append(want[1], score)
				}
			}
			indices, picked := make([]int32, stride), make([]int32, stride)
			count := visit.Pick(indices, picked, scores[:size], sets, stride, 7, -5)
			if !slices.Equal(indices[:count], want[0]) || !slices.Equal(picked[:count], want[1]) {
				t.Errorf("picked %v with %v, want %v", indices[:count], picked[:count], want)
			}
		}
	})
}
