package rl

import (
	"math"
	"math/rand/v2"

	"github.com/wend/wend/decode"
)

// leastKept bounds the weight of a move that is kept, and keeps some of the
// surest moves for their part in the entropy.
const leastKept = 0.05

// thin leaves out most of the moves that the policy was sure of, whose gradient
// is slight. A move of probability p is kept with chance (1 − p)/doubt, and then
// stands for the inverse of that chance, so the gradient's mean is unchanged.
func thin(path decode.Path, doubt float64, random *rand.Rand) (stands []float64) {
	if doubt == 0 || path.MoveLogProbs == nil {
		return nil
	}
	stands = make([]float64, len(path.Moves))
	for i, logProb := range path.MoveLogProbs {
		chance := min(max(-math.Expm1(float64(logProb))/doubt, leastKept), 1)
		if random.Float64() < chance {
			stands[i] = 1 / chance
		}
	}
	return stands
}
