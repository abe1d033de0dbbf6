package estimate

import (
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/baselines/internal/graph"
)

func TestChowLiuIsTheHeaviestTreeWithParentsFirst(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 2, 16, 17, 75} {
		information := make([]float32, n*n)
		for i := range information {
			information[i] = float32(rng.IntN(1000))
		}
		between := func(a, b int32) float64 { return float64(information[int(max(a, b))*n+int(min(a, b))]) }
		edges, err := graph.SpanDense(t.Context(), func(a, b int32) float64 { return -between(a, b) }, make([]float64, n))
		if err != nil {
			t.Fatal(err)
		}
		links, excess := ChowLiu(information, n, n/2), 0.0
		placed := map[int32]bool{int32(n / 2): true}
		for i, link := range links[1:] {
			if !placed[link.Parent] || placed[link.Variable] {
				t.Fatalf("%v is out of place in %v", link, links)
			}
			placed[link.Variable], excess = true, excess+between(link.Variable, link.Parent)+edges[i].Weight
		}
		if excess != 0 {
			t.Errorf("%d variables: the tree differs from the heaviest by %v", n, excess)
		}
	}
}
