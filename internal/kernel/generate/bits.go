package main

import (
	"math/bits"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// bitsBytes is the size of a kernel.Bits, and pairGroup is kernel.pairGroup.
const bitsBytes, pairGroup = 32, 16

func bitKernels() {
	transposeBits()
	balance()
	countDifferences()
	addOverlaps()
	toss()
	advance()
}

// result emits an instruction of two operands into a new register.
func result(instruction func(...Op), a, b Op) reg.VecVirtual {
	v := YMM()
	instruction(a, b, v)
	return v
}

func and(a, b Op) reg.VecVirtual { v := YMM(); VPAND(a, b, v); return v }
func xor(a, b Op) reg.VecVirtual { v := YMM(); VPXOR(a, b, v); return v }

// words returns a vector with the value in each word.
func words(value uint64) reg.VecVirtual {
	r, v := GP64(), YMM()
	MOVQ(U64(value), r)
	VMOVQ(r, v.AsX())
	VPBROADCASTQ(v.AsX(), v)
	return v
}

// transposeBits takes two passes, each with three sizes of block on eight rows.
func transposeBits() {
	function("transposeBitsAVX2", "square *[64][4]uint64")
	for _, step := range []int{8, 1} {
		square, count := integer("square"), GP64()
		var masks [3]reg.VecVirtual
		for k := range masks {
			masks[k] = words((1<<64 - 1) / (1<<(step<<k) + uint64(1)))
		}
		MOVQ(U32(8), count)
		repeat(count, func() {
			var rows [8]reg.VecVirtual
			for i := range rows {
				rows[i] = avx2.load(at(square, i*step*bitsBytes))
			}
			for k, mask := range masks {
				for i := range rows {
					if i>>k&1 == 0 {
						exchange(rows[i], rows[i+1<<k], mask, U8(step<<k))
					}
				}
			}
			for i, row := range rows {
				VMOVUPS(row, at(square, i*step*bitsBytes))
			}
			ADDQ(U32(8/step*bitsBytes), square)
		})
	}
	finish()
}

func exchange(a, b, mask reg.VecVirtual, size U8) {
	t := and(mask, xor(b, result(VPSRLQ, size, a)))
	VPXOR(t, b, b)
	VPXOR(result(VPSLLQ, size, t), a, a)
}

// ripple adds a carry to a digit, and leaves the next carry.
func ripple(digit Mem, carry reg.VecVirtual) {
	old := avx2.load(digit)
	VMOVUPS(xor(old, carry), digit)
	VPAND(old, carry, carry)
}

func balance() {
	function("balanceAVX2", "column *[4]uint64, zeros, ones [][4]uint64")
	column, zeros, ones, end := integer("column"), pointer("zeros"), pointer("ones"), length("zeros")
	SHLQ(U8(5), end)
	one := avx2.load(indexed(ones, end, 1).Offset(-bitsBytes))
	VPANDN(at(column, 0), one, one)
	VPOR(indexed(zeros, end, 1).Offset(-bitsBytes), one, one)
	VMOVUPS(one, at(column, 0))
	zero := xor(one, allOnes())
	sweep(end, bitsBytes, func(offset reg.Register) {
		ripple(indexed(ones, offset, 1), one)
		ripple(indexed(zeros, offset, 1), zero)
	})
	finish()
}

func allOnes() reg.VecVirtual {
	v := avx2.zero()
	VPCMPEQD(v, v, v)
	return v
}

func countDifferences() {
	function("countDifferencesAVX2", "total, columns [][4]uint64, pairs [][2]int32")
	total, columns, pairs, groups, end := pointer("total"), pointer("columns"), pointer("pairs"), length("pairs"), length("total")
	digits := make([]reg.VecVirtual, bits.Len(pairGroup-1))
	for i := range digits {
		digits[i] = avx2.zero()
	}
	SHRQ(U8(len(digits)), groups)
	SUBQ(U8(len(digits)), end)
	SHLQ(U8(5), end)
	column := func(index int) Mem {
		r := GP64()
		MOVLQZX(at(pairs, 4*index), r)
		SHLQ(U8(5), r)
		return indexed(columns, r, 1)
	}
	// carry adds 2^level pairs to the digits, and returns what is worth 2^level.
	var carry func(level, first int) reg.VecVirtual
	carry = func(level, first int) reg.VecVirtual {
		if level == 0 {
			return xor(column(2*first), avx2.load(column(2*first+1)))
		}
		a, b, digit := carry(level-1, first), carry(level-1, first+1<<(level-1)), digits[level-1]
		either, both := xor(a, b), and(a, b)
		VPOR(and(either, digit), both, both)
		VPXOR(either, digit, digit)
		return both
	}
	repeat(groups, func() {
		high := carry(len(digits), 0)
		sweep(end, bitsBytes, func(offset reg.Register) { ripple(indexed(total, offset, 1).Offset(len(digits)*bitsBytes), high) })
		ADDQ(U32(8*pairGroup), pairs)
	})
	for i, digit := range digits {
		VMOVUPS(digit, at(total, i*bitsBytes))
	}
	finish()
}

// addOverlaps looks up the ones of each half byte (Muła et al. 2018).
func addOverlaps() {
	function("addOverlapsAVX2", "counts []int32, x, rows [][4]uint64, stride int, sign int32")
	counts, x, row, groups, end, size := pointer("counts"), pointer("x"), pointer("rows"), length("counts"), length("x"), integer("stride")
	SHRQ(U8(2), groups)
	SHLQ(U8(5), end)
	SHLQ(U8(5), size)
	table, low, sign := words(0x0302020102010100), words(0x0f0f0f0f0f0f0f0f), avx2.scalar("sign")
	VPUNPCKLQDQ(words(0x0403030203020201), table, table)
	repeat(groups, func() {
		var rows [group]reg.Register
		var sums [group]reg.VecVirtual
		for j := range group {
			rows[j], sums[j] = clone(row), avx2.zero()
			ADDQ(size, row)
		}
		sweep(end, bitsBytes, func(offset reg.Register) {
			mine := avx2.load(indexed(x, offset, 1))
			lower, upper := and(low, mine), and(low, result(VPSRLQ, U8(4), mine))
			for j, sum := range sums {
				theirs := avx2.load(indexed(rows[j], offset, 1))
				VPADDB(result(VPSHUFB, and(lower, theirs), table), sum, sum)
				VPADDB(result(VPSHUFB, and(upper, result(VPSRLQ, U8(4), theirs)), table), sum, sum)
			}
		})
		four := sumBytes(sums)
		VPSIGND(sign.AsX(), four, four)
		VPADDD(at(counts, 0), four, four)
		VMOVUPS(four, at(counts, 0))
		ADDQ(U8(4*group), counts)
	})
	finish()
}

// sumBytes returns the sum of each vector's bytes, in 32 bits.
func sumBytes(vectors [group]reg.VecVirtual) reg.Register {
	zero := avx2.zero()
	for _, v := range vectors {
		VPSADBW(zero, v, v)
	}
	pack := func(a, b reg.VecVirtual) reg.VecVirtual { return result(VPACKUSDW, b, a) }
	halves := pack(pack(vectors[0], vectors[1]), pack(vectors[2], vectors[3]))
	sums := XMM()
	VEXTRACTI128(U8(1), halves, sums)
	VPADDW(halves.AsX(), sums, sums)
	VPHADDW(sums, sums, sums)
	VPMOVZXWD(sums, sums)
	return sums
}
