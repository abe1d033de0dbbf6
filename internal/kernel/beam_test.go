package kernel

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPickAndChargeFollowTheirBit(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for size := range 70 {
			scores, words := make([]int32, size), make([]uint32, size)
			bit, floor := uint32(1)<<random.IntN(32), random.Int32N(7)-3
			var picked, charged []int32
			for i := range scores {
				scores[i], words[i] = random.Int32N(9)-4, random.Uint32()
				charged = append(charged, scores[i])
				if words[i]&bit == 0 {
					if charged[i] -= 5; scores[i] >= floor {
						picked = append(picked, int32(i))
					}
				}
			}
			if got := Pick(make([]int32, size+Lanes), scores, words, bit, floor); !slices.Equal(got, picked) {
				t.Errorf("picked %v, want %v", got, picked)
			}
			if Charge(scores, words, bit, 5); !slices.Equal(scores, charged) {
				t.Errorf("charged to %v, want %v", scores, charged)
			}
		}
	})
}
