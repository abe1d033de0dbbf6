package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/wend/wend/eval"
)

const confidence = 0.95

// student is the distribution of a sample's mean, once centred and divided by
// its standard error.
func student(sample []float64) (t distuv.StudentsT, mean, standardError float64) {
	mean, deviation := stat.MeanStdDev(sample, nil)
	n := float64(len(sample))
	return distuv.StudentsT{Sigma: 1, Nu: n - 1}, mean, stat.StdErr(deviation, n)
}

// margin is half the width of the confidence interval of a sample's mean.
func margin(sample []float64) float64 {
	if len(sample) < 2 {
		return math.NaN()
	}
	t, _, standardError := student(sample)
	return t.Quantile((1+confidence)/2) * standardError
}

// pairedTest is Student's two-sided test that a − b has mean zero. Its p is NaN
// where there is one pair, or no pair differs.
func pairedTest(a, b []float64) (difference, p float64) {
	differences := make([]float64, len(a))
	for i := range a {
		if eval.Gap(a[i], b[i]) != 0 { // One tour, summed from two starts, differs in its last bits.
			differences[i] = a[i] - b[i]
		}
	}
	t, difference, standardError := student(differences)
	if len(a) < 2 || math.IsNaN(difference/standardError) {
		return difference, math.NaN()
	}
	return difference, 2 * t.CDF(-math.Abs(difference/standardError))
}

// A matrix is (seeds, instances).
type matrix [][]float64

// means averages each seed over the instances, or each instance over the seeds.
func (m matrix) means(ofSeeds bool) []float64 {
	if !ofSeeds {
		return m.eachInstance(stat.Mean)
	}
	means := make([]float64, len(m))
	for seed, values := range m {
		means[seed] = stat.Mean(values, nil)
	}
	return means
}

func (m matrix) mean() float64 { return stat.Mean(m.means(true), nil) }

// deviation is the root of the instances' mean variance across seeds.
func (m matrix) deviation() float64 { return math.Sqrt(stat.Mean(m.eachInstance(stat.Variance), nil)) }

func (m matrix) eachInstance(statistic func(values, weights []float64) float64) []float64 {
	results, values := make([]float64, len(m[0])), make([]float64, len(m))
	for i := range results {
		for seed := range m {
			values[seed] = m[seed][i]
		}
		results[i] = statistic(values, nil)
	}
	return results
}

// where keeps the instances at which a guide is a number.
func (m matrix) where(guide []float64) matrix {
	kept := make(matrix, len(m))
	for seed, values := range m {
		for i, value := range values {
			if !math.IsNaN(guide[i]) {
				kept[seed] = append(kept[seed], value)
			}
		}
	}
	return kept
}

// worst is the largest entry, and NaN if one is NaN or there are none.
func (m matrix) worst() float64 {
	if len(m[0]) == 0 {
		return math.NaN()
	}
	return slices.Max(slices.Concat(m...))
}

func constant(sample []float64) bool { return len(slices.Compact(slices.Clone(sample))) == 1 }

// pairSeeds lines up the means of two methods that have the same seeds. A method
// with a single seed is paired with every seed of the other.
func pairSeeds(seedsA, seedsB []int64, meansA, meansB []float64) (a, b []float64) {
	for i, seedA := range seedsA {
		for j, seedB := range seedsB {
			if seedA == seedB || len(seedsA) == 1 || len(seedsB) == 1 {
				a, b = append(a, meansA[i]), append(b, meansB[j])
			}
		}
	}
	if len(a) < max(len(seedsA), len(seedsB)) {
		return nil, nil
	}
	return a, b
}
