package kernel

import (
	"fmt"
	"os"
	"slices"
)

// Precision is how the operands of large products are rounded.
type Precision int

// The precisions. Without bfloat16 in the processor, BF16 uses 16-bit integers
// where those are faster, and else is FP32.
const (
	FP32 Precision = iota
	BF16
)

// set is the kernels of one instruction set. Where an optional one is nil, the
// portable code beside its caller does the work.
type set struct {
	name string

	// panel is the number of columns in a tile, and depth the number of a
	// panel's rows that stay in the first-level cache.
	panel, depth int
	// tiles and laneTiles are indexed by a tile's rows, less one.
	tiles, laneTiles [tileRows]tileFunc

	bfloat *bfloatUnit
	bitKernels

	// fixedTiles, if there are any, serve BF16 with 16-bit integers.
	fixedTiles [tileRows]tileFunc
	roundPairs rowFunc
	roundRows  func(dst, src []float32, rows, cols, dstRow, srcRow int)

	sparsePanel int
	sparse      func(c, a, b []float32, masks []uint64, cRow, aRow, aStep int)
	nonzero     func(masks []uint64, a []float32, stride int)

	moveVectors func(dst, src []float32, outer, inner, run, dstOuter, dstInner, srcOuter, srcInner int)
	transpose   func(dst, src []float32, dstRow, srcRow, blocks int)

	add, affine, moments, gate, exp, overRoot rowFunc

	sigmoid, sigmoidBackward rowFunc
	addProducts              func(data [3]*float32, lists [3]*int32, strides [3]int, count, cols int)

	addScaled func(y, x *float32, count int, factor float32)
	dot       func(x, y *float32, count int) float32
	distances func(out, xs, ys []float32, x, y float32)
	logits    func(x, logs, odds *float32, count int, clip float32) float32

	softmax         func(s []float32, rows, cols, stride int, scale float32)
	softmaxBackward func(d, p []float32, rows, cols, stride int, scale float32)
	sumLanes        [3]rowFunc // of 2, 4 and 8
	dotLanes        func(lanes *[Lanes]float32, x, y *float32, count int)
	addLanes        func(y, x *float32, count int, lanes *[Lanes]float32)
	addOuter        func(s, weights []float32, lanes *[Lanes]float32)
	sumOuter        func(lanes *[Lanes]float32, s, weights []float32)

	scores, dots func(out, query, keys []float32, nodes []int32, stride int)
	mix          func(out, weights, values []float32, nodes []int32, stride int)

	pick func(indices, picked, scores *int32, sets *uint32, setBits *[256][Lanes]uint8, visit *uint32, size, stride int, gain, floor int32) int
}

// active is the set in use, and errForced why it is not the one asked for.
var active, errForced = choose(os.Getenv("WEND_KERNEL"))

// sets lists what this processor can run, the fastest last.
func sets() []*set { return append([]*set{portable()}, accelerated()...) }

func choose(name string) (*set, error) {
	all := sets()
	best := all[len(all)-1]
	if name == "" {
		return best, nil
	}
	names := make([]string, len(all))
	for i, s := range all {
		names[i] = s.name
	}
	if i := slices.Index(names, name); i >= 0 {
		return all[i], nil
	}
	return best, fmt.Errorf("WEND_KERNEL is %q, but this processor runs only %q", name, names)
}

// Name is the instruction set in use: the fastest that the processor has,
// unless the environment variable WEND_KERNEL names another.
func Name() string { return active.name }

// Err reports a WEND_KERNEL that could not be honoured.
func Err() error { return errForced }

func portable() *set {
	s := &set{name: "portable", panel: Lanes, depth: 512}
	for i := range tileRows {
		s.tiles[i], s.laneTiles[i] = portableTile(i+1, false), portableTile(i+1, true)
	}
	return s
}
