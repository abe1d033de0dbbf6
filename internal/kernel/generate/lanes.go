package main

import (
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// elements emits a sweep over a positive number of whole elements. Where a
// vector holds two, an odd last one is taken first, as AVX2 would take it:
// that clears the upper half of each register it writes.
func (s isa) elements(end reg.Register, body func(s isa, offset reg.Register)) {
	whole := func(end reg.Register) {
		sweep(end, s.bytes, func(offset reg.Register) { body(s, offset) })
	}
	if s.bytes == laneBytes {
		whole(end)
		return
	}
	even, odd := clone(end), clone(end)
	ANDQ(I8(-2*laneBytes), even)
	SUBQ(even, odd)
	unlessZero(odd, func() { body(avx2, even) })
	unlessZero(even, func() { whole(even) })
}

// view is as much of a vector as s works on.
func (s isa) view(v reg.VecVirtual) reg.Register {
	if s.bytes == laneBytes {
		return v.AsY()
	}
	return v
}

// fold combines the elements in a vector, and leaves the result in each.
func (s isa) fold(v reg.VecVirtual, combine func(...Op)) {
	if s.bytes > laneBytes {
		const swapHalves = 0x4e
		swapped := s.vector()
		VSHUFF64X2(U8(swapHalves), v, v, swapped)
		combine(swapped, v, v)
	}
}

func softmax(set isa) {
	function("softmax"+set.name, "s []float32, rows, cols, stride int, scale float32")
	start, end, row, scale := pointer("s"), stride("cols"), stride("stride"), set.scalar("scale")
	VMULPS(set.constant(math.Log2E), scale, scale)
	const together = 4
	bulk, rest, tail := clone(end), clone(end), GP64()
	ANDQ(I32(int32(-together*set.bytes)), bulk)
	SUBQ(bulk, rest)
	each := func(body func(isa, ...Mem)) {
		unlessZero(rest, func() {
			set.elements(rest, func(s isa, offset reg.Register) { body(s, indexed(tail, offset, 1)) })
		})
		unlessZero(bulk, func() {
			sweep(bulk, together*set.bytes, func(offset reg.Register) {
				vectors := make([]Mem, together)
				for i := range vectors {
					vectors[i] = indexed(start, offset, 1).Offset(i * set.bytes)
				}
				body(set, vectors...)
			})
		})
	}
	repeat(integer("rows"), func() {
		LEAQ(indexed(start, bulk, 1), tail)
		top, sum := element(set, indexed(start, end, 1).Offset(-laneBytes), true), set.zero()
		each(func(s isa, vectors ...Mem) {
			if s.bytes == set.bytes { // top began as the last element
				most := s.load(vectors[0])
				for _, m := range vectors[1:] {
					VMAXPS(m, most, most)
				}
				VMAXPS(most, top, top)
			}
		})
		set.fold(top, VMAXPS)
		each(func(s isa, vectors ...Mem) {
			xs := make([]reg.VecVirtual, len(vectors))
			for i, m := range vectors {
				xs[i] = s.load(m)
				VSUBPS(s.view(top), xs[i], xs[i])
				VMULPS(s.view(scale), xs[i], xs[i])
			}
			for i, power := range s.exp2(xs...) {
				VADDPS(power, s.view(sum), s.view(sum))
				VMOVUPS(power, vectors[i])
			}
		})
		set.fold(sum, VADDPS)
		VDIVPS(sum, set.filled(1), sum)
		each(func(s isa, vectors ...Mem) {
			for _, m := range vectors {
				x := s.vector()
				VMULPS(m, s.view(sum), x)
				VMOVUPS(x, m)
			}
		})
		ADDQ(row, start)
	})
	finish()
}

func softmaxBackward(set isa) {
	function("softmaxBackward"+set.name, "d, p []float32, rows, cols, stride int, scale float32")
	d, p, end, row, scale := pointer("d"), pointer("p"), stride("cols"), stride("stride"), set.scalar("scale")
	repeat(integer("rows"), func() {
		mean := set.zero()
		set.elements(end, func(s isa, offset reg.Register) {
			x := s.load(indexed(d, offset, 1))
			VMULPS(indexed(p, offset, 1), x, x) // an add has less latency than a fused one
			VADDPS(x, s.view(mean), s.view(mean))
		})
		set.fold(mean, VADDPS)
		set.elements(end, func(s isa, offset reg.Register) {
			x := s.load(indexed(d, offset, 1))
			VSUBPS(s.view(mean), x, x)
			VMULPS(s.view(scale), x, x)
			VMULPS(indexed(p, offset, 1), x, x)
			VMOVUPS(x, indexed(d, offset, 1))
		})
		ADDQ(row, d)
		ADDQ(row, p)
	})
	finish()
}

// eachWeight emits a loop over the weights, broadcast, and the elements of s.
func eachWeight(body func(weight reg.VecVirtual, element Mem)) {
	s, weights := pointer("s"), pointer("weights")
	repeat(length("weights"), func() {
		body(avx2.broadcast(at(weights, 0)), at(s, 0))
		ADDQ(U8(4), weights)
		ADDQ(U8(laneBytes), s)
	})
}

func addOuter() {
	function("addOuterAVX2", "s, weights []float32, lanes *[8]float32")
	lanes := avx2.load(at(integer("lanes"), 0))
	eachWeight(func(x reg.VecVirtual, element Mem) {
		VFMADD213PS(element, lanes, x)
		VMOVUPS(x, element)
	})
	finish()
}

func sumOuter() {
	function("sumOuterAVX2", "lanes *[8]float32, s, weights []float32")
	lanes := at(integer("lanes"), 0)
	// Three sums take turns, so that no add waits for the one before.
	first, second, third := avx2.load(lanes), avx2.zero(), avx2.zero()
	eachWeight(func(x reg.VecVirtual, element Mem) {
		VFMADD132PS(element, first, x)
		VMOVAPS(second, first)
		VMOVAPS(third, second)
		VMOVAPS(x, third)
	})
	VADDPS(second, first, first)
	VADDPS(third, first, first)
	VMOVUPS(first, lanes)
	finish()
}
