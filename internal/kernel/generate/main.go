// Generate writes the x86 assembly of package kernel. It is a module of its
// own so that users of wend do not download avo.
package main

import (
	"fmt"

	. "github.com/mmcloughlin/avo/build"
	"github.com/mmcloughlin/avo/gotypes"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// isa is what kernels need to know of an instruction set.
type isa struct {
	name      string
	bytes     int // of a vector
	tileWidth int // in vectors
	vector    func() reg.VecVirtual
}

var (
	avx2   = isa{"AVX2", 32, 2, YMM}
	avx512 = isa{"AVX512", 64, 4, ZMM}
)

// laneBytes is the size of one element of eight lanes.
const laneBytes = 32

func main() {
	for _, set := range []isa{avx2, avx512} {
		for rows := 1; rows <= 6; rows++ {
			tile(set, rows, plainTile)
			tile(set, rows, laneTile)
		}
		sparse(set)
		elementwise(set)
		softmax(set)
		softmaxBackward(set)
		scores(set, "scores", false)
		scores(set, "dots", true)
		mix(set)
	}
	for rows := 1; rows <= 6; rows++ {
		tile(avx2, rows, fixedTile)
	}
	roundPairs()
	roundRows()
	nonzero()
	moveVectors()
	transpose()
	addOuter()
	sumOuter()
	addScaled()
	addProducts()
	addLanes()
	dots()
	sumLanes()
	distances()
	logits()
	bfloat()
	pick()
	bitKernels()
	Generate()
}

func function(name, parameters string) {
	TEXT(name, NOSPLIT, "func("+parameters+")")
	Pragma("noescape")
}

func finish() {
	VZEROUPPER()
	RET()
}

func integer(name string) reg.Register { return Load(Param(name), GP64()) }
func pointer(name string) reg.Register { return Load(Param(name).Base(), GP64()) }
func length(name string) reg.Register  { return Load(Param(name).Len(), GP64()) }

// stride loads a count of floats as a count of bytes.
func stride(name string) reg.Register {
	r := integer(name)
	SHLQ(U8(2), r)
	return r
}

func clone(r reg.Register) reg.Register {
	c := GP64()
	MOVQ(r, c)
	return c
}

func at(base reg.Register, offset int) Mem { return Mem{Base: base, Disp: offset} }
func indexed(base, index reg.Register, scale uint8) Mem {
	return Mem{Base: base, Index: index, Scale: scale}
}

var labels int

func newLabel(name string) string {
	labels++
	return fmt.Sprint(name, labels)
}

// repeat emits a loop that counts down from a positive number.
func repeat(count Op, body func()) {
	top := newLabel("repeat")
	Label(top)
	body()
	DECQ(count)
	JNZ(LabelRef(top))
}

// sweep emits a loop over offsets from 0 up to a positive end.
func sweep(end reg.Register, step int, body func(offset reg.Register)) {
	top, offset := newLabel("sweep"), GP64()
	XORQ(offset, offset)
	Label(top)
	body(offset)
	ADDQ(U32(step), offset)
	CMPQ(offset, end)
	JL(LabelRef(top))
}

// unlessZero emits code that is skipped if a register is zero.
func unlessZero(r reg.Register, body func()) {
	end := newLabel("skip")
	TESTQ(r, r)
	JZ(LabelRef(end))
	body()
	Label(end)
}

func (s isa) zero() reg.VecVirtual {
	v := s.vector()
	VXORPS(v, v, v)
	return v
}

func (s isa) load(from Mem) reg.VecVirtual {
	v := s.vector()
	VMOVUPS(from, v)
	return v
}

func (s isa) broadcast(from Mem) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(from, v)
	return v
}

// scalar broadcasts a float32 parameter.
func (s isa) scalar(name string) reg.VecVirtual {
	v := s.vector()
	VBROADCASTSS(address(name), v)
	return v
}

// address is where a parameter lies on the stack.
func address(name string) Mem { return addressOf(Param(name)) }

// baseAddress is where the pointer of a slice parameter lies on the stack.
func baseAddress(name string) Mem { return addressOf(Param(name).Base()) }

func addressOf(component gotypes.Component) Mem {
	basic, err := component.Resolve()
	if err != nil {
		panic(err)
	}
	return basic.Addr
}
