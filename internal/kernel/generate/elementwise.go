package main

import (
	"fmt"
	"math"

	. "github.com/mmcloughlin/avo/build"
	. "github.com/mmcloughlin/avo/operand"
	"github.com/mmcloughlin/avo/reg"
)

// rowwise emits a kernel.rowFunc, whose body gets one vector of each operand.
func (s isa) rowwise(name string, count int, body func(s isa, operands []Mem)) {
	function(name+s.name, "data [6]*float32, strides [6]int, rows, cols int, scalar float32")
	starts := make([]reg.Register, count)
	for i := range starts {
		starts[i] = Load(Param("data").Index(i), GP64())
	}
	end := stride("cols")
	repeat(integer("rows"), func() {
		s.elements(end, func(s isa, offset reg.Register) {
			operands := make([]Mem, count)
			for i, start := range starts {
				operands[i] = indexed(start, offset, 1)
			}
			body(s, operands)
		})
		for i, start := range starts {
			LEAQ(indexed(start, Load(Param("strides").Index(i), GP64()), 4), start)
		}
	})
	finish()
}

func elementwise(s isa) {
	s.rowwise("add", 2, func(s isa, m []Mem) {
		sum := s.load(m[0])
		VADDPS(m[1], sum, sum)
		VMOVUPS(sum, m[0])
	})
	s.rowwise("affine", 6, func(s isa, m []Mem) {
		sum := s.load(m[5])
		VFMADD231PS(m[4], s.load(m[3]), sum)
		VFMADD231PS(m[2], s.load(m[1]), sum)
		VMOVUPS(sum, m[0])
	})
	s.rowwise("moments", 6, func(s isa, m []Mem) {
		x, y := s.load(m[2]), s.load(m[4])
		VSUBPS(m[3], x, x)
		VSUBPS(m[5], y, y)
		VFMADD213PS(m[1], x, y)
		VADDPS(m[0], x, x)
		VMOVUPS(x, m[0])
		VMOVUPS(y, m[1])
	})
	s.rowwise("gate", 2, func(s isa, m []Mem) {
		const atLeast = 13
		d, scaled, closed := s.load(m[0]), s.scalar("scalar"), s.zero()
		if s.bytes == laneBytes {
			VCMPPS(U8(atLeast), m[1], closed, closed)
			VMULPS(d, scaled, scaled)
			VBLENDVPS(closed, scaled, d, d)
		} else {
			VCMPPS(U8(atLeast), m[1], closed, reg.K1)
			VMULPS(d, scaled, reg.K1, d)
		}
		VMOVUPS(d, m[0])
	})
	s.rowwise("overRoot", 6, func(s isa, m []Mem) {
		const leastSquare = 1e-30 // that of package kernel
		mean, g, change := s.load(m[2]), s.load(m[3]), s.filled(leastSquare)
		VFMADD231PS(g, g, change)
		VSUBPS(mean, change, change)
		VFMADD231PS(s.scalar("scalar"), change, mean)
		VMOVUPS(mean, m[2])
		VSQRTPS(mean, mean)
		VADDPS(m[5], mean, mean)
		VDIVPS(mean, s.load(m[1]), mean)
		sum := s.load(m[0])
		VFMADD231PS(m[4], mean, sum)
		VMOVUPS(sum, m[0])
	})
	s.rowwise("sigmoid", 2, func(s isa, m []Mem) {
		sum, one := s.exp(s.load(m[1]), -1), s.filled(1)
		VADDPS(one, sum, sum)
		VDIVPS(sum, one, sum)
		VMOVUPS(sum, m[0])
	})
	s.rowwise("sigmoidBackward", 2, func(s isa, m []Mem) {
		slope := s.load(m[1])
		VFNMADD231PS(slope, slope, slope)
		VMULPS(m[0], slope, slope)
		VMOVUPS(slope, m[0])
	})
	s.rowwise("exp", 2, func(s isa, m []Mem) {
		VMOVUPS(s.exp(s.load(m[1]), 1), m[0])
	})
}

var constants = map[float32]Mem{}

// inMemory is eight lanes of one value.
func inMemory(value float32) Mem {
	if _, ok := constants[value]; !ok {
		bits := math.Float32bits(value)
		constants[value] = GLOBL(fmt.Sprintf("float%08x", bits), RODATA|NOPTR)
		for i := 0; i < laneBytes; i += 8 {
			DATA(i, U64(uint64(bits)<<32|uint64(bits)))
		}
	}
	return constants[value]
}

// filled is a new vector of one value. The linker aligns no more than eight
// lanes, so a wider vector is broadcast.
func (s isa) filled(value float32) reg.VecVirtual {
	if s.bytes == laneBytes {
		return s.load(inMemory(value))
	}
	return s.broadcast(inMemory(value))
}

// constant is an operand of one value.
func (s isa) constant(value float32) Op {
	if s.bytes == laneBytes {
		return inMemory(value)
	}
	return s.filled(value)
}

// expLimit is that of package kernel.
const expLimit = 60

// exp returns exp(factor·x), and overwrites x.
func (s isa) exp(x reg.VecVirtual, factor float32) reg.VecVirtual {
	VMULPS(s.constant(factor*math.Log2E), x, x)
	VMINPS(x, s.filled(expLimit), x)
	return s.exp2(x)[0]
}

// exp2 returns 2^x for each x up to the limit, and overwrites them. It splits x
// into a whole number, which goes into the exponent, and a fraction within ±1/2,
// whose power a polynomial gives to 2e-7. The chain is long, so the vectors take
// each step together.
func (s isa) exp2(xs ...reg.VecVirtual) []reg.VecVirtual {
	shifted, powers := make([]reg.VecVirtual, len(xs)), make([]reg.VecVirtual, len(xs))
	floor := s.filled(-expLimit)
	for _, x := range xs {
		VMAXPS(x, floor, x) // this order keeps a NaN
	}
	// Adding 1.5·2^23 rounds, and leaves the biased exponent in the low bits.
	magic := s.filled(3<<22 + 127)
	for i, x := range xs {
		shifted[i] = s.vector()
		VADDPS(magic, x, shifted[i])
	}
	for i, x := range xs {
		whole := s.vector()
		VSUBPS(magic, shifted[i], whole)
		VSUBPS(whole, x, x)
	}
	for i := range xs {
		powers[i] = s.filled(1.326472e-3)
	}
	for _, value := range []float32{9.671513e-3, 5.550734e-2, 0.2402224, 0.6931470, 1} {
		coefficient := s.filled(value)
		for i, x := range xs {
			VFMADD213PS(coefficient, x, powers[i])
		}
	}
	for i, power := range powers {
		VPSLLD(U8(23), shifted[i], shifted[i])
		VMULPS(shifted[i], power, power)
	}
	return powers
}
