package partitions

import (
	"math"
	"math/bits"
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda/internal/estimate"
	"github.com/wend/wend/internal/kernel"
)

// Constraint is how a model of all bit strings comes by balanced ones.
type Constraint string

const (
	// Adapt forces the remaining variables once a side is full.
	Adapt Constraint = "adapt"
	// Repair moves vertices drawn at random from the larger side.
	Repair Constraint = "repair"
	// Penalty leaves samples as they are, for the space to punish.
	Penalty Constraint = "penalty"
)

// forest samples variables in turn, each given at most one earlier variable.
type forest struct {
	steps  []step
	unseen float64
}

type step struct {
	estimate.Link
	// chance is that of a 1, in units of 2⁻⁶⁴, by the parent's value.
	chance [2]uint64
}

// chanceOf is a Laplace-corrected frequency, and a half where there are no data.
func chanceOf(ones, total int, smoothing float64) uint64 {
	p := 0.5
	if total > 0 {
		p = (float64(ones) + smoothing) / (float64(total) + 2*smoothing)
	}
	if p >= 1 {
		return math.MaxUint64
	}
	return uint64(p * (1 << 64))
}

// absent counts the values, of 0 and 1, that no observation has.
func absent(ones, total int) int { return 2 - min(ones, 1) - min(total-ones, 1) }

// Unseen is the share of the table's entries that no selected solution has.
func (f *forest) Unseen() float64 { return f.unseen }

func (f *forest) sample(rng *rand.Rand, batch [][]uint64, constraint Constraint) {
	n, noise := len(f.steps), kernel.NewNoise(rng)
	c, zeros, ones := newColumns(wordsFor(n)), emptySide(n), emptySide(n)
	adapts := constraint != Repair && constraint != Penalty
	for _, s := range f.steps {
		column, given := &c.of[s.Variable], &noParent
		if s.Parent >= 0 {
			given = &c.of[s.Parent]
		}
		if noise.Toss(column, given, s.chance); adapts {
			kernel.Balance(column, zeros, ones)
		}
	}
	c.toRows(batch)
	if constraint == Repair {
		for _, x := range batch {
			repair(rng, x, n)
		}
	}
}

var noParent kernel.Bits

// emptySide is a count of vertices in each lane, from a start at which its top
// digit is set when the side is full.
func emptySide(n int) []kernel.Bits {
	room := fullSide(n)
	count := make([]kernel.Bits, bits.Len(uint(room))+1)
	for i := range len(count) - 1 {
		digit := -uint64(-room >> i & 1)
		count[i] = kernel.Bits{digit, digit, digit, digit}
	}
	return count
}

func repair(rng *rand.Rand, x []uint64, n int) {
	ones, larger := countOnes(x), uint64(0)
	if 2*ones > n {
		larger = 1
	}
	for excess := max(ones, n-ones) - fullSide(n); excess > 0; {
		if v := rng.IntN(n); bit(x, v) == larger {
			flip(x, v)
			excess--
		}
	}
}
