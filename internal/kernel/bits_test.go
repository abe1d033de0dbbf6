package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

func randomBits(random *rand.Rand, n int) []Bits {
	all := make([]Bits, n)
	for i := range all {
		all[i] = Bits{random.Uint64(), random.Uint64(), random.Uint64(), random.Uint64()}
	}
	return all
}

func laneOf(b Bits, lane int) uint64 { return b[lane/64] >> (lane % 64) & 1 }

func TestTransposeBitsMirrorsEachSquare(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		before := [64]Bits(randomBits(random, 64))
		after := before
		TransposeBits(&after)
		for i := range 64 * 256 {
			if row, lane := i/256, i%256; laneOf(after[row], lane) != laneOf(before[lane%64], lane&^63+row) {
				t.Fatalf("row %d differs in lane %d", row, lane)
			}
		}
	})
}

func TestBalanceForcesTheRestOnceACountIsUsedUp(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		zeros, ones := make([]Bits, 4), make([]Bits, 4) // eight of each
		var counts [256][2]int
		for _, drawn := range randomBits(random, 16) {
			column := drawn
			Balance(&column, zeros, ones)
			for lane := range counts {
				want := laneOf(drawn, lane)
				if counts[lane][want] == 8 {
					want = 1 - want
				}
				if counts[lane][want]++; laneOf(column, lane) != want {
					t.Fatalf("lane %d is not %d with the counts %v", lane, want, counts[lane])
				}
			}
		}
	})
}

func TestCountDifferencesCountsEachLane(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		columns := randomBits(random, 9)
		for _, n := range []int{0, 1, 15, 16, 32, 1003} {
			pairs, counts := make([][2]int32, n), [64]Bits(randomBits(random, 64))
			for i := range pairs {
				pairs[i] = [2]int32{random.Int32N(2), 2 + random.Int32N(7)}
			}
			CountDifferences(&counts, columns, pairs)
			for lane := range 256 {
				var want uint64
				for _, p := range pairs {
					want += laneOf(columns[p[0]], lane) ^ laneOf(columns[p[1]], lane)
				}
				if got := counts[lane%64][lane/64]; got != want {
					t.Fatalf("%d pairs, lane %d: got %d, want %d", n, lane, got, want)
				}
			}
		}
	})
}

func TestAddOverlapsCountsSharedOnes(t *testing.T) {
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for i, width := range []int{0, 1, 31, 32, 70} {
			rows, counts, sign := randomBits(random, 11*width), slices.Repeat([]int32{5}, 11), int32(1-i%2*2)
			for j := range 2 * width { // two full rows reach the largest sums
				rows[j] = Bits{math.MaxUint64, math.MaxUint64, math.MaxUint64, math.MaxUint64}
			}
			x := rows[i%3*width:][:width]
			AddOverlaps(counts, x, rows, sign)
			for r, got := range counts {
				want := int32(5)
				for j := range 256 * width {
					want += sign * int32(laneOf(x[j/256], j%256)&laneOf(rows[r*width+j/256], j%256))
				}
				if got != want {
					t.Fatalf("width %d, row %d: got %d, want %d", width, r, got, want)
				}
			}
		}
	})
}

func TestEverySetDrawsTheSameBits(t *testing.T) {
	var want []Bits
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		noise, got, chances := NewNoise(random), randomBits(random, 200), make([]uint16, 100)
		var places [256]uint16
		for i := range chances {
			chances[i] = uint16(min(random.Uint32N(Certain+9999), Certain))
		}
		for i := 0; i < len(got); i += 2 {
			noise.Advance(&got[i], chances, &places)
			noise.Toss(&got[i+1], &got[i], [2]uint64{random.Uint64(), random.Uint64()})
		}
		if want == nil {
			want = got
		}
		if !slices.Equal(got, want) {
			t.Error("the bits differ from the portable ones")
		}
	})
}
