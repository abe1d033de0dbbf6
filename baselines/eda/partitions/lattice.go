package partitions

import (
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/kernel"
)

// Lattice is the square lattice of Ceberio, Mendiburu and Lozano. A balanced
// split is a path on the grid of (zeros so far, ones so far), and each point has
// its own chance of a 1. The first step is a 0.
type Lattice struct {
	Space *Halves
	Ordering
	// Smoothing is added to each count.
	Smoothing float64

	order []int32
	// counts and chances are (steps so far, ones so far).
	counts  [][2]int32
	chances []uint32

	turnover turnover
	paths    [][]uint64 // solutions, in the order of the steps
}

func (m *Lattice) width() int { return fullSide(m.Space.graph.n) + 1 }

// Fit counts the steps from each point. Where there are none, both are as likely.
func (m *Lattice) Fit(s eda.Selection[uint64]) {
	n := m.Space.graph.n
	if m.order == nil {
		m.counts, m.chances = make([][2]int32, n*m.width()), make([]uint32, n*m.width())
	}
	reorder := m.order == nil || m.due(s.Generation)
	if reorder {
		m.order = m.arrange(m.Space.graph, unpack(s.Solutions[0], n), s.Rand)
	}
	entered, left, afresh := m.turnover.next(s.Solutions, reorder)
	if afresh {
		clear(m.counts)
	}
	m.count(s, entered, 1)
	m.count(s, left, -1)
	s.For(n, func(_, t int) { m.estimate(t) })
}

// count adds each solution's steps to the counts, times sign.
func (m *Lattice) count(s eda.Selection[uint64], solutions [][]uint64, sign int32) {
	n := len(m.order)
	if len(m.paths) < len(solutions) {
		m.paths = newRows(len(solutions), wordsFor(n))
	}
	paths := m.paths[:len(solutions)]
	eachBatch(s, solutions, func(b int, c *columns) {
		steps, first := newColumns(wordsFor(n)), c.of[m.order[0]]
		for t, v := range m.order {
			for w := range first {
				steps.of[t][w] = c.of[v][w] ^ first[w]
			}
		}
		steps.toRows(batchAt(paths, b))
	})
	s.For(wordsFor(n), func(_, word int) {
		counts := m.counts[word*wordBits*m.width() : min((word+1)*wordBits, n)*m.width()]
		for _, path := range paths {
			follow(counts, m.width(), countOnes(path[:word]), path[word], sign)
		}
	})
}

// follow counts the steps of one word of a path, from a point of the first row.
func follow(counts [][2]int32, width, at int, steps uint64, sign int32) {
	for ; at < len(counts); steps >>= 1 {
		counts[at][steps&1] += sign
		at += width + int(steps&1)
	}
}

// open gives the range of ones after t steps at which neither side is full.
func (m *Lattice) open(t int) (low, high int) {
	full := fullSide(m.Space.graph.n)
	return max(0, t-full+1), min(t, full)
}

func (m *Lattice) estimate(t int) {
	counts, chances := m.counts[t*m.width():], m.chances[t*m.width():]
	low, high := m.open(t)
	if low > 0 {
		chances[low-1] = kernel.Certain // the zeros are full; where the ones are, it stays 0
	}
	for ones := low; ones < high; ones++ {
		chances[ones] = kernel.Certain / 2
		if c := counts[ones]; c[0]|c[1] != 0 {
			chances[ones] = uint32((chanceOf(int(c[1]), int(c[0]+c[1]), m.Smoothing)>>47 + 1) / 2)
		}
	}
}

// Unseen is the share of the points with a choice that no selected path visits.
func (m *Lattice) Unseen() float64 {
	points, unseen := 0, 0
	for t := range m.order {
		for ones, high := m.open(t); ones < high; ones++ {
			if points++; m.counts[t*m.width()+ones] == [2]int32{} {
				unseen++
			}
		}
	}
	return float64(unseen) / float64(max(points, 1))
}

// Sample walks up to 256 paths side by side.
func (m *Lattice) Sample(rng *rand.Rand, batch [][]uint64) {
	c, noise := newColumns(len(batch[0])), kernel.NewNoise(rng)
	ones := new([lanes]uint32)
	for t, v := range m.order {
		noise.Advance(&c.of[v], m.chances[t*m.width():], ones)
	}
	c.toRows(batch)
}
