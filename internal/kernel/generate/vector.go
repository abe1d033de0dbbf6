package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

func addScaled() {
	function("addScaledAVX2", "y, x *float32, count int, factor float32")
	addMultiple(avx2.scalar("factor"))
}

func addLanes() {
	function("addLanesAVX2", "y, x *float32, count int, lanes *[8]float32")
	addMultiple(avx2.load(at(integer("lanes"), 0)))
}

func addMultiple(factor reg.VecVirtual) {
	y, x := integer("y"), integer("x")
	sweep(stride("count"), laneBytes, func(offset reg.Register) {
		sum := avx2.load(indexed(y, offset, 1))
		VFMADD231PS(indexed(x, offset, 1), factor, sum)
		VMOVUPS(sum, indexed(y, offset, 1))
	})
	finish()
}

func dots() {
	function("dotLanesAVX2", "lanes *[8]float32, x, y *float32, count int")
	VMOVUPS(products(), at(integer("lanes"), 0))
	finish()

	TEXT("dotAVX2", NOSPLIT, "func(x, y *float32, count int) float32")
	Pragma("noescape")
	sum := products()
	acrossLanes(sum, VADDPS)
	VMOVSS(sum.AsX(), addressOf(ReturnIndex(0)))
	finish()
}

// products sums those of x and y, lane by lane.
func products() reg.VecVirtual {
	x, y, sum := integer("x"), integer("y"), avx2.zero()
	sweep(stride("count"), laneBytes, func(offset reg.Register) {
		VFMADD231PS(indexed(y, offset, 1), avx2.load(indexed(x, offset, 1)), sum)
	})
	return sum
}

// logits emits the twin of kernel.portableLogits.
func logits() {
	TEXT("logitsAVX2", NOSPLIT, "func(x, logs, odds *float32, count int, clip float32) float32")
	Pragma("noescape")
	x, logs, odds, end, clip := integer("x"), integer("logs"), integer("odds"), stride("count"), avx2.scalar("clip")
	top, previous := avx2.filled(-1e30), avx2.filled(-1e30)
	sweep(end, laneBytes, func(offset reg.Register) {
		VMAXPS(previous, top, top)
		squashed := tanh(avx2.load(indexed(x, offset, 1)))
		VMOVUPS(squashed, indexed(x, offset, 1))
		VMULPS(squashed, clip, previous)
		VMOVUPS(previous, indexed(logs, offset, 1))
	})
	VADDPS(indexed(odds, end, 1).Offset(-laneBytes), previous, previous)
	VMOVUPS(previous, indexed(logs, end, 1).Offset(-laneBytes))
	VMAXPS(previous, top, top)
	acrossLanes(top, VMAXPS)

	total := avx2.zero()
	sweep(end, laneBytes, func(offset reg.Register) {
		logit := avx2.load(indexed(logs, offset, 1))
		VSUBPS(top, logit, logit)
		VMOVUPS(logit, indexed(logs, offset, 1))
		power := avx2.exp(logit, 1)
		VMOVUPS(power, indexed(odds, offset, 1))
		VADDPS(power, total, total)
	})
	acrossLanes(total, VADDPS)
	VMOVSS(total.AsX(), addressOf(ReturnIndex(0)))
	finish()
}

// tanh returns 1 − 2/(exp(2x) + 1), which is off by about 1e-7.
func tanh(x reg.VecVirtual) reg.VecVirtual {
	x, one := avx2.exp(x, 2), avx2.filled(1)
	VADDPS(one, x, x)
	VDIVPS(x, avx2.filled(2), x)
	VSUBPS(x, one, x)
	return x
}

// acrossLanes combines the eight lanes of v, and leaves the result in each.
func acrossLanes(v reg.VecVirtual, combine func(...Op)) { acrossRuns(v, 8, combine) }

// acrossRuns does the same in each run of 2, 4 or 8 lanes.
func acrossRuns(v reg.VecVirtual, span int, combine func(...Op)) {
	const pairs, neighbours = 0x4e, 0xb1
	other := YMM()
	if span == 8 {
		VPERM2F128(U8(1), v, v, other)
		combine(other, v, v)
	}
	if span >= 4 {
		VPERMILPS(U8(pairs), v, other)
		combine(other, v, v)
	}
	VPERMILPS(U8(neighbours), v, other)
	combine(other, v, v)
}

func sumLanes() {
	for _, span := range []int{2, 4, 8} {
		avx2.rowwise(fmt.Sprint("sum", span, "Lanes"), 1, func(s isa, m []Mem) {
			sum := s.load(m[0])
			acrossRuns(sum, span, VADDPS)
			VMOVUPS(sum, m[0])
		})
	}
}

// distances takes a vector or more. The last one may overlap the one before.
func distances() {
	function("distancesAVX2", "out, xs, ys []float32, x, y float32")
	out, xs, ys, last := pointer("out"), pointer("xs"), pointer("ys"), length("out")
	x, y := avx2.scalar("x"), avx2.scalar("y")
	SHLQ(U8(2), last)
	SUBQ(U8(laneBytes), last)
	measure := func(offset reg.Register) {
		dx, dy := YMM(), YMM()
		VSUBPS(indexed(xs, offset, 1), x, dx)
		VSUBPS(indexed(ys, offset, 1), y, dy)
		VMULPS(dx, dx, dx)
		VFMADD231PS(dy, dy, dx)
		VSQRTPS(dx, dx)
		VMOVUPS(dx, indexed(out, offset, 1))
	}
	sweep(last, laneBytes, measure)
	measure(last)
	finish()
}
