package partitions

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/edatest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
)

func generated(tb testing.TB, p bisection.Problem, n int) *problem.Instance {
	tb.Helper()
	in, err := problem.Generate(p, n, rand.New(rand.NewPCG(uint64(n), 0)))
	if err != nil {
		tb.Fatal(err)
	}
	return in
}

func TestEveryModelsScoresAreTheCheckers(t *testing.T) {
	for i, n := range []int{2, 3, 63, 64, 65, 128, 201, 256} {
		in := generated(t, bisection.Problem{Degree: 9, MaxWeight: 1 + i%3/2*8}, n)
		for j := range i / 5 * len(in.Graph.Edges) / 3 { // some weights are not whole
			in.Graph.Edges[j].Weight += 0.25
		}
		h, data, scores := halvesOf(t, in.Graph), newRows(70, wordsFor(n)), make([]eda.Score, lanes-25*i)
		rng := rand.New(rand.NewPCG(1, 2))
		h.Random(rng, data)
		for _, model := range []eda.Model[uint64]{&UMDA{Space: h}, &Tree{Space: h, Constraint: Repair}, &Lattice{Space: h}, &Distance{Space: h}} {
			batch := newRows(len(scores), wordsFor(n))
			edatest.Fit(model, data)
			model.Sample(rng, batch)
			h.Evaluate(t.Context(), batch, scores)
			for lane, x := range batch {
				if cut, err := (bisection.Problem{}).Check(in, h.Decode(x)); err != nil || cut != scores[lane].Cost || scores[lane].Infeasible {
					t.Fatalf("%T, %d vertices: got %+v, and the checker %v, %v", model, n, scores[lane], cut, err)
				}
			}
		}
	}
}

func TestImbalanceIsPunishedAndMirrorsShareAKey(t *testing.T) {
	scores := make([]eda.Score, 4)
	halvesOf(t, pathGraph(6)).Evaluate(t.Context(), [][]uint64{{0b000111}, {0b111000}, {0b101010}, {0}}, scores)
	if scores[0] != scores[1] || scores[0].Key == scores[2].Key || !scores[3].Infeasible || scores[3].Cost != 3*2 {
		t.Errorf("got %+v", scores)
	}
}

func TestSwapLeavesNoBetterExchange(t *testing.T) {
	for sides := 2; sides <= 4; sides++ {
		p := bisection.Problem{Parts: sides, MaxWeight: 5}
		in := generated(t, p, 23)
		space, _ := NewParts(in.Graph, sides)
		x, scores := make([]int32, 23), make([]eda.Score, 1)
		space.Swap = true
		space.Random(rand.New(rand.NewPCG(1, 2)), [][]int32{x})
		space.Evaluate(t.Context(), [][]int32{x}, scores)
		for pair := range len(x) * len(x) {
			y, u, v := slices.Clone(x), pair/len(x), pair%len(x)
			y[u], y[v] = y[v], y[u]
			if cut, err := p.Check(in, space.Decode(y)); err != nil || cut < scores[0].Cost || u == v && cut != scores[0].Cost {
				t.Fatalf("exchanging %d and %d turns %v into %v, %v", u, v, scores[0].Cost, cut, err)
			}
		}
	}
}

// BenchmarkRun times 100 generations on one thread.
func BenchmarkRun(b *testing.B) {
	for _, n := range []int{124, 500, 1000} {
		h := halvesOf(b, generated(b, bisection.Problem{Degree: 10}, n).Graph)
		for name, model := range map[string]func() eda.Model[uint64]{
			"umda":    func() eda.Model[uint64] { return &UMDA{Space: h, Smoothing: 1} },
			"lattice": func() eda.Model[uint64] { return &Lattice{Space: h, Smoothing: 1} },
			"tree":    func() eda.Model[uint64] { return &Tree{Space: h, Smoothing: 1} },
		} {
			b.Run(fmt.Sprintf("%s/%d", name, n), func(b *testing.B) {
				options := eda.Options{Evaluations: 1000 * n, Threads: 1}
				for b.Loop() {
					if _, err := eda.Run(b.Context(), h, model(), rand.New(rand.NewPCG(1, 2)), options); err != nil {
						b.Fatal(err)
					}
				}
				b.ReportMetric(float64(b.Elapsed())/float64(b.N*options.Evaluations*n), "ns/variable")
			})
		}
	}
}
