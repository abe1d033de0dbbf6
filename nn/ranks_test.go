package nn

import (
	"math"
	"testing"

	"github.com/wend/wend/internal/mpi/mpitest"
	"github.com/wend/wend/problem"
)

func TestRanksCutACriticsBatchIntoTheSamePieces(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, ranks *Ranks) {
		batch, _ := randomBatch(depotLayout, 8, 5, 0)
		costs := []float64{1, -2, 0.5, 3, 1, 0, -1, 2}
		var share []problem.Features
		var shareCosts []float64
		for i := range ranks.Mine(len(batch)) {
			share, shareCosts = append(share, batch[i]), append(shareCosts, costs[i])
		}
		alone := must(NewCritic(variants[0].config(), depotLayout, 1, Compute{Threads: 1}))
		together := must(NewCritic(variants[0].config(), depotLayout, 1, Compute{Threads: 1, Ranks: ranks}))
		// Pieces of 3, 3 and 2 instances; and of one, which must grow to two.
		for _, rows := range [][2]int{{15, 15}, {10, 5}} {
			alone.rows, together.rows = rows[0], rows[1]
			check(alone.Fit(batch, costs, make([]float64, len(batch))))
			check(together.Fit(share, shareCosts, make([]float64, len(share))))
			for i, param := range alone.Params() {
				for j, want := range param.Grad {
					if got := together.Params()[i].Grad[j]; !(math.Abs(float64(got-want)) < 1e-4) {
						t.Fatalf("%v rows: the gradient of %s[%d] is %v, want %v", rows, param.Name, j, got, want)
					}
				}
			}
		}
	})
}
