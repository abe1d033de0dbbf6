package tours

import (
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

func TestEveryModelBeatsBlindSamplingAtEqualEvaluations(t *testing.T) {
	const evaluations = 15_000
	total := func(population int, model func() eda.Model[int32]) (sum float64) {
		tourtest.Each([]tourtest.Kind{tourtest.Uniform}, 3, 16, 16, func(in *problem.Instance, rng *rand.Rand) {
			space, _ := NewCycles(in, nil)
			best, err := eda.Run(t.Context(), space, model(), rng, eda.Options{Evaluations: evaluations, Population: population, Threads: 1})
			if err != nil {
				t.Fatal(err)
			}
			sum += tourtest.Length(t, in, best.Route())
		})
		return sum
	}
	blind := total(evaluations, func() eda.Model[int32] { return nil })
	for name, model := range map[string]func() eda.Model[int32]{
		"edge":          func() eda.Model[int32] { return &Edge{Smoothing: 1} },
		"node":          func() eda.Model[int32] { return &Node{Smoothing: 1} },
		"tree":          func() eda.Model[int32] { return &Tree{Smoothing: 1} },
		"Mallows":       func() eda.Model[int32] { return &Mallows{Smoothing: 1} },
		"generalized":   func() eda.Model[int32] { return &Mallows{Smoothing: 1, Generalized: true} },
		"Plackett-Luce": func() eda.Model[int32] { return &PlackettLuce{Smoothing: 1} },
		"Bradley-Terry": func() eda.Model[int32] { return &BradleyTerry{Smoothing: 1, Sweeps: 10} },
	} {
		if got := total(0, model); got >= blind {
			t.Errorf("%s: the tours sum to %.2f, and the best random ones to %.2f", name, got, blind)
		}
	}
}
