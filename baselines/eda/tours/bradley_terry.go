package tours

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
)

// BradleyTerry is P(x) ∝ Π over i < j of w(xᵢ)/(w(xᵢ) + w(xⱼ)). The denominators
// are the same for every order, so P(x) ∝ Π w(xᵢ)^−i.
type BradleyTerry struct {
	// Smoothing is how often each node has beaten, and lost to, one of weight 1.
	Smoothing float64
	// Sweeps is the length of each Markov chain, in proposals for each node.
	Sweeps int

	weights, logWeights []float64
}

// Fit takes steps of minorise-maximise (Hunter 2004) from the last weights:
//
//	wₐ = wins of a / Σ over b of games(a, b)/(wₐ + w_b)
//
// Only neighbours in a tour play a game. Given the rest of the order, a is before
// its neighbour b with chance wₐ/(wₐ + w_b) exactly. Distant pairs are more
// one-sided than that, and counting them would spread the weights too far.
func (m *BradleyTerry) Fit(s eda.Selection[int32]) {
	const steps = 100
	n := len(s.Solutions[0])
	if m.weights == nil {
		m.weights, m.logWeights = slices.Repeat([]float64{1}, n), make([]float64, n)
	}
	wins, games := make([]float64, n), make([]float64, n*n)
	for _, x := range s.Solutions {
		for i, loser := range x[1:] {
			wins[x[i]]++
			games[int(x[i])*n+int(loser)]++
			games[int(loser)*n+int(x[i])]++
		}
	}
	for range steps {
		s.For(1, func(_, _ int) { m.reweigh(wins, games) }) // so that it can be cancelled
	}
	for v, w := range m.weights {
		m.logWeights[v] = math.Log(w)
	}
}

func (m *BradleyTerry) reweigh(wins, games []float64) {
	n := len(wins)
	for a, w := range m.weights {
		exposure := 2 * m.Smoothing / (w + 1)
		for b, played := range games[a*n:][:n] {
			exposure += played / (w + m.weights[b])
		}
		m.weights[a] = min(max((wins[a]+m.Smoothing)/max(exposure, lightest), lightest), heaviest)
	}
}

// Sample runs a Metropolis chain from each parent. It proposes to exchange two
// nodes, at distances of every scale.
func (m *BradleyTerry) Sample(rng *rand.Rand, batch [][]int32) {
	n := len(m.weights)
	scales := bits.Len(uint(n))
	for _, x := range batch {
		for range m.Sweeps * n {
			i := rng.IntN(n)
			j := i + 1 + rng.IntN(1<<rng.IntN(scales))
			if j >= n {
				continue
			}
			if loss := float64(j-i) * (m.logWeights[x[i]] - m.logWeights[x[j]]); loss <= 0 || loss < rng.ExpFloat64() {
				x[i], x[j] = x[j], x[i]
			}
		}
	}
}
