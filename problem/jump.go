package problem

import (
	"crypto/subtle"
	"math/bits"

	"gonum.org/v1/gonum/mathext/prng"
)

// The Mersenne Twister's state is stateWords words. Each bit of them follows the
// recurrence whose polynomial is x^order plus x to each of the lowerTerms.
const stateWords, order = 624, 19937

var lowerTerms = [...]int{
	0, 1189, 1416, 1585, 1643, 1870, 2493, 2773, 3000, 3227, 3454, 3681, 3908, 4135, 4362, 4753, 5661, 6337, 6569, 7129,
	7477, 7525, 7583, 7752, 7979, 8206, 9505, 9901, 9969, 10128, 10693, 10761, 10920, 11089, 11147, 11157, 11215, 11321,
	11374, 11384, 11485, 11611, 11712, 11717, 11838, 11881, 11944, 11997, 12277, 12335, 12393, 12504, 12509, 12620, 12673,
	12731, 12736, 12789, 12905, 12958, 12963, 13137, 13185, 13190, 13243, 13301, 13412, 13528, 13533, 13639, 13697, 13760,
	13813, 13866, 14093, 14151, 14209, 14320, 14325, 14436, 14547, 14552, 14605, 14721, 14774, 14779, 14953, 15001, 15006,
	15059, 15117, 15228, 15344, 15349, 15455, 15513, 15576, 15629, 15682, 15909, 15967, 16025, 16136, 16141, 16252, 16363,
	16368, 16421, 16537, 16590, 16595, 16817, 16822, 16875, 16933, 17044, 17160, 17271, 17329, 17445, 17498, 17725, 17783,
	17841, 17952, 18068, 18179, 18237, 18406, 18633, 18691, 18860, 19087, 19314,
}

// jump passes over some 32-bit words of a stream that has been drawn from, in time
// logarithmic in their number (Haramoto et al. 2008). The state that far ahead is
// the sum of the states that the terms of x^words name, modulo the polynomial.
func jump(mt *prng.MT19937, words uint64) {
	const wordBytes, stateBytes = 4, 4 * stateWords
	var states []byte // the one that is i words ahead begins at word i
	for ahead := *mt; len(states) < wordBytes*order+stateBytes; {
		state, _ := ahead.MarshalBinary() // It never fails.
		states = append(states, state[:stateBytes]...)
		for range stateWords {
			ahead.Uint32()
		}
	}
	sum, _ := mt.MarshalBinary()
	clear(sum[:stateBytes]) // What follows is the place within the state, which stays.
	for i, coefficient := range power(words) {
		if coefficient == 1 {
			subtle.XORBytes(sum, sum[:stateBytes], states[wordBytes*i:])
		}
	}
	_ = mt.UnmarshalBinary(sum) // Only a short state fails.
}

// power lists the coefficients of x^n modulo the polynomial, by repeated squaring.
func power(n uint64) []byte {
	result := []byte{1}
	for place := bits.Len64(n) - 1; place >= 0; place-- {
		next := make([]byte, 2*order)
		for i, coefficient := range result {
			next[2*i+int(n>>place&1)] = coefficient
		}
		for excess := order - 1; excess >= 0; excess-- {
			if next[order+excess] == 1 {
				for _, term := range &lowerTerms {
					next[excess+term] ^= 1
				}
			}
		}
		result = next[:order]
	}
	return result
}
