package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// withNoise emits a body that draws from a kernel.Noise held in registers.
func withNoise(body func(next func() reg.VecVirtual)) {
	noise, minusOne := integer("noise"), allOnes()
	var state [4]reg.VecVirtual
	for i := range state {
		state[i] = avx2.load(at(noise, i*bitsBytes))
	}
	body(func() reg.VecVirtual {
		a, b, c, counter := state[0], state[1], state[2], state[3]
		out := result(VPADDQ, counter, result(VPADDQ, a, b))
		VPSUBQ(minusOne, counter, counter)
		VPXOR(result(VPSRLQ, U8(11), b), b, a)
		VPADDQ(result(VPSLLQ, U8(3), c), c, b)
		VPADDQ(xor(result(VPSLLQ, U8(24), c), result(VPSRLQ, U8(40), c)), out, c)
		return out
	})
	for i, v := range state {
		VMOVUPS(v, at(noise, i*bitsBytes))
	}
}

func toss() {
	function("tossAVX2", "heads, given *[4]uint64, noise *[4][4]uint64, ifZero, ifOne uint64")
	p, change, zero, heads, open := YMM(), YMM(), avx2.zero(), avx2.zero(), allOnes()
	VPBROADCASTQ(address("ifZero"), p)
	VPBROADCASTQ(address("ifOne"), change)
	VPXOR(p, change, change)
	given := avx2.load(at(integer("given"), 0))
	withNoise(func(next func() reg.VecVirtual) {
		top := newLabel("digit")
		Label(top)
		settled := and(open, next())
		VPXOR(settled, open, open)
		digit := xor(result(VPCMPGTQ, p, zero), and(given, result(VPCMPGTQ, change, zero)))
		VPOR(and(settled, digit), heads, heads)
		VPADDQ(p, p, p)
		VPADDQ(change, change, change)
		VPTEST(open, open)
		JNZ(LabelRef(top))
	})
	VMOVUPS(heads, at(integer("heads"), 0))
	finish()
}

func advance() {
	function("advanceAVX2", "steps *[4]uint64, noise *[4][4]uint64, chances []uint32, places *[256]uint32")
	steps, chances, places, count, low := integer("steps"), pointer("chances"), integer("places"), GP64(), words(0x0000ffff0000ffff)
	MOVQ(U32(16), count)
	withNoise(func(next func() reg.VecVirtual) {
		repeat(count, func() {
			random := next()
			for i, uniform := range []reg.VecVirtual{and(low, random), result(VPSRLD, U8(16), random)} {
				place, chance, taken := avx2.load(at(places, i*bitsBytes)), avx2.zero(), GP32()
				VPGATHERDD(allOnes(), indexed(chances, place, 4), chance)
				VPCMPGTD(uniform, chance, chance)
				VMOVUPS(result(VPSUBD, chance, place), at(places, i*bitsBytes))
				VMOVMSKPS(chance, taken)
				MOVB(taken.As8(), at(steps, i))
			}
			ADDQ(U8(2*bitsBytes), places)
			ADDQ(U8(2), steps)
		})
	})
	finish()
}
