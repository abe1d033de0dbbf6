package partitions

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
)

// Halves is the space of a graph's splits in two, packed in bits.
type Halves struct {
	// Swap improves each solution by exchanges of two vertices.
	Swap bool

	graph *cutGraph
	// penalty is the cost of each vertex too many on a side: the largest degree,
	// at which no imbalance pays.
	penalty float64
	cutter  cutter
}

// NewHalves needs a valid graph whose vertices weigh the same.
func NewHalves(g *problem.Graph) (*Halves, error) {
	c, err := newCutGraph(g, 2)
	if err != nil {
		return nil, err
	}
	return &Halves{graph: c, cutter: newCutter(c.edges), penalty: slices.Max(c.degree)}, nil
}

// fullSide is the most vertices that one of two balanced sides holds.
func fullSide(n int) int { return (n + 1) / 2 }

// Shape has one bit a vertex.
func (h *Halves) Shape() eda.Shape {
	return eda.Shape{Variables: h.graph.n, Genes: wordsFor(h.graph.n), Batch: lanes}
}

// Random draws balanced splits.
func (h *Halves) Random(rng *rand.Rand, batch [][]uint64) {
	sides := make([]int32, h.graph.n)
	for _, x := range batch {
		h.graph.deal(rng, sides)
		pack(x, sides)
	}
}

// Evaluate gives the cut, plus the penalty of an unbalanced split.
func (h *Halves) Evaluate(ctx context.Context, batch [][]uint64, scores []eda.Score) {
	n := h.graph.n
	if h.Swap {
		for _, x := range batch {
			sides := unpack(x, n)
			h.graph.swapDescent(ctx, sides)
			pack(x, sides)
		}
	}
	cuts := h.cutter.cuts(batch)
	for lane, x := range batch {
		ones := countOnes(x)
		excess := max(ones, n-ones) - fullSide(n)
		scores[lane] = eda.Score{Cost: cuts[lane] + h.penalty*float64(excess), Key: keyOf(x, n), Infeasible: excess > 0}
	}
}

// keyOf hashes a split as it reads with vertex 0 on side 0.
func keyOf(x []uint64, n int) (key uint64) {
	invert, last := -bit(x, 0), len(x)-1
	for _, word := range x[:last] {
		key = stream.Mix(word^invert) + key*0x9e3779b97f4a7c15
	}
	return stream.Mix(key) ^ x[last] ^ invert>>(len(x)*wordBits-n)
}

// Distance counts the vertices that change sides, whichever side is called 0.
func (h *Halves) Distance(a, b []uint64) int {
	d := hamming(a, b)
	return min(d, h.graph.n-d)
}

// Decode puts vertex 0 on side 0.
func (h *Halves) Decode(x []uint64) problem.Solution {
	sides := unpack(x, h.graph.n)
	renumber(sides, sides, nil, 2)
	return problem.Solution{Parts: sides}
}
