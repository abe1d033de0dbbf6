package problem

import (
	"testing"

	"gonum.org/v1/gonum/mathext/prng"
)

func TestJumpingEqualsDrawing(t *testing.T) {
	var drawn prng.MT19937
	drawn.Seed(7)
	drawn.Uint32()
	for _, words := range []uint64{0, 1, 623, stateWords, order, 3_000_001} {
		jumped := drawn
		jump(&jumped, words)
		for range words {
			drawn.Uint32()
		}
		for i := range 2 * stateWords {
			if got, want := jumped.Uint32(), drawn.Uint32(); got != want {
				t.Fatalf("word %d after a jump of %d is %d, not %d", i, words, got, want)
			}
		}
	}
}
