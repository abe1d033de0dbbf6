package kernel

import "unsafe"

// BeamBlock is how far [Visit.Pick] may read and write past the end of a group.
const BeamBlock = 4 * Lanes

// Term is a weight on one bit of a set of bits.
type Term struct {
	word, bit uint32
	// signed has the sign of the bit, so that the two multiply to the weight.
	signed int32
}

// NewTerm weighs the bit of a given index.
func NewTerm(index, weight int32) Term {
	t := Term{word: uint32(index) / 32, bit: 1 << (index % 32), signed: weight}
	if int32(t.bit) < 0 {
		t.signed = -weight
	}
	return t
}

// Visit is a step that adds one bit to the sets of a beam.
type Visit struct {
	// Bit must be clear in a set; its weight is not used.
	Bit Term
	// A score rises by Base plus the weights of the Terms that its set has,
	// which must not be more than zero in all.
	Base  int32
	Terms []Term
}

// Pick scores the visit for a group of states. It lists the index and the new
// score, with a gain added, of each that may make it and reaches the floor, and
// returns their number. Sets is (words, stride), from the group's first state on.
// Every slice needs room for BeamBlock entries more than the group has.
func (v *Visit) Pick(indices, picked, scores []int32, sets []uint32, stride int, gain, floor int32) int {
	size := len(scores)
	if active.pick != nil && size > 0 {
		padded := size + BeamBlock
		_, _, _ = indices[:padded], picked[:padded], scores[:padded]
		return active.pick(&indices[0], &picked[0], &scores[0], &sets[0], &setBits, (*uint32)(unsafe.Pointer(v)), size, stride, gain, floor)
	}
	count := 0
	for i, score := range scores {
		if sets[int(v.Bit.word)*stride+i]&v.Bit.bit != 0 || score+gain < floor {
			continue
		}
		rise := v.Base
		for _, t := range v.Terms {
			set := int32(sets[int(t.word)*stride+i] & t.bit)
			rise += t.signed * (set>>31 | int32(uint32(-set)>>31)) // the sign, with no branch
		}
		if score += gain + rise; score >= floor {
			indices[count], picked[count] = int32(i), score
			count++
		}
	}
	return count
}

// setBits lists the bits of each byte that are set.
var setBits = func() (table [256][Lanes]uint8) {
	for mask := range table {
		listed := table[mask][:0]
		for bit := range uint8(Lanes) {
			if mask>>bit&1 == 1 {
				listed = append(listed, bit)
			}
		}
	}
	return table
}()
