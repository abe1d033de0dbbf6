package tsptw

import (
	"cmp"
	"math"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

const maxChoices = 1000

// CheckKeys refuses keys that are out of range.
func (p Problem) CheckKeys() error {
	if !(p.Window > 0) || math.IsInf(p.Window, 0) {
		return configs.Invalid("window", "must be finite and above zero, not %v", p.Window)
	}
	if !(p.LatePenalty > 0) || math.IsInf(p.LatePenalty, 0) {
		return configs.Invalid("late_penalty", "must be finite and above zero, not %v", p.LatePenalty)
	}
	if p.Choices < 0 || p.Choices > maxChoices {
		return configs.Invalid("choices", "must be from 1 to %d, not %d", maxChoices, p.Choices)
	}
	return p.Scatter.CheckKeys()
}

// Generate draws points in the unit square and a random tour of them. Each
// window opens up to half of Window before that tour arrives, and closes up to
// as much after, so the instance is feasible.
func (p Problem) Generate(size int, draw *problem.Draws) *problem.Instance {
	in := &problem.Instance{Problem: "tsptw", Points: p.DrawWithDepot(size, draw), Windows: make([]problem.Window, size+1)}
	rng, half := draw.Rand(), cmp.Or(p.Window, defaultWindow)/2
	clock, at := 0.0, int32(0)
	for left := rng.Perm(size); len(left) > 0; left = left[1:] {
		for range p.Choices - 1 {
			if i := rng.IntN(len(left)); in.Dist(at, int32(left[i]+1)) < in.Dist(at, int32(left[0]+1)) {
				left[0], left[i] = left[i], left[0]
			}
		}
		node := int32(left[0] + 1)
		clock, at = clock+in.Dist(at, node), node
		in.Windows[node] = problem.Window{Open: max(0, clock-half*rng.Float64()), Close: clock + half*rng.Float64()}
	}
	in.Windows[0].Close = clock + half + math.Sqrt2 // met by any route that is otherwise on time
	return in
}
