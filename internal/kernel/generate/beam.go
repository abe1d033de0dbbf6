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

// pick emits kernel.Pick. Masked loads keep the last vector within its slices.
func pick() {
	const lanes, everyLane = 8, 0xff
	TEXT("pickAVX2", NOSPLIT, "func(into, scores *int32, words *uint32, setBits *[256][8]uint8, count int, bit uint32, floor int32) int")
	Pragma("noescape")
	into, scores, words, setBits := integer("into"), integer("scores"), integer("words"), integer("setBits")
	bit, floor, count, left := avx2.scalar("bit"), avx2.scalar("floor"), integer("count"), YMM()
	VMOVQ(count, left.AsX())
	VPBROADCASTD(left.AsX(), left)
	zero, first, lane, step := avx2.zero(), avx2.zero(), YMM(), YMM()
	VPMOVZXBD(at(setBits, everyLane*lanes), lane)
	VPCMPEQD(step, step, step)
	VPSLLD(U8(3), step, step) // minus the lanes
	picked := GP64()
	XORQ(picked, picked)
	sweep(count, lanes, func(i reg.Register) {
		live, low, open, indices, mask := YMM(), YMM(), YMM(), YMM(), GP64()
		VPCMPGTD(lane, left, live)
		VPMASKMOVD(indexed(scores, i, 4), live, low)
		VPMASKMOVD(indexed(words, i, 4), live, open)
		VPCMPGTD(low, floor, low)
		lacking(open, bit, zero)
		VPAND(live, open, open)
		VPANDN(open, low, open)
		VMOVMSKPS(open, mask.As32())
		VPMOVZXBD(indexed(setBits, mask, lanes), indices)
		VPADDD(first, indices, indices)
		VMOVDQU(indices, indexed(into, picked, 4))
		POPCNTQ(mask, mask)
		ADDQ(mask, picked)
		VPSUBD(step, first, first)
		VPADDD(step, left, left)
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
