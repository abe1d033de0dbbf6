package kernel

import "math/bits"

// Bits is one bit of each of 256 independent problems: lane i is bit i%64 of
// word i/64. A slice of them can hold a binary number in each lane, the lowest
// digit first. The kernels on Bits give the same result in every set.
type Bits = [4]uint64

// bitKernels are the optional kernels of a set that work on Bits.
type bitKernels struct {
	transposeBits    func(square *[64]Bits)
	toss             func(heads, given *Bits, noise *[4]Bits, ifZero, ifOne uint64)
	advance          func(steps *Bits, noise *[4]Bits, chances []uint16, places *[256]uint16)
	balance          func(column *Bits, zeros, ones []Bits)
	countDifferences func(total, columns []Bits, pairs [][2]int32)
	addOverlaps      func(counts []int32, x, rows []Bits, stride int, sign int32)
}

// TransposeBits mirrors four squares of 64 by 64 bits, one in each word, by
// exchanging ever smaller blocks.
func TransposeBits(square *[64]Bits) {
	if active.transposeBits != nil {
		active.transposeBits(square)
		return
	}
	for size, mask := 32, uint64(1<<32-1); size > 0; size, mask = size/2, mask^mask<<(size/2) {
		for i := 0; i < 64; i = (i + size + 1) &^ size {
			a, b := &square[i], &square[(i+size)&63]
			for w := range a {
				t := (a[w]>>(size&63) ^ b[w]) & mask
				a[w], b[w] = a[w]^t<<(size&63), b[w]^t
			}
		}
	}
}

// Balance overrules a column in the lanes where its zeros or its ones are used
// up, and then counts it. Each count is a number of two digits or more, and is
// used up once its top digit is set.
func Balance(column *Bits, zeros, ones []Bits) {
	top := len(zeros) - 1
	if ones = ones[:top+1]; active.balance != nil {
		active.balance(column, zeros, ones)
		return
	}
	for w := range column {
		column[w] = column[w]&^ones[top][w] | zeros[top][w]
		increment(ones, w, column[w])
		increment(zeros, w, ^column[w])
	}
}

// increment adds one to a number in some lanes of word w.
func increment(number []Bits, w int, carry uint64) {
	for i := range number {
		digit := &number[i][w&3]
		*digit, carry = *digit^carry, *digit&carry
	}
}

// pairGroup is how many pairs the assembly counts in one pass.
const pairGroup = 16

// CountDifferences counts, for each lane, the pairs of columns that differ there.
// Lane i's count is in word i/64 of counts[i%64]. The pairs must be in range.
func CountDifferences(counts *[64]Bits, columns []Bits, pairs [][2]int32) {
	clear(counts[:])
	total := counts[:max(5, bits.Len(uint(len(pairs))))]
	whole := pairs[:len(pairs)&^(pairGroup-1)]
	if active.countDifferences != nil && len(whole) > 0 {
		active.countDifferences(total, columns, whole)
	} else {
		for w := range len(Bits{}) {
			carrySave(total, columns, whole, w)
		}
	}
	for _, p := range pairs[len(whole):] {
		for w := range len(Bits{}) {
			increment(total, w, columns[p[0]][w]^columns[p[1]][w])
		}
	}
	TransposeBits(counts)
}

// carrySave counts word w of eight pairs at a time (Harley and Seal).
func carrySave(total, columns []Bits, pairs [][2]int32, w int) {
	differ := func(p *[2]int32) uint64 { return columns[p[0]][w&3] ^ columns[p[1]][w&3] }
	var ones, twos, fours uint64
	for ; len(pairs) >= 8; pairs = pairs[8:] {
		var a, b, c, d uint64
		ones, a = addThree(ones, differ(&pairs[0]), differ(&pairs[1]))
		ones, b = addThree(ones, differ(&pairs[2]), differ(&pairs[3]))
		twos, c = addThree(twos, a, b)
		ones, a = addThree(ones, differ(&pairs[4]), differ(&pairs[5]))
		ones, b = addThree(ones, differ(&pairs[6]), differ(&pairs[7]))
		twos, d = addThree(twos, a, b)
		fours, a = addThree(fours, c, d)
		increment(total[3:], w, a)
	}
	total[0][w], total[1][w], total[2][w] = ones, twos, fours
}

func addThree(a, b, c uint64) (sum, carry uint64) { return a ^ b ^ c, a&b | (a^b)&c }

// overlapDepth is how many Bits the assembly sums before a byte could overflow.
const overlapDepth = 31

// AddOverlaps adds to each count, times sign (1 or -1), the number of ones that
// x shares with a row. rows is (len(counts), len(x)).
func AddOverlaps(counts []int32, x, rows []Bits, sign int32) {
	done := 0
	if rows = rows[:len(counts)*len(x)]; active.addOverlaps != nil && len(counts) >= Group {
		done = len(counts) &^ (Group - 1)
		for i := 0; i < len(x); i += overlapDepth {
			active.addOverlaps(counts[:done], x[i:min(i+overlapDepth, len(x))], rows[i:], len(x), sign)
		}
	}
	for r := done; r < len(counts); r++ {
		shared, row := 0, rows[r*len(x):][:len(x)]
		for i := range x {
			a, b := &x[i], &row[i]
			shared += bits.OnesCount64(a[0]&b[0]) + bits.OnesCount64(a[1]&b[1]) + bits.OnesCount64(a[2]&b[2]) + bits.OnesCount64(a[3]&b[3])
		}
		counts[r] += sign * int32(shared)
	}
}
