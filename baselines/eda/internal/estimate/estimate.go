package estimate

import (
	"math"
	"math/rand/v2"
	"sort"

	"gonum.org/v1/gonum/floats"
)

// Spread is the maximum-likelihood θ of a model P(x) ∝ exp(−θ·d(x)): the root of
// expected(θ) = observed, where both are mean distances. It lies in (0, 32].
func Spread(expected func(theta float64) float64, observed float64) float64 {
	const steps, step = 1 << 25, 1.0 / (1 << 20)
	return step * float64(1+sort.Search(steps-1, func(i int) bool { return expected(step*float64(i+1)) <= observed }))
}

// XLogX tabulates c·log c for the counts from 0 to most. Entropies are sums of these.
func XLogX(most int) []float64 {
	table := make([]float64, most+1)
	for c := 1; c <= most; c++ {
		table[c] = float64(c) * math.Log(float64(c))
	}
	return table
}

// Pick draws an index in proportion to its weight. One must be above zero.
func Pick(rng *rand.Rand, weights []float64) (picked int) {
	left := rng.Float64() * floats.Sum(weights)
	for i, weight := range weights {
		if weight > 0 {
			if picked, left = i, left-weight; left < 0 {
				break
			}
		}
	}
	return picked
}
