package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

const cacheLine = 64

// tileKind says what the elements of a tile's operands are, and names it.
type tileKind string

const (
	plainTile tileKind = "tile"
	// In a laneTile, an element of a is eight floats, repeated across a vector.
	laneTile tileKind = "laneTile"
	// In a fixedTile they are pairs of integers, and the last of each line its scale.
	fixedTile tileKind = "fixedTile"
)

// tile emits a kernel.tileFunc.
func tile(s isa, rows int, kind tileKind) {
	function(fmt.Sprint(kind, rows, s.name), "c, a, b, add, bias []float32, cRow, aRow, aStep, addRow, bPanel, depth, tiles, panels int, relu bool")
	repeat(address("panels"), func() {
		tileColumn(s, rows, kind)
		// The parameters themselves move on to the next panel.
		ADDQ(stride("bPanel"), baseAddress("b"))
		for _, name := range []string{"c", "add", "bias"} {
			unlessZero(pointer(name), func() { ADDQ(U32(s.tileWidth*s.bytes), baseAddress(name)) })
		}
	})
	finish()
}

// tileColumn emits the tiles of one panel.
func tileColumn(s isa, rows int, kind tileKind) {
	c, a, add := pointer("c"), pointer("a"), pointer("add")
	cRow, aRow, aStep, addRow := stride("cRow"), stride("aRow"), stride("aStep"), stride("addRow")
	panelBytes := s.tileWidth * s.bytes

	// Each tile fetches a little of the next panel.
	next := stride("bPanel")
	ADDQ(pointer("b"), next)

	repeat(integer("tiles"), func() {
		if kind != laneTile {
			for line := range 4 * s.tileWidth {
				PREFETCHT1(at(next, line*cacheLine))
			}
			ADDQ(U32(4*s.tileWidth*cacheLine), next)
			prefetchRows(c, cRow, rows, panelBytes)
			unlessZero(add, func() { prefetchRows(add, addRow, rows, panelBytes) })
		}
		sums := make([][]reg.VecVirtual, rows)
		for i := range sums {
			for range s.tileWidth {
				sums[i] = append(sums[i], s.zero())
			}
		}
		accumulate(s, sums, a, aRow, aStep, kind)
		epilogue(s, sums, add, addRow)
		for _, row := range sums {
			for j, sum := range row {
				VMOVUPS(sum, at(c, j*s.bytes))
			}
			ADDQ(cRow, c)
			ADDQ(aRow, a)
		}
	})
}

func prefetchRows(start, stride reg.Register, rows, bytes int) {
	row := clone(start)
	for range rows {
		for offset := 0; offset < bytes; offset += cacheLine {
			PREFETCHT0(at(row, offset))
		}
		ADDQ(stride, row)
	}
}

// accumulate emits the loop over the depth.
func accumulate(s isa, sums [][]reg.VecVirtual, a, aRow, aStep reg.Register, kind tileKind) {
	b := pointer("b")
	bases := []reg.Register{clone(a)} // each reaches three rows
	if len(sums) > 3 {
		lower := GP64()
		LEAQ(indexed(a, aRow, 2), lower)
		ADDQ(aRow, lower)
		bases = append(bases, lower)
	}
	// step combines each sum with its elements at one depth.
	step := func(k int, combine func(x reg.VecVirtual, panel, sums []reg.VecVirtual)) {
		panel := make([]reg.VecVirtual, s.tileWidth)
		for j := range panel {
			panel[j] = s.load(at(b, (k*s.tileWidth+j)*s.bytes))
		}
		for i, row := range sums {
			from := at(bases[i/3], 0)
			if i%3 > 0 {
				from = indexed(bases[i/3], aRow, uint8(i%3))
			}
			combine(element(s, from, kind == laneTile), panel, row)
		}
		for _, base := range bases {
			ADDQ(aStep, base)
		}
	}
	steps := func(count reg.Register, each int) {
		unlessZero(count, func() {
			repeat(count, func() {
				for k := range each {
					step(k, kind.multiplyAdd)
				}
				ADDQ(U32(each*s.tileWidth*s.bytes), b)
			})
		})
	}
	if len(sums) == 6 {
		fours := kind.depth()
		SHRQ(U8(2), fours)
		steps(fours, 4)
	}
	rest := kind.depth()
	if len(sums) == 6 {
		ANDQ(U8(3), rest)
	}
	steps(rest, 1)
	if kind == fixedTile {
		step(0, func(rowScale reg.VecVirtual, columnScales, sums []reg.VecVirtual) {
			for j, sum := range sums {
				VCVTDQ2PS(sum, sum)
				VMULPS(rowScale, sum, sum)
				VMULPS(columnScales[j], sum, sum)
			}
		})
	}
}

// depth loads the number of products in each sum.
func (kind tileKind) depth() reg.Register {
	depth := integer("depth")
	if kind == fixedTile {
		DECQ(depth)
	}
	return depth
}

func (kind tileKind) multiplyAdd(x reg.VecVirtual, panel, sums []reg.VecVirtual) {
	if kind != fixedTile {
		for j, sum := range sums {
			VFMADD231PS(panel[j], x, sum)
		}
		return
	}
	products := YMM()
	VPMADDWD(panel[0], x, products)
	VPMADDWD(panel[1], x, x)
	VPADDD(products, sums[0], sums[0])
	VPADDD(x, sums[1], sums[1])
}

// element fills a vector with one element of a left operand.
func element(s isa, from Mem, lanes bool) reg.VecVirtual {
	switch {
	case !lanes:
		return s.broadcast(from)
	case s.bytes == laneBytes:
		return s.load(from)
	}
	x := s.vector()
	VBROADCASTF32X8(from, x)
	return x
}

// epilogue emits the optional sum, bias and ReLU.
func epilogue(s isa, sums [][]reg.VecVirtual, add, addRow reg.Register) {
	addTo := func(row []reg.VecVirtual, from reg.Register) {
		for j, sum := range row {
			VADDPS(at(from, j*s.bytes), sum, sum)
		}
	}
	unlessZero(add, func() {
		for _, row := range sums {
			addTo(row, add)
			ADDQ(addRow, add)
		}
	})
	bias := pointer("bias")
	unlessZero(bias, func() {
		for _, row := range sums {
			addTo(row, bias)
		}
	})
	relu := GP64()
	MOVBQZX(address("relu"), relu)
	unlessZero(relu, func() {
		zero := s.zero()
		for _, row := range sums {
			for _, sum := range row {
				VMAXPS(sum, zero, sum) // this order keeps a NaN
			}
		}
	})
}

// sparse emits c += a·b for one panel of eight vectors, over the elements of
// each row of a that its mask lists.
func sparse(s isa) {
	function("sparse"+s.name, "c, a, b []float32, masks []uint64, cRow, aRow, aStep int")
	c, a, b, masks := pointer("c"), pointer("a"), pointer("b"), pointer("masks")
	cRow, aRow, aStep := stride("cRow"), stride("aRow"), stride("aStep")
	const width = 8
	repeat(length("masks"), func() {
		for offset := 0; offset < width*s.bytes; offset += cacheLine {
			PREFETCHT0(indexed(c, cRow, 2).Offset(offset))
		}
		for offset := 0; offset < 4*cacheLine; offset += cacheLine {
			PREFETCHT0(indexed(a, aRow, 2).Offset(offset))
		}
		sums := make([]reg.VecVirtual, width)
		for j := range sums {
			sums[j] = s.load(at(c, j*s.bytes))
		}
		mask := GP64()
		MOVQ(at(masks, 0), mask)
		unlessZero(mask, func() {
			top, k, row := newLabel("nonzero"), GP64(), GP64()
			Label(top)
			TZCNTQ(mask, k)
			IMUL3Q(U32(width*s.bytes), k, row)
			IMULQ(aStep, k)
			ADDQ(b, row)
			x := s.broadcast(indexed(a, k, 1))
			for j, sum := range sums {
				VFMADD231PS(at(row, j*s.bytes), x, sum)
			}
			BLSRQ(mask, mask)
			JNZ(LabelRef(top))
		})
		for j, sum := range sums {
			VMOVUPS(sum, at(c, j*s.bytes))
		}
		ADDQ(cRow, c)
		ADDQ(aRow, a)
		ADDQ(U8(8), masks)
	})
	finish()
}

// nonzero emits the masks of rows of 64 floats.
func nonzero() {
	function("nonzeroAVX2", "masks []uint64, a []float32, stride int")
	masks, a, row := pointer("masks"), pointer("a"), stride("stride")
	zero := avx2.zero()
	repeat(length("masks"), func() {
		for j := range 8 {
			const notEqual = 4
			differs, bits := YMM(), GP32()
			VCMPPS(U8(notEqual), at(a, j*32), zero, differs)
			VMOVMSKPS(differs, bits)
			MOVB(bits.As8(), at(masks, j))
		}
		ADDQ(row, a)
		ADDQ(U8(8), masks)
	})
	finish()
}
