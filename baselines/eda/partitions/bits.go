package partitions

import "math/bits"

const wordBits = 64

func wordsFor(n int) int { return (n + wordBits - 1) / wordBits }

func bit(x []uint64, v int) uint64 { return x[v/wordBits] >> (v % wordBits) & 1 }

func flip(x []uint64, v int) { x[v/wordBits] ^= 1 << (v % wordBits) }

// lowBits is a word whose lowest n bits are set, as far as it has them.
func lowBits(n int) uint64 { return 1<<max(n, 0) - 1 }

func countOnes(x []uint64) (count int) {
	for _, word := range x {
		count += bits.OnesCount64(word)
	}
	return count
}

func hamming(x, y []uint64) (count int) {
	for i, word := range x {
		count += bits.OnesCount64(word ^ y[i])
	}
	return count
}

// mirror writes x with its n bits inverted.
func mirror(into, x []uint64, n int) {
	for i, word := range x {
		into[i] = ^word
	}
	into[len(x)-1] &= ^uint64(0) >> (len(x)*wordBits - n)
}

func unpack(x []uint64, n int) []int32 {
	sides := make([]int32, n)
	for v := range sides {
		sides[v] = int32(bit(x, v))
	}
	return sides
}

func pack(x []uint64, sides []int32) {
	clear(x)
	for v, side := range sides {
		x[v/wordBits] |= uint64(side) << (v % wordBits)
	}
}

func newRows(count, words int) [][]uint64 {
	rows, all := make([][]uint64, count), make([]uint64, count*words)
	for i := range rows {
		rows[i] = all[i*words:][:words]
	}
	return rows
}
