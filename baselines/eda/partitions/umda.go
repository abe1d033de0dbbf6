package partitions

import (
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/estimate"
)

// UMDA is the univariate marginal distribution, P(x) = Π P(xᵢ) (Mühlenbein 1998).
// Each generation samples the variables in a new random order, so that Adapt
// does not always force the same ones.
type UMDA struct {
	Space      *Halves
	Constraint Constraint
	// Smoothing is added to each count.
	Smoothing float64
	forest
}

// Fit counts each variable's ones.
func (m *UMDA) Fit(s eda.Selection[uint64]) {
	n, total, missing := m.Space.graph.n, len(s.Solutions), 0
	counts := marginals(s, n)
	m.steps = m.steps[:0]
	for _, v := range s.Rand.Perm(n) {
		ones := counts[v]
		m.steps = append(m.steps, step{estimate.Link{Variable: int32(v), Parent: -1}, [2]uint64{chanceOf(ones, total, m.Smoothing)}})
		missing += absent(ones, total)
	}
	m.unseen = float64(missing) / float64(2*n)
}

// Sample draws up to 256 solutions.
func (m *UMDA) Sample(rng *rand.Rand, batch [][]uint64) { m.sample(rng, batch, m.Constraint) }
