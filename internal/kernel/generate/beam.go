package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// These are the offsets of the fields of kernel.Term and kernel.Visit.
const (
	termWord, termBit, termWeight, termBytes = 0, 4, 8, 12
	visitBase, visitTerms, visitTermCount    = 12, 16, 24
)

// beamBlock is the number of vectors that pick takes at a time.
const beamBlock = 4

// wordsOf returns where a term's word lies for the state at an offset.
func wordsOf(term, sets, stride, offset reg.Register) Mem {
	words := GP64()
	MOVL(at(term, termWord), words.As32())
	IMULQ(stride, words)
	ADDQ(sets, words)
	return indexed(words, offset, 4)
}

// rises sums a visit's terms for a block of states.
func rises(visit, sets, stride, offset reg.Register) (sums [beamBlock]reg.VecVirtual) {
	for v := range sums {
		sums[v] = avx2.broadcast(at(visit, visitBase))
	}
	term, left := GP64(), GP64()
	MOVQ(at(visit, visitTerms), term)
	MOVQ(at(visit, visitTermCount), left)
	unlessZero(left, func() {
		repeat(left, func() {
			words, bit, weight := wordsOf(term, sets, stride, offset), avx2.broadcast(at(term, termBit)), avx2.broadcast(at(term, termWeight))
			for v, sum := range sums {
				set := YMM()
				VPAND(words.Offset(v*laneBytes), bit, set)
				VPSIGND(set, weight, set)
				VPADDD(set, sum, sum)
			}
			ADDQ(U8(termBytes), term)
		})
	})
	return sums
}

// pick emits kernel.Visit.Pick. Where a store goes depends on the loads before
// it, and some processors hold later loads back until that is known. So it loads
// a block of vectors before it stores any.
func pick() {
	const lanes, everyLane = 8, 0xff
	TEXT("pickAVX2", NOSPLIT, "func(indices, picked, scores *int32, sets *uint32, setBits *[256][8]uint8, visit *uint32, size, stride int, gain, floor int32) int")
	Pragma("noescape")
	visit, sets, step, size := integer("visit"), integer("sets"), stride("stride"), integer("size")
	end, place, back, count := YMM(), YMM(), YMM(), GP64()
	VMOVQ(size, end.AsX())
	VPBROADCASTD(end.AsX(), end)
	VPMOVZXBD(at(integer("setBits"), everyLane*lanes), place)
	VPCMPEQD(back, back, back)
	VPSLLD(U8(3), back, back) // minus the lanes
	XORQ(count, count)
	sweep(size, beamBlock*lanes, func(i reg.Register) {
		var chosen [beamBlock]reg.VecVirtual
		var masks [beamBlock]reg.GPVirtual
		sums, words := rises(visit, sets, step, i), wordsOf(visit, sets, step, i)
		for v, score := range sums {
			VPADDD(avx2.scalar("gain"), score, score)
			VPADDD(indexed(integer("scores"), i, 4).Offset(v*laneBytes), score, score)
			open, low := avx2.broadcast(at(visit, termBit)), avx2.scalar("floor")
			VPAND(words.Offset(v*laneBytes), open, open)
			VPCMPEQD(avx2.zero(), open, open)
			VPCMPGTD(score, low, low)
			VPANDN(open, low, open)
			VPCMPGTD(place, end, low)
			VPAND(low, open, open)
			chosen[v], masks[v] = YMM(), GP64()
			VMOVMSKPS(open, masks[v].As32())
			VPMOVZXBD(indexed(integer("setBits"), masks[v], lanes), chosen[v])
			VPERMD(score, chosen[v], score)
			VPAND(back, place, low) // the place of the first lane
			VPADDD(low, chosen[v], chosen[v])
			VPSUBD(back, place, place)
		}
		indices, picked := integer("indices"), integer("picked")
		for v, mask := range masks {
			VMOVDQU(chosen[v], indexed(indices, count, 4))
			VMOVDQU(sums[v], indexed(picked, count, 4))
			POPCNTQ(mask, mask)
			ADDQ(mask, count)
		}
	})
	Store(count, ReturnIndex(0))
	finish()
}
