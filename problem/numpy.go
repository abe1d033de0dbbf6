package problem

import (
	"math/bits"

	"gonum.org/v1/gonum/mathext/prng"
)

// blockSize is the number of instances whose values make up one NumPy array.
const blockSize = 10_000

// distribution is the number of integers to choose among, or uniform.
type distribution uint32

const uniform distribution = 0

// draw is one value of NumPy's legacy uniform or randint.
func (d distribution) draw(mt *prng.MT19937) float64 {
	switch d {
	case uniform:
		high, low := mt.Uint32()>>5, mt.Uint32()>>6
		return (float64(high)*(1<<26) + float64(low)) / (1 << 53)
	case 1:
		return 0
	}
	mask := uint32(1)<<bits.Len32(uint32(d-1)) - 1
	for {
		if v := mt.Uint32() & mask; v < uint32(d) {
			return float64(v)
		}
	}
}

// skip passes over some values. Only uniform ones take a known number of words.
func (d distribution) skip(mt *prng.MT19937, values uint64) {
	const worthJumping = 1_000_000
	if d == uniform && values >= worthJumping {
		jump(mt, 2*values)
		return
	}
	for range values {
		d.draw(mt)
	}
}

// array is a cursor into one of a block's arrays.
type array struct {
	mt    prng.MT19937
	width int // values for each instance
	of    distribution
}

// block reads NumPy's stream as if whole arrays had been drawn one after
// another, but an instance at a time. It stores no array, and never passes over
// the last, so the first few instances of a large block are cheap.
type block struct {
	start   prng.MT19937
	arrays  []array
	drawn   int // instances finished
	calls   int // arrays that the current instance has read
	strayed bool
}

func newBlock(seed uint32) *block {
	b := new(block)
	b.start.Seed(uint64(seed))
	return b
}

// fill reads the current instance's part of its next array.
func (b *block) fill(values []float64, of distribution) {
	if b.drawn == 0 {
		b.arrays = append(b.arrays, array{b.nextStart(), len(values), of})
	}
	b.calls++
	a := &b.arrays[min(b.calls, len(b.arrays))-1]
	b.strayed = b.strayed || a.width != len(values) || a.of != of
	for i := range values {
		values[i] = of.draw(&a.mt)
	}
}

// nextStart is the stream beyond the arrays so far, of which the first
// instance has been read.
func (b *block) nextStart() prng.MT19937 {
	if len(b.arrays) == 0 {
		return b.start
	}
	last := b.arrays[len(b.arrays)-1]
	last.of.skip(&last.mt, (blockSize-1)*uint64(last.width))
	return last.mt
}

// finish ends an instance, and reports whether it made the first one's calls.
func (b *block) finish() bool {
	regular := !b.strayed && b.calls == len(b.arrays)
	b.calls = 0
	b.drawn++
	if b.drawn == blockSize && len(b.arrays) > 0 {
		*b = block{start: b.arrays[len(b.arrays)-1].mt}
	}
	return regular
}
