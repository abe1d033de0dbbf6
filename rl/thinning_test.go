package rl

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/decode"
)

func TestThinnedMoveStandsForOneOnAverage(t *testing.T) {
	const draws, doubt = 40_000, 0.3
	random, probabilities := rand.New(rand.NewPCG(1, 2)), []float64{0.01, 0.7, 0.85, 1}
	path := decode.Path{Moves: make([]int32, len(probabilities))}
	for _, p := range probabilities {
		path.MoveLogProbs = append(path.MoveLogProbs, float32(math.Log(p)))
	}
	var kept, mean [4]float64
	for range draws {
		for i, stands := range thin(path, doubt, random) {
			kept[i] += min(stands, 1) / draws
			mean[i] += stands / draws
		}
	}
	for i, want := range [4]float64{1, 1, 0.5, leastKept} {
		if math.Abs(kept[i]-want) > 0.01 || math.Abs(mean[i]-1) > 0.07 {
			t.Errorf("a move of probability %v is kept %v of the time and stands for %v; want %v and 1", probabilities[i], kept[i], mean[i], want)
		}
	}
}

// Thinning draws after the sampling, so both runs see the same paths.
func TestThinningHardlyMovesTheGradient(t *testing.T) {
	var gradients [2][]float32
	for i, thinning := range []float64{0, 1} {
		r := newRun(t, "cvrp", &leaveOneOut{500}, 1)
		r.setup.Thinning, r.setup.Entropy = thinning, 0.1
		var err error
		if gradients[i], err = r.trial(t.Context(), r.newBatch("sample", 0, r.batch(0))); err != nil {
			t.Fatal(err)
		}
	}
	for i := range gradients[0] {
		gradients[1][i] -= gradients[0][i]
	}
	if ratio := squaredNorm(gradients[1]) / squaredNorm(gradients[0]); !(ratio > 0 && ratio < 0.005) {
		t.Errorf("the relative squared distance is %v", ratio)
	}
}
