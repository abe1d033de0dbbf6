package tours

import (
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/estimate"
)

// Tree is a Chow-Liu tree over the positions (Pelikan, Tsutsui and Kalapala
// 2007). Each takes one of the nodes that are left, given the node at its parent.
// The position's own frequencies count as one more observation, and so stand in
// when every node seen with the parent's is taken.
type Tree struct {
	// Smoothing is added to the count of each node at each position.
	Smoothing float64

	marginal    Node
	links       []estimate.Link
	given       []trie // by position: the parent's node, and then its own
	information []float32
}

// Fit takes n²/2 passes over the selection.
func (m *Tree) Fit(s eda.Selection[int32]) {
	n := len(s.Solutions[0])
	if m.given == nil {
		m.given, m.information = make([]trie, n), make([]float32, n*n)
	}
	m.marginal.Fit(s)
	m.measure(s)
	m.links = estimate.ChowLiu(m.information, n, s.Rand.IntN(n))
	s.For(n, func(_, i int) {
		link := m.links[i]
		t := &m.given[link.Variable]
		if t.reset(1); link.Parent >= 0 {
			for _, x := range s.Solutions {
				t.add(t.add(0, x[link.Parent]), x[link.Variable])
			}
		}
	})
}

// measure finds each pair's mutual information, times the number of solutions.
func (m *Tree) measure(s eda.Selection[int32]) {
	n, total := len(m.given), len(s.Solutions)
	h, entropy, columns := estimate.XLogX(total), make([]float64, n), make([]int32, n*total)
	s.For(n, func(_, p int) {
		entropy[p] = h[total]
		for _, count := range m.marginal.at[p].counts {
			entropy[p] -= h[count]
		}
		for i, x := range s.Solutions {
			columns[p*total+i] = x[p]
		}
	})
	tables := make([][]int32, s.Workers) // (node, node), zero between uses
	s.For(n, func(worker, a int) {
		if tables[worker] == nil {
			tables[worker] = make([]int32, n*n)
		}
		counts, first := tables[worker], columns[a*total:][:total]
		for b := range a {
			joint, second := h[total], columns[b*total:][:total]
			for i, v := range first {
				counts[int(v)*n+int(second[i])]++
			}
			for i, v := range first {
				count := &counts[int(v)*n+int(second[i])]
				joint, *count = joint-h[*count], 0
			}
			m.information[a*n+b] = float32(entropy[a] + entropy[b] - joint)
		}
	})
}

// Unseen is the share of the pairs of nodes, at a position and its parent, that
// no selected tour has.
func (m *Tree) Unseen() float64 {
	n, seen := len(m.given), 0
	for _, t := range m.given {
		for _, e := range t.root(0).entries {
			seen += int(e.size)
		}
	}
	return 1 - float64(seen)/max(1, float64(n*(n-1))*float64(n-1))
}

// Sample fills the positions from the root down.
func (m *Tree) Sample(rng *rand.Rand, batch [][]int32) {
	u := newUrn(len(m.given))
	for _, x := range batch {
		u.fill(x)
		for _, link := range m.links {
			var given [1]tally
			if link.Parent >= 0 {
				given[0] = m.given[link.Variable].root(0).after(x[link.Parent])
			}
			x[link.Variable] = u.draw(rng, &m.marginal.at[link.Variable], given[:], m.Smoothing, 1)
		}
	}
}
