package kernel

import (
	"math/bits"
	"math/rand/v2"
)

// Noise is four of Doty-Humphrey's SFC64 generators, one in each word.
type Noise struct {
	state [4]Bits // a, b, c and the counter
}

// NewNoise draws the whole state from rng.
func NewNoise(rng *rand.Rand) (n Noise) {
	for i := range n.state {
		n.state[i] = Bits{rng.Uint64(), rng.Uint64(), rng.Uint64(), rng.Uint64()}
	}
	return n
}

func (n *Noise) next(w int) uint64 {
	s := &n.state
	b, c := s[1][w], s[2][w]
	out := s[0][w] + b + s[3][w]
	s[0][w], s[1][w], s[2][w] = b^b>>11, c+c<<3, bits.RotateLeft64(c, 24)+out
	s[3][w]++
	return out
}

// Toss draws a bit in each lane, with the chance, in units of 2⁻⁶⁴, that the
// lane's given bit picks. It compares a uniform number with the chance from the
// top digit down, and so settles half of the open lanes with each random bit.
func (n *Noise) Toss(heads, given *Bits, chance [2]uint64) {
	if active.toss != nil {
		active.toss(heads, given, &n.state, chance[0], chance[1])
		return
	}
	*heads = Bits{}
	var settled Bits
	for p, q := int64(chance[0]), int64(chance[1]); settled[0]&settled[1]&settled[2]&settled[3] != 1<<64-1; p, q = p<<1, q<<1 {
		for w := range heads {
			random := n.next(w)
			heads[w] |= random &^ settled[w] & (uint64(p>>63)&^given[w] | uint64(q>>63)&given[w])
			settled[w] |= random
		}
	}
}

// Certain is a chance of 1 to Advance. The others are in units of 2⁻¹⁶.
const Certain = 1<<16 - 1

// Advance moves each lane one place on with the chance at its place, and sets
// its bit of steps if so. The places must be in range.
func (n *Noise) Advance(steps *Bits, chances []uint16, places *[256]uint16) {
	if active.advance != nil {
		active.advance(steps, &n.state, chances, places)
		return
	}
	step := func(place *uint16, random uint64) uint64 {
		one := (uint64(min(uint16(random), Certain-1)) - uint64(chances[*place])) >> 63
		*place += uint16(one)
		return one
	}
	*steps = Bits{}
	for lane := 0; lane < len(places); lane += 4 {
		r, p := n.next(lane/4%4), (*[4]uint16)(places[lane:])
		steps[lane/64] |= (step(&p[0], r) | step(&p[1], r>>16)<<1 | step(&p[2], r>>32)<<2 | step(&p[3], r>>48)<<3) << (lane % 64)
	}
}
