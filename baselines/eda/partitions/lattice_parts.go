package partitions

import (
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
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
	paths  []int32 // (steps, solutions)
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
	total := len(s.Solutions)
	m.paths = slices.Grow(m.paths[:0], g.n*total)[:g.n*total]
	s.For(total, func(_, i int) {
		path := make([]int32, g.n)
		renumber(path, s.Solutions[i], m.order, g.k)
		for t, side := range path {
			m.paths[t*total+i] = side
		}
	})
	hashes := make([]uint64, total)
	for t := range m.layers {
		s.For(1, func(_, _ int) { // so that it can be cancelled
			m.layers[t].reset(g.k)
			for i, side := range m.paths[t*total:][:total] {
				m.layers[t].visit(hashes[i])[side]++
				hashes[i] += stride(side)
			}
		})
	}
}

// Unseen is the share of the grid's points from which no selected path steps.
func (m *PartsLattice) Unseen() float64 {
	g, seen := m.Space.graph, 0
	for _, l := range m.layers {
		seen += l.points()
	}
	return 1 - float64(seen)/(math.Pow(float64((g.n+g.k-1)/g.k+1), float64(g.k))-1)
}

// Sample walks the paths side by side, while a layer is in the cache.
func (m *PartsLattice) Sample(rng *rand.Rand, batch [][]int32) {
	n, k := m.Space.graph.n, m.Space.graph.k
	hashes, sizes, open := make([]uint64, len(batch)), make([]int, len(batch)*k), make([]float64, len(batch)*k)
	for i := range batch {
		open[i*k] = 1
	}
	priors, sums := [2]float64{1, m.Smoothing}, make([]float64, k) // Where no path came, all sides are as likely.
	for t, v := range m.order {
		l := &m.layers[t]
		for i, x := range batch {
			place := *l.slot(hashes[i])
			side := pickSide(rng.Float64(), l.countsAt(place), priors[min(place, 1)], open[i*k:][:k], sums)
			x[v], hashes[i] = side, hashes[i]+stride(side)
			size := &sizes[i*k+int(side)]
			if *size++; *size == 1 || *size >= n/k {
				openSides(open[i*k:][:k], sizes[i*k:][:k], n)
			}
		}
	}
}

// pickSide turns a uniform number into an open side, with chances in proportion
// to the counts plus a prior. It has no branch to mispredict. sums is for its use.
func pickSide(uniform float64, counts []int32, prior float64, open, sums []float64) (side int32) {
	total := 0.0
	for i, count := range counts {
		total += open[i] * (float64(count) + prior)
		sums[i] = total
	}
	for _, sum := range sums {
		side += int32(1 - math.Float64bits(uniform*total-sum)>>63)
	}
	return side
}

// openSides gives a 1 to each side that has room, up to the first empty one.
func openSides(open []float64, sizes []int, vertices int) {
	room, larger := vertices/len(sizes), vertices%len(sizes) // so many sides hold one more
	for _, size := range sizes {
		if size > room {
			larger--
		}
	}
	room += min(larger, 1)
	for side, size := range sizes {
		if open[side] = 1; size >= room || side > 0 && sizes[side-1] == 0 {
			open[side] = 0
		}
	}
}
