package benchmarks

import (
	"math/rand/v2"
	"testing"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

// Each shipped policy decodes greedily at 100 nodes, on one thread. The rate of
// moves leaves out the encoder, so that it shows the cost of a problem's rules.
func BenchmarkMoves(b *testing.B) {
	for _, name := range problem.Problems.Names() {
		b.Run(name, func(b *testing.B) {
			shipped, err := checkpoints.Policy(name)
			if err != nil {
				b.Skip(err)
			}
			evaluator, instances := shipped.Evaluator(nn.Compute{Threads: 1}), generated(b, name, 100, 200)
			var workspace decode.Workspace
			task := decode.Task{Problem: shipped.Problem, Random: rand.New(rand.NewPCG(1, 2))}
			moves, spent := 0, time.Duration(0)
			decodeOne := func(encoded policy.Encoded) error {
				task.Instance, task.Policy = instances[encoded.Index], encoded.Scorer
				began := time.Now()
				answers, err := workspace.Best(b.Context(), decode.Greedy{}, task, 1)
				if spent += time.Since(began); err != nil {
					return err
				}
				for _, route := range answers[0].Solution.Routes {
					moves += len(route) + 1
				}
				return nil
			}
			for b.Loop() {
				if err := evaluator.Each(b.Context(), instances, 1, decodeOne); err != nil {
					b.Fatal(err)
				}
			}
			b.ReportMetric(float64(moves)/spent.Seconds(), "moves/s")
		})
	}
}
