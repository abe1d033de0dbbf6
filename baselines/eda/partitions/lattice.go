package partitions

import (
	"math/bits"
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
	// detours and chances are (steps so far, ones so far). A detour is a step
	// that the border, all zeros and then all ones, does not take. They are the
	// fewer once the order is good, and the other counts follow from them.
	detours []int32
	chances []uint16
	unseen  float64

	turnover turnover
	paths    [][]uint64 // solutions, in the order of the steps
}

func (m *Lattice) width() int { return fullSide(m.Space.graph.n) + 1 }

// Fit counts the steps from each point. Where there are none, both are as likely.
func (m *Lattice) Fit(s eda.Selection[uint64]) {
	n := m.Space.graph.n
	if m.order == nil {
		m.detours, m.chances = make([]int32, n*m.width()), make([]uint16, n*m.width())
	}
	reorder := m.order == nil || m.due(s.Generation)
	if reorder {
		m.order = m.arrange(m.Space.graph, unpack(s.Solutions[0], n), s.Rand)
	}
	entered, left, afresh := m.turnover.next(s.Solutions, reorder)
	if afresh {
		clear(m.detours)
	}
	m.count(s, entered, 1)
	m.count(s, left, -1)
	m.estimate(len(s.Solutions))
}

// count adds each solution's detours to the counts, times sign.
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
		first, width := word*wordBits, m.width()
		border, detours := lowBits(n-first)&^lowBits(n/2-first), m.detours[first*width:]
		for _, path := range paths {
			steps := path[word]
			if steps == border {
				continue
			}
			// A detour is a 1 where the border has zeros, and then a 0 where it has ones.
			before, early := countOnes(path[:word]), steps&^border
			addDetours(detours, early, width, before, 1, sign)
			addDetours(detours, border&^steps, width+1, before+bits.OnesCount64(early)-bits.TrailingZeros64(border), -1, sign)
		}
	})
}

// addDetours adds sign to a count for each bit that is set. Bit t has the count at
// t·stride + offset, and each set bit shifts those after it.
//
//go:noinline
func addDetours(counts []int32, set uint64, stride, offset, shift int, sign int32) {
	for ; set != 0; set, offset = set&(set-1), offset+shift {
		counts[bits.TrailingZeros64(set)*stride+offset] += sign
	}
}

// estimate lets all the paths flow through the grid, a step at a time.
func (m *Lattice) estimate(paths int) {
	n, width, points, unseen := len(m.order), m.width(), 0, 0
	visits := make([]int, width+1) // by the ones so far
	visits[0] = paths
	for t := range n {
		detours, chances := m.detours[t*width:][:width], m.chances[t*width:][:width]
		low, high := max(0, t-width+2), min(t, width-1) // the ones at which neither side is full
		points += max(high-low, 0)
		for at := high; at >= max(low-1, 0); at-- {
			if chances[at] = 1 << 15; visits[at] == 0 {
				if low <= at && at < high {
					unseen++
				}
				continue
			}
			ones := int(detours[at])
			if t >= n/2 {
				ones = visits[at] - ones
			}
			chances[at] = uint16(min((chanceOf(ones, visits[at], m.Smoothing)>>47+1)/2, kernel.Certain))
			visits[at], visits[at+1] = visits[at]-ones, visits[at+1]+ones
		}
		if chances[high] = 0; low > 0 { // the first step is a 0, and a full side forces the rest
			chances[low-1] = kernel.Certain
		}
	}
	m.unseen = float64(unseen) / float64(max(points, 1))
}

// Unseen is the share of the points with a choice that no selected path visits.
func (m *Lattice) Unseen() float64 { return m.unseen }

// Sample walks up to 256 paths side by side.
func (m *Lattice) Sample(rng *rand.Rand, batch [][]uint64) {
	c, noise := newColumns(len(batch[0])), kernel.NewNoise(rng)
	ones := new([lanes]uint16)
	for t, v := range m.order {
		noise.Advance(&c.of[v], m.chances[t*m.width():], ones)
	}
	c.toRows(batch)
}
