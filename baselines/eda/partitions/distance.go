package partitions

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat/combin"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/estimate"
)

// Distance is P(x) ∝ exp(−θ·d(x, centre)) over the strings with ⌊n/2⌋ ones,
// where d is the Hamming distance. Those at distance 2j exchange j of the
// centre's ones with j of its zeros, so sampling is exact.
type Distance struct {
	Space *Halves
	// Smoothing is added to the sum of the distances.
	Smoothing float64

	centre []uint64
	ranked []int     // the centre's ones, then its zeros
	shells []float64 // the chance of each j
	theta  float64
}

// Fit takes the most frequent ones as the centre, and the θ at which the
// expected distance is the observed one.
func (m *Distance) Fit(s eda.Selection[uint64]) {
	n := m.Space.graph.n
	s.Solutions = aligned(s.Solutions, n)
	ones := marginals(s, n)
	m.ranked = s.Rand.Perm(n)
	slices.SortStableFunc(m.ranked, func(a, b int) int { return cmp.Compare(ones[b], ones[a]) })
	m.centre = make([]uint64, wordsFor(n))
	for _, v := range m.ranked[:n/2] {
		flip(m.centre, v)
	}
	total := m.Smoothing
	for _, x := range s.Solutions {
		total += float64(hamming(x, m.centre))
	}
	m.fitSpread(n, total/float64(len(s.Solutions)))
}

func (m *Distance) fitSpread(n int, observed float64) {
	logSizes, distances := make([]float64, n/2+1), make([]float64, n/2+1)
	for j := range logSizes {
		logSizes[j] = combin.LogGeneralizedBinomial(float64(n/2), float64(j)) + combin.LogGeneralizedBinomial(float64(n-n/2), float64(j))
		distances[j] = float64(2 * j)
	}
	m.shells = make([]float64, n/2+1)
	expected := func(theta float64) float64 {
		norm := floats.LogSumExp(floats.AddScaledTo(m.shells, logSizes, -theta, distances))
		for j, logWeight := range m.shells {
			m.shells[j] = math.Exp(logWeight - norm)
		}
		return floats.Dot(m.shells, distances)
	}
	m.theta = estimate.Spread(expected, observed)
	expected(m.theta)
}

// aligned names the sides of each solution so that it has ⌊n/2⌋ ones, and, where
// both ways do, lies nearer to the first.
func aligned(solutions [][]uint64, n int) [][]uint64 {
	rows := newRows(len(solutions), wordsFor(n))
	for i, x := range solutions {
		if copy(rows[i], x); countOnes(x) > n/2 || n%2 == 0 && hamming(x, solutions[0]) > n/2 {
			mirror(rows[i], x, n)
		}
	}
	return rows
}

// Sample draws a distance, and then the vertices that change sides.
func (m *Distance) Sample(rng *rand.Rand, batch [][]uint64) {
	vertices := slices.Clone(m.ranked)
	half := len(vertices) / 2
	for _, x := range batch {
		copy(x, m.centre)
		j := estimate.Pick(rng, m.shells)
		for _, side := range [][]int{vertices[:half], vertices[half:]} {
			for i := range j {
				other := i + rng.IntN(len(side)-i)
				side[i], side[other] = side[other], side[i]
				flip(x, side[i])
			}
		}
	}
}
