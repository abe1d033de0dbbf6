package partitions

import (
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/estimate"
	"github.com/wend/wend/internal/kernel"
)

// Tree is a Chow-Liu tree, P(x) = Π P(xᵢ | the parent of xᵢ), from a random root.
type Tree struct {
	Space      *Halves
	Constraint Constraint
	// Smoothing is added to each count.
	Smoothing float64
	forest

	turnover    turnover
	both        []int32   // the triangle of pairs a ≥ b: the selected solutions in which both are 1
	information []float32 // (n, n)
	values      []kernel.Bits
	xLogX       []float64
}

// pairs returns the counts of a variable with each up to itself.
func (m *Tree) pairs(a int) []int32 { return m.both[a*(a+1)/2:][:a+1] }

func (m *Tree) ones(a, b int32) int { return int(m.pairs(int(max(a, b)))[min(a, b)]) }

// Fit takes n²/2 passes over the bits of the solutions that have come or gone.
func (m *Tree) Fit(s eda.Selection[uint64]) {
	n, total, missing := m.Space.graph.n, len(s.Solutions), 0
	if m.both == nil {
		m.both, m.information = make([]int32, n*(n+1)/2), make([]float32, n*n)
	}
	entered, left, afresh := m.turnover.next(s.Solutions, false)
	if afresh {
		clear(m.both)
	}
	m.count(s, entered, 1)
	m.count(s, left, -1)
	m.measure(s)
	m.steps = m.steps[:0]
	for _, link := range estimate.ChowLiu(m.information, n, s.Rand.IntN(n)) {
		given, both := 0, 0 // the solutions where the parent is 1, and the variable too
		if link.Parent >= 0 {
			given, both = m.ones(link.Parent, link.Parent), m.ones(link.Variable, link.Parent)
			missing += absent(both, given)
		}
		alone := m.ones(link.Variable, link.Variable) - both
		missing += absent(alone, total-given)
		m.steps = append(m.steps, step{link, [2]uint64{chanceOf(alone, total-given, m.Smoothing), chanceOf(both, given, m.Smoothing)}})
	}
	m.unseen = float64(missing) / float64(4*n-2)
}

// count adds the solutions to the counts of pairs, times sign.
func (m *Tree) count(s eda.Selection[uint64], solutions [][]uint64, sign int32) {
	n, width := m.Space.graph.n, batchesOf(len(solutions))
	m.values = slices.Grow(m.values[:0], n*width)[:n*width] // (variables, batches)
	eachBatch(s, solutions, func(b int, c *columns) {
		for v := range n {
			m.values[v*width+b] = c.of[v]
		}
	})
	s.For(n, func(_, a int) { kernel.AddOverlaps(m.pairs(a), m.values[a*width:][:width], m.values, sign) })
}

// measure finds each pair's mutual information, times the number of solutions.
func (m *Tree) measure(s eda.Selection[uint64]) {
	n, total := m.Space.graph.n, int32(len(s.Solutions))
	if len(m.xLogX) <= int(total) {
		m.xLogX = estimate.XLogX(int(total))
	}
	h, ones, entropy := m.xLogX, make([]int32, n), make([]float64, n)
	s.For(n, func(_, v int) { // left out if the run was cancelled while counting
		ones[v] = m.pairs(v)[v]
		entropy[v] = h[total] - h[ones[v]] - h[total-ones[v]]
	})
	s.For(n, func(_, a int) {
		h, row, ones, entropy := h, m.information[a*n:][:a], ones[:a+1], entropy[:a+1]
		mine, rest, base := ones[a], total-ones[a], entropy[a]-h[total]
		for b, both := range m.pairs(a)[:a] {
			alone := ones[b] - both
			row[b] = float32(base + entropy[b] + (h[both] + h[mine-both]) + (h[alone] + h[rest-alone]))
		}
	})
}

// Sample draws up to 256 solutions.
func (m *Tree) Sample(rng *rand.Rand, batch [][]uint64) { m.sample(rng, batch, m.Constraint) }
