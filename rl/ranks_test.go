package rl

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/internal/mpi/mpitest"
	"github.com/wend/wend/nn"
)

// Three ranks have unequal shares of a batch. Most steps come after rollout's
// warm-up. The median step is judged, since now and then rounding tips a sampled
// move or a ReLU.
func TestRanksGetTheGradientOfOneProcess(t *testing.T) {
	for _, size := range []int{2, 3} {
		t.Run(fmt.Sprint(size), func(t *testing.T) {
			mpitest.Run(t, size, func(t *testing.T, ranks *nn.Ranks) {
				for _, name := range Estimators.Names() {
					alone := namedRun(t, "cvrp", name, 1)
					together := newRunOn(t, "cvrp", newEstimator(t, name, smallKeys[name]), nn.Compute{Threads: 1, Ranks: ranks})
					apart := make([]float64, 5)
					for step := range apart {
						apart[step] = stepBoth(t, step, alone, together)
					}
					t.Logf("%s: the relative errors are %.0e", name, apart)
					if slices.Sort(apart); !(apart[len(apart)/2] < 1e-4) {
						t.Fail()
					}
				}
			})
		})
	}
}

// stepBoth returns how far apart the two runs' gradients, running statistics and
// metrics are after a step. It then gives both the same new weights.
func stepBoth(t *testing.T, step int, alone, together run) float64 {
	t.Helper()
	var gradients, statistics, metrics [2][]float64
	for i, r := range []run{alone, together} {
		variance, varianceErr := r.Variance(t.Context(), step, r.batch(step))
		greedy, greedyErr := r.Greedy(t.Context(), r.batch(step))
		m, err := r.Step(t.Context(), step, r.batch(step))
		if err := errors.Join(varianceErr, greedyErr, err); err != nil {
			t.Fatal(err)
		}
		metrics[i] = append(greedy, variance, m.Cost, m.Loss, m.Entropy, float64(m.Samples), r.Save().Numbers["seen"])
		for _, network := range r.networks() {
			for _, param := range network.Params() {
				if gradients[i] = appendWide(gradients[i], param.Grad); param.Role == nn.Statistic {
					statistics[i] = appendWide(statistics[i], param.Value)
				}
			}
		}
	}
	for _, r := range []run{alone, together} {
		slopes := gradients[0]
		for _, network := range r.networks() {
			for _, param := range network.Params() {
				for i := range param.Grad {
					param.Value[i], slopes = param.Value[i]-float32(0.01*slopes[0]), slopes[1:]
				}
			}
			network.Changed()
		}
	}
	worst := 0.0
	for _, pair := range [][2][]float64{gradients, statistics} {
		worst = max(worst, floats.Distance(pair[0], pair[1], 2)/floats.Norm(pair[0], 2))
	}
	for i, want := range metrics[0] {
		worst = max(worst, math.Abs(metrics[1][i]-want)/max(1, math.Abs(want)))
	}
	return worst
}

func appendWide(wide []float64, values []float32) []float64 {
	for _, value := range values {
		wide = append(wide, float64(value))
	}
	return wide
}
