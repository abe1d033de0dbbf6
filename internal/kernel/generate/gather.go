package main

import (
	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// group is kernel.Group.
const group = 4

// rowOf emits the address of the row that an entry of a node list names.
func rowOf(node Mem, matrix, stride reg.Register) reg.Register {
	row := GP64()
	MOVLQZX(node, row)
	IMULQ(stride, row)
	ADDQ(matrix, row)
	return row
}

func scores(set isa, name string, sumLanes bool) {
	function(name+set.name, "out, query, keys []float32, nodes []int32, stride int")
	out, query, keys, nodes, row := pointer("out"), pointer("query"), pointer("keys"), pointer("nodes"), stride("stride")
	end, groups := length("query"), length("nodes")
	SHLQ(U8(2), end)
	SHRQ(U8(2), groups)
	repeat(groups, func() {
		var rows [group]reg.Register
		var totals [group]reg.VecVirtual
		for j := range group {
			rows[j], totals[j] = rowOf(at(nodes, 4*j), keys, row), set.zero()
		}
		set.elements(end, func(s isa, offset reg.Register) {
			q := s.load(indexed(query, offset, 1))
			for j, total := range totals {
				VFMADD231PS(indexed(rows[j], offset, 1), q, s.view(total))
			}
		})
		var sums [group]reg.Register
		for j, total := range totals {
			set.fold(total, VADDPS)
			sums[j] = total.AsY()
		}
		if sumLanes {
			VHADDPS(sums[1], sums[0], sums[0])
			VHADDPS(sums[3], sums[2], sums[2])
			VHADDPS(sums[2], sums[0], sums[0])
			upper := XMM()
			VEXTRACTF128(U8(1), sums[0], upper)
			VADDPS(totals[0].AsX(), upper, upper)
			VMOVUPS(upper, at(out, 0))
			ADDQ(U8(4*group), out)
		} else {
			for j, sum := range sums {
				VMOVUPS(sum, at(out, j*laneBytes))
			}
			ADDQ(U32(group*laneBytes), out)
		}
		ADDQ(U8(4*group), nodes)
	})
	finish()
}

// mix emits kernel.Mix, in passes as wide as the rest of the row allows.
func mix(s isa) {
	function("mix"+s.name, "out, weights, values []float32, nodes []int32, stride int")
	out, values, row, left := pointer("out"), pointer("values"), stride("stride"), length("out")
	for width := 8; width*s.bytes >= group*laneBytes; width /= 2 {
		top, done := newLabel("pass"), newLabel("done")
		Label(top)
		CMPQ(left, U32(width*s.bytes/4))
		JL(LabelRef(done))
		sums := make([]reg.VecVirtual, width)
		for k := range sums {
			sums[k] = s.zero()
		}
		weights, nodes := pointer("weights"), pointer("nodes")
		repeat(length("nodes"), func() {
			value, weight := rowOf(at(nodes, 0), values, row), element(s, at(weights, 0), true)
			for k, sum := range sums {
				VFMADD231PS(at(value, k*s.bytes), weight, sum)
			}
			ADDQ(U8(4), nodes)
			ADDQ(U8(laneBytes), weights)
		})
		for k, sum := range sums {
			VMOVUPS(sum, at(out, k*s.bytes))
		}
		ADDQ(U32(width*s.bytes), out)
		ADDQ(U32(width*s.bytes), values)
		SUBQ(U32(width*s.bytes/4), left)
		JMP(LabelRef(top))
		Label(done)
	}
	finish()
}

// addProducts emits kernel.AddProducts. Memory bounds it, so wider vectors gain nothing.
func addProducts() {
	function("addProductsAVX2", "data [3]*float32, lists [3]*int32, strides [3]int, count, cols int")
	end, count := stride("cols"), stride("count")
	sweep(count, 4, func(entry reg.Register) {
		var rows [3]reg.Register
		for i := range rows {
			step := Load(Param("strides").Index(i), GP64())
			SHLQ(U8(2), step)
			rows[i] = rowOf(indexed(Load(Param("lists").Index(i), GP64()), entry, 1), Load(Param("data").Index(i), GP64()), step)
		}
		sweep(end, laneBytes, func(offset reg.Register) {
			sum := avx2.load(indexed(rows[0], offset, 1))
			VFMADD231PS(indexed(rows[2], offset, 1), avx2.load(indexed(rows[1], offset, 1)), sum)
			VMOVUPS(sum, indexed(rows[0], offset, 1))
		})
	})
	finish()
}
