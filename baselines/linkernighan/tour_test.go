package linkernighan

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/internal/tourtest"
)

func from(v int32, cycle []int32) []int32 {
	i := slices.Index(cycle, v)
	return slices.Concat(cycle[i:], cycle[:i])
}

func TestReversalsEqualThoseOfASlice(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for round := range 100 {
		n := 3 + random.IntN(80)
		cycle := newTour(tourtest.Shuffled(n, random), round%2 == 0)
		for range 200 {
			want := from(random.Int32N(int32(n)), cycle.appendTo(nil))
			path := want[:1+random.IntN(n)]
			cycle.reverse(path[0], path[len(path)-1])
			slices.Reverse(path)
			got := from(want[0], cycle.appendTo(nil))
			if got[1] != want[1] {
				slices.Reverse(want[1:])
			}
			if !slices.Equal(got, want) {
				t.Fatalf("got %v, want %v", got, want)
			}
			falls := 0
			for i, v := range got {
				if before, after := cycle.around(v); before != got[(i+n-1)%n] || after != got[(i+1)%n] {
					t.Fatalf("in %v, node %d lies between %d and %d", got, v, before, after)
				}
				if cycle.key(got[(i+1)%n]) <= cycle.key(v) {
					falls++
				}
			}
			if falls != 1 {
				t.Fatalf("the keys fall %d times round the cycle", falls)
			}
		}
	}
}
