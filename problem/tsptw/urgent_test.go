package tsptw

import (
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/wend/wend/problem"
)

func TestFirstMovesAreThoseOfTheRoutesOnTime(t *testing.T) {
	const size = 6
	p, random := Problem{Window: 2, LatePenalty: 1}, rand.New(rand.NewPCG(1, 2))
	for range 100 {
		in, err := problem.Generate(p, size, random)
		if err != nil {
			t.Fatal(err)
		}
		var want []int32
		for _, order := range combin.Permutations(size, size) {
			route := make([]int32, size)
			for i, customer := range order {
				route[i] = int32(customer + 1)
			}
			if _, late := p.Check(in, problem.Solution{Routes: [][]int32{route}}); late == nil {
				want = append(want, route[0])
			}
		}
		slices.Sort(want)
		if got := p.Start(in).Allowed(nil); !slices.Equal(got, slices.Compact(want)) {
			t.Fatalf("the rules allow %v, and routes on time begin with %v", got, slices.Compact(want))
		}
	}
}
