package partitions

import (
	"math"
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/estimate"
	"github.com/wend/wend/internal/stream"
)

// PartsLattice is the [Lattice] for k sides: a point is the size of each side so
// far. Sides are numbered as they first appear, and only the points that a
// selected path visits are stored.
type PartsLattice struct {
	Space *Parts
	Ordering
	// Smoothing is added to each count.
	Smoothing float64

	order  []int32
	layers []layer // by the number of steps so far
	paths  [][]int32
	hashes [][]uint64 // of the point from which each path takes each step
}

// layer holds k counts for each point, found by the point's hash.
type layer struct {
	places map[uint64]int32
	counts []int32
}

// stride is what a step to a side adds to a point's hash.
func stride(side int32) uint64 { return stream.Mix(uint64(side)) }

// Fit counts the steps from each point.
func (m *PartsLattice) Fit(s eda.Selection[int32]) {
	g := m.Space.graph
	if m.order == nil {
		m.layers = make([]layer, g.n)
	}
	if m.order == nil || m.due(s.Generation) {
		m.order = m.arrange(g, s.Solutions[0], s.Rand)
	}
	for len(m.paths) < len(s.Solutions) {
		m.paths, m.hashes = append(m.paths, make([]int32, g.n)), append(m.hashes, make([]uint64, g.n))
	}
	s.For(len(s.Solutions), func(_, i int) {
		renumber(m.paths[i], s.Solutions[i], m.order, g.k)
		for t, side := range m.paths[i][:g.n-1] {
			m.hashes[i][t+1] = m.hashes[i][t] + stride(side)
		}
	})
	s.For(g.n, func(_, t int) {
		l := layer{make(map[uint64]int32, len(m.layers[t].places)), m.layers[t].counts[:0]}
		for i := range s.Solutions {
			at, seen := l.places[m.hashes[i][t]]
			if !seen {
				at = int32(len(l.counts))
				l.places[m.hashes[i][t]], l.counts = at, append(l.counts, make([]int32, g.k)...)
			}
			l.counts[at+m.paths[i][t]]++
		}
		m.layers[t] = l
	})
}

// Unseen is the share of the grid's points that no selected path visits.
func (m *PartsLattice) Unseen() float64 {
	g, seen := m.Space.graph, 1 // the last point
	for _, l := range m.layers {
		seen += len(l.places)
	}
	return 1 - float64(seen)/math.Pow(float64((g.n+g.k-1)/g.k+1), float64(g.k))
}

// Sample walks one path for each solution.
func (m *PartsLattice) Sample(rng *rand.Rand, batch [][]int32) {
	g := m.Space.graph
	sizes, weights := make([]int, g.k), make([]float64, g.k)
	for _, x := range batch {
		clear(sizes)
		hash := uint64(0)
		for t, v := range m.order {
			m.weigh(weights, sizes, &m.layers[t], hash)
			x[v] = int32(estimate.Pick(rng, weights))
			sizes[x[v]]++
			hash += stride(x[v])
		}
	}
}

// weigh gives a weight to each side that has room, up to the first empty one.
func (m *PartsLattice) weigh(weights []float64, sizes []int, l *layer, hash uint64) {
	g := m.Space.graph
	room, larger := g.n/g.k, g.n%g.k // so many sides hold one more
	for _, size := range sizes {
		if size > room {
			larger--
		}
	}
	room += min(larger, 1)
	at, seen := l.places[hash]
	for side, size := range sizes {
		switch {
		case size >= room || side > 0 && sizes[side-1] == 0:
			weights[side] = 0
		case seen:
			weights[side] = float64(l.counts[int(at)+side]) + m.Smoothing
		default:
			weights[side] = 1
		}
	}
}
