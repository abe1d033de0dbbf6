package tours

import (
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
)

// Edge is Hinton's transition matrix, and Tsutsui's edge histogram (EHBSA): a
// random walk on edge frequencies that skips visited nodes.
type Edge struct {
	// Directed counts an edge only the way that it is walked.
	Directed bool
	// Smoothing is added to the count of each edge; 1 is Laplace's correction.
	Smoothing float64
	// Memory is how many of the last nodes the next depends on; 0 means 1.
	Memory int
	// Backoff is how many observations a history's next shorter one is worth.
	Backoff float64
	// Template, if 2 or more, cuts the parent at so many random places, and
	// samples only one of the segments anew.
	Template int

	after     histogram
	afterPair []trie // by the first node, with a root for each second, if Memory is 2 or more
}

// Fit counts each run of up to Memory + 1 nodes. Memory grows with the selection,
// and not with n to that power.
func (m *Edge) Fit(s eda.Selection[int32]) { m.count(s, len(s.Solutions[0])) }

// count reads the solutions as closed walks on n nodes.
func (m *Edge) count(s eda.Selection[int32], n int) {
	if m.after == nil {
		if m.after = newHistogram(n); m.Memory > 1 {
			m.afterPair = make([]trie, n)
		}
	}
	shares := max(s.Workers, n/64) // of the nodes; small ones let a large fit be cancelled
	s.For(shares, func(_, share int) {
		low, high := int32(share*n/shares), int32((share+1)*n/shares)
		for v := low; v < high; v++ {
			m.forget(v)
		}
		for _, walk := range s.Solutions {
			for i, v := range walk {
				if uint32(v-low) >= uint32(high-low) {
					continue
				}
				if m.follow(walk, i, 1); !m.Directed {
					m.follow(walk, i, len(walk)-1)
				}
			}
		}
	})
}

func (m *Edge) forget(node int32) {
	if m.after[node].reset(); m.Memory > 1 {
		m.afterPair[node].reset(len(m.after))
	}
}

// follow counts what comes after one place of a walk.
func (m *Edge) follow(walk []int32, at, step int) {
	first := walk[at]
	next := func() int32 {
		if at += step; at >= len(walk) {
			at -= len(walk)
		}
		return walk[at]
	}
	second := next()
	if m.after[first].add(second); m.Memory > 1 {
		t, history := &m.afterPair[first], second
		for range m.Memory - 1 {
			history = t.add(history, next())
		}
	}
}

// Unseen is the share of the edges that no selected tour has.
func (m *Edge) Unseen() float64 { return m.after.unseen(len(m.after) - 1) }

// Sample walks from a random node, or through one segment of the parent.
func (m *Edge) Sample(rng *rand.Rand, batch [][]int32) {
	w, parent := m.newWalker(rng), make([]int32, len(m.after))
	for _, x := range batch {
		n, start := len(x), rng.IntN(len(x))
		copy(parent, x)
		copy(x[copy(x, parent[start:]):], parent)
		kept := 1
		if m.Template > 1 {
			kept = max(1, n-segmentLength(rng, n, m.Template))
		}
		w.extend(x[:kept], x[kept:])
	}
}

// segmentLength is that of the segment after one of so many distinct cuts in a
// cycle of n edges.
func segmentLength(rng *rand.Rand, n, cuts int) int {
	length := 1
	for length < n && rng.IntN(n-length) >= cuts-1 {
		length++
	}
	return length
}

// walker holds the last node, and the tallies of the last two, three, and so on.
type walker struct {
	*Edge
	rng      *rand.Rand
	urn      *urn
	last     int32
	contexts []tally
}

func (m *Edge) newWalker(rng *rand.Rand) *walker {
	return &walker{Edge: m, rng: rng, urn: newUrn(len(m.after)), contexts: make([]tally, max(m.Memory-1, 0))}
}

func (w *walker) visit(node int32) {
	if len(w.contexts) > 0 {
		for k, shorter := range slices.Backward(w.contexts[:len(w.contexts)-1]) {
			w.contexts[k+1] = shorter.after(node)
		}
		w.contexts[0] = w.afterPair[w.last].root(node)
	}
	w.last = node
}

// extend reorders rest into a walk that goes on from a path.
func (w *walker) extend(path, rest []int32) {
	clear(w.contexts)
	path = path[max(0, len(path)-len(w.contexts)-1):]
	w.last = path[0]
	for _, node := range path[1:] {
		w.visit(node)
	}
	w.urn.fill(rest)
	for i := range rest {
		rest[i] = w.urn.draw(w.rng, &w.after[w.last], w.contexts, w.Smoothing, w.Backoff)
		w.visit(rest[i])
	}
}
