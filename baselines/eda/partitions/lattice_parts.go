package partitions

import (
	"math"
	"math/rand/v2"
	"slices"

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
	paths  []int32 // (steps, solutions)
}

// layer holds k steps for each point, whose first is found by the point's hash.
type layer struct {
	places map[uint64]int32
	hashes []uint64
	steps  []turn
}

// turn is a step from a point to one side. Once counted, it knows the place of
// its end in the next layer, so that most steps need no hash.
type turn struct{ count, end int32 }

func (l *layer) reset() {
	clear(l.places)
	l.hashes, l.steps = l.hashes[:0], l.steps[:0]
}

// visit returns a point's place, which may be a new one.
func (l *layer) visit(hash uint64, k int) int32 {
	at, seen := l.places[hash]
	if !seen {
		at = int32(len(l.steps))
		l.places[hash], l.hashes, l.steps = at, append(l.hashes, hash), append(l.steps, make([]turn, k)...)
	}
	return at
}

// from returns the steps from a point, or nil if no selected path visits it.
func (l *layer) from(hash uint64, k int) []turn {
	if at, seen := l.places[hash]; seen {
		return l.steps[at:][:k]
	}
	return nil
}

// stride is what a step to a side adds to a point's hash.
func stride(side int32) uint64 { return stream.Mix(uint64(side)) }

// Fit counts the steps from each point.
func (m *PartsLattice) Fit(s eda.Selection[int32]) {
	g := m.Space.graph
	if m.order == nil {
		m.layers = make([]layer, g.n+1)
		for t := range m.layers {
			m.layers[t].places = map[uint64]int32{}
		}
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
	places := make([]int32, total)
	m.layers[0].reset()
	m.layers[0].visit(0, g.k)
	for t := range g.n {
		s.For(1, func(_, _ int) { m.count(t, m.paths[t*total:][:total], places) }) // so that it can be cancelled
	}
}

// count moves each path from its place in layer t, and so builds the next layer.
func (m *PartsLattice) count(t int, sides, places []int32) {
	k, here, next := m.Space.graph.k, &m.layers[t], &m.layers[t+1]
	next.reset()
	for i, side := range sides {
		step := &here.steps[places[i]+side]
		if step.count++; step.count == 1 {
			step.end = next.visit(here.hashes[int(places[i])/k]+stride(side), k)
		}
		places[i] = step.end
	}
}

// Unseen is the share of the grid's points that no selected path visits.
func (m *PartsLattice) Unseen() float64 {
	g, seen := m.Space.graph, 0
	for _, l := range m.layers {
		seen += len(l.places)
	}
	return 1 - float64(seen)/math.Pow(float64((g.n+g.k-1)/g.k+1), float64(g.k))
}

// Sample walks the paths side by side, while a layer is in the cache.
func (m *PartsLattice) Sample(rng *rand.Rand, batch [][]int32) {
	k := m.Space.graph.k
	sizes, weights := make([]int, len(batch)*k), make([]float64, k)
	hashes, points := make([]uint64, len(batch)), slices.Repeat([][]turn{m.layers[0].steps}, len(batch))
	for t, v := range m.order {
		next := &m.layers[t+1]
		for i, x := range batch {
			m.weigh(weights, sizes[i*k:][:k], points[i])
			side := int32(estimate.Pick(rng, weights))
			x[v] = side
			sizes[i*k+int(side)]++
			if hashes[i] += stride(side); points[i] != nil && points[i][side].count > 0 {
				points[i] = next.steps[points[i][side].end:][:k]
			} else {
				points[i] = next.from(hashes[i], k)
			}
		}
	}
}

// weigh gives a weight to each side that has room, up to the first empty one.
func (m *PartsLattice) weigh(weights []float64, sizes []int, steps []turn) {
	g := m.Space.graph
	room, larger := g.n/g.k, g.n%g.k // so many sides hold one more
	for _, size := range sizes {
		if size > room {
			larger--
		}
	}
	room += min(larger, 1)
	for side, size := range sizes {
		switch {
		case size >= room || side > 0 && sizes[side-1] == 0:
			weights[side] = 0
		case steps != nil:
			weights[side] = float64(steps[side].count) + m.Smoothing
		default:
			weights[side] = 1
		}
	}
}
