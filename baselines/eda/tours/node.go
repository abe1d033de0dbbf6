package tours

import (
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
)

// Node is Tsutsui's node histogram (NHBSA): the frequency of each node at each
// position. Positions are filled in random order, from the nodes that are left.
type Node struct {
	// Smoothing is added to each count.
	Smoothing float64

	at histogram // by position
}

// Fit counts the nodes at each position.
func (m *Node) Fit(s eda.Selection[int32]) {
	if m.at == nil {
		m.at = newHistogram(len(s.Solutions[0]))
	}
	s.For(len(m.at), func(_, position int) {
		m.at[position].reset()
		for _, x := range s.Solutions {
			m.at[position].add(x[position])
		}
	})
}

// Unseen is the share of the pairs of node and position that no selected tour has.
func (m *Node) Unseen() float64 { return m.at.unseen(len(m.at)) }

// Sample draws permutations.
func (m *Node) Sample(rng *rand.Rand, batch [][]int32) {
	u, positions := newUrn(len(m.at)), make([]int32, len(m.at))
	for _, x := range batch {
		u.fill(x)
		shuffled(rng, positions)
		for _, p := range positions {
			x[p] = u.draw(rng, &m.at[p], nil, m.Smoothing, 0)
		}
	}
}
