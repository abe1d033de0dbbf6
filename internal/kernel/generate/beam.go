package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// lacking turns each word into all ones if it lacks the bit, and else into zero.
func lacking(words, bit, zero reg.VecVirtual) {
	VPAND(bit, words, words)
	VPCMPEQD(zero, words, words)
}

// pick emits kernel.Pick. Where a store goes depends on the loads before it, and
// some processors hold later loads back until that is known. So it loads a block
// of vectors before it stores any. Masked loads keep the last within the slices.
func pick() {
	const lanes, block, everyLane = 8, 4, 0xff
	TEXT("pickAVX2", NOSPLIT, "func(into, scores *int32, words *uint32, setBits *[256][8]uint8, count int, bit uint32, floor int32) int")
	Pragma("noescape")
	into, scores, words, setBits := integer("into"), integer("scores"), integer("words"), integer("setBits")
	bit, floor, count, end := avx2.scalar("bit"), avx2.scalar("floor"), integer("count"), YMM()
	VMOVQ(count, end.AsX())
	VPBROADCASTD(end.AsX(), end)
	zero, place, step := avx2.zero(), YMM(), YMM()
	VPMOVZXBD(at(setBits, everyLane*lanes), place)
	VPCMPEQD(step, step, step)
	VPSLLD(U8(3), step, step) // minus the lanes
	picked := GP64()
	XORQ(picked, picked)
	sweep(count, block*lanes, func(i reg.Register) {
		var indices [block]reg.VecVirtual
		var masks [block]reg.GPVirtual
		for v := range block {
			live, low, open := YMM(), YMM(), YMM()
			indices[v], masks[v] = YMM(), GP64()
			VPCMPGTD(place, end, live)
			VPMASKMOVD(indexed(scores, i, 4).Offset(v*laneBytes), live, low)
			VPMASKMOVD(indexed(words, i, 4).Offset(v*laneBytes), live, open)
			VPCMPGTD(low, floor, low)
			lacking(open, bit, zero)
			VPAND(live, open, open)
			VPANDN(open, low, open)
			VMOVMSKPS(open, masks[v].As32())
			VPMOVZXBD(indexed(setBits, masks[v], lanes), indices[v])
			VPAND(step, place, live) // the first place of the vector
			VPADDD(live, indices[v], indices[v])
			VPSUBD(step, place, place)
		}
		for v, mask := range masks {
			VMOVDQU(indices[v], indexed(into, picked, 4))
			POPCNTQ(mask, mask)
			ADDQ(mask, picked)
		}
	})
	Store(picked, ReturnIndex(0))
	finish()
}

// charge emits kernel.Charge for whole vectors.
func charge() {
	function("chargeAVX2", "scores *int32, words *uint32, count int, bit uint32, amount int32")
	scores, words := integer("scores"), integer("words")
	bit, amount, zero := avx2.scalar("bit"), avx2.scalar("amount"), avx2.zero()
	sweep(stride("count"), laneBytes, func(offset reg.Register) {
		score, due := avx2.load(indexed(scores, offset, 1)), avx2.load(indexed(words, offset, 1))
		lacking(due, bit, zero)
		VPAND(amount, due, due)
		VPSUBD(due, score, score)
		VMOVDQU(score, indexed(scores, offset, 1))
	})
	finish()
}
