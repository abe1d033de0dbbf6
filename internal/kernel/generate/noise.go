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
	function("advanceAVX2", "steps *[4]uint64, noise *[4][4]uint64, chances []uint16, places *[256]uint16")
	steps, chances, places, count := integer("steps"), pointer("chances"), integer("places"), GP64()
	most, one, zero := words(0xfffefffefffefffe), words(0x0001000100010001), avx2.zero()
	MOVQ(U32(8), count)
	withNoise(func(next func() reg.VecVirtual) {
		repeat(count, func() {
			var stays [2]reg.VecVirtual
			for i := range stays {
				place := at(places, i*bitsBytes)
				stays[i] = result(VPCMPEQW, zero, result(VPSUBUSW, result(VPMINUW, most, next()), lookUp(chances, place)))
				VMOVUPS(result(VPADDW, place, result(VPADDW, one, stays[i])), place)
			}
			taken := GP32()
			VPMOVMSKB(result(VPERMQ, U8(0b11011000), result(VPACKSSWB, stays[1], stays[0])), taken)
			NOTL(taken)
			MOVL(taken, at(steps, 0))
			ADDQ(U8(2*bitsBytes), places)
			ADDQ(U8(4), steps)
		})
	})
	finish()
}

// lookUp loads sixteen 16-bit entries of a table one by one, which on a Zen 3
// takes half as long as gathering them.
func lookUp(table reg.Register, indices Mem) reg.VecVirtual {
	halves := [2]reg.VecVirtual{avx2.zero(), avx2.zero()}
	for i := range 16 {
		index, half := GP64(), halves[i/8].AsX()
		MOVWQZX(indices.Offset(2*i), index)
		VPINSRW(U8(i%8), indexed(table, index, 2), half, half)
	}
	VINSERTI128(U8(1), halves[1].AsX(), halves[0], halves[0])
	return halves[0]
}
