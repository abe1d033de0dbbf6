package nn

import (
	"fmt"
	"iter"
	"math/bits"
	"strings"

	"github.com/wend/wend/internal/kernel"
)

// Precision is how the operands of large matrix products are rounded.
type Precision = kernel.Precision

// The precisions. Without bfloat16 in the processor, BF16 uses 16-bit integers
// where those are faster, and else is FP32.
const (
	FP32 = kernel.FP32
	BF16 = kernel.BF16
)

// ParsePrecision reads "fp32" or "bf16".
func ParsePrecision(name string) (Precision, error) {
	switch strings.ToLower(name) {
	case "fp32":
		return FP32, nil
	case "bf16":
		return BF16, nil
	}
	return FP32, fmt.Errorf("unknown precision %q; use fp32 or bf16", name)
}

// Compute says how a network runs. The zero value is all cores and float32.
type Compute struct {
	Threads   int
	Precision Precision
	// Ranks share the batches of training. Evaluation ignores them.
	Ranks *Ranks
}

const (
	// ChunkRows is about the number of nodes whose activations stay in the
	// second-level cache during a forward pass.
	ChunkRows = 240
	// backwardRows is the same for a backward pass.
	backwardRows = 126
	// A gradient is summed in parts of about partRows rows, and at most
	// maxParts of them. More parts feed more cores, but each costs a copy of
	// the gradient.
	partRows, maxParts = 640, 64
	// smallGradient is a size at which that copy does not matter.
	smallGradient = 20_000
)

// worker is the scratch space of one thread.
type worker struct {
	index       int
	vicinity    vicinity
	linear      linearScratch
	feedForward feedForwardScratch
	attention   attentionScratch
	norm        [2]kernel.Matrix
	replay      replay
}

// chunks covers some rows with ranges that start on multiples of unit. The
// ranges depend on the number of threads, so the result of a row must not.
func (g *Graph) chunks(rows, unit int, do func(w *worker, lo, hi int)) {
	units := rows / unit
	count := min(kernel.RoundUp(ceilDiv(rows, ChunkRows), g.team.Size()), units, ceilDiv(rows, 16))
	g.team.For(count, func(worker, i int) {
		do(&g.workers[worker], i*units/count*unit, (i+1)*units/count*unit)
	})
}

// accumulate covers the rows of x with ranges of whole instances. For each it
// has do add to zeroed matrices in the shapes of totals, and then it sets the
// totals to their sums. A total may be nil. The ranges and the order of the
// sums depend on shapes alone, so any number of threads gives the same bits.
func (g *Graph) accumulate(x *buffer, totals []*buffer, do func(w *worker, lo, hi int, sums []kernel.Matrix)) {
	instances := x.Rows / x.nodes
	parts := 1 << (bits.Len(uint(min(partsWorthHaving(x.Rows, totals), maxParts, instances))) - 1)
	for len(g.partials) < parts {
		g.partials = append(g.partials, nil)
	}
	g.team.For(parts, func(worker, part int) {
		sums := zeroed(&g.partials[part], totals)
		do(&g.workers[worker], part*instances/parts*x.nodes, (part+1)*instances/parts*x.nodes, sums)
	})
	for i, total := range totals {
		if total == nil {
			continue
		}
		g.chunks(total.Rows, 1, func(_ *worker, lo, hi int) {
			kernel.Copy(total.Slice(lo, hi), g.partials[0][i].Slice(lo, hi))
			for _, sums := range g.partials[1:parts] {
				kernel.Add(total.Slice(lo, hi), sums[i].Slice(lo, hi))
			}
		})
	}
}

func partsWorthHaving(rows int, totals []*buffer) int {
	size := 0
	for _, total := range totals {
		if total != nil {
			size += total.Size()
		}
	}
	if size <= smallGradient {
		return max(rows/backwardRows, 1)
	}
	return max(rows/partRows, min(rows/backwardRows, 4), 1)
}

// zeroed makes a zero matrix like each of the totals that is not nil.
func zeroed(sums *[]kernel.Matrix, totals []*buffer) []kernel.Matrix {
	for i, total := range totals {
		if i == len(*sums) {
			*sums = append(*sums, kernel.Matrix{})
		}
		sum := &(*sums)[i]
		if total == nil {
			sum.Resize(0, 0)
		} else {
			sum.Resize(total.Rows, total.Cols)
		}
		clear(sum.Data)
	}
	return (*sums)[:len(totals)]
}

// spans cuts a range into pieces of a size, and a last one of what is left.
func spans(lo, hi, size int) iter.Seq2[int, int] {
	return func(yield func(lo, hi int) bool) {
		for lo < hi && yield(lo, min(lo+size, hi)) {
			lo += size
		}
	}
}

// instanceSpans cuts a range into whole instances, for a backward pass.
func instanceSpans(lo, hi, nodes int) iter.Seq2[int, int] {
	return spans(lo, hi, max(backwardRows/nodes, 1)*nodes)
}

func ceilDiv(a, b int) int { return (a + b - 1) / b }
