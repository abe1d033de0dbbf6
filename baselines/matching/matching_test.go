package matching_test

import (
	"context"
	"errors"
	"fmt"
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/baselines/matching"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

// lightest tries every mate for the lowest vertex of every subset.
func lightest(n int, weight func(a, b int32) float64) float64 {
	best := slices.Repeat([]float64{math.Inf(1)}, 1<<n)
	best[0] = 0
	for set := 1; set < len(best); set++ {
		a := bits.TrailingZeros(uint(set))
		for b := a + 1; b < n; b++ {
			if set>>b&1 == 1 {
				best[set] = min(best[set], best[set^1<<a^1<<b]+weight(int32(a), int32(b)))
			}
		}
	}
	return best[len(best)-1]
}

func total(t *testing.T, mates []int32, weight func(a, b int32) float64) (sum float64) {
	t.Helper()
	for v, mate := range mates {
		if int(mate) == v || int(mates[mate]) != v {
			t.Fatalf("%v is no matching", mates)
		}
		sum += weight(int32(v), mate) / 2
	}
	return sum
}

func randomEdges(n, count int, random *rand.Rand) []matching.Edge {
	edges, spread := make([]matching.Edge, count), 2<<random.IntN(8)
	for i := range edges {
		edges[i] = matching.Edge{From: random.Int32N(int32(n)), To: random.Int32N(int32(n)), Weight: float64(random.IntN(spread))}
	}
	return edges
}

func TestSparseEqualsBruteForce(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 4000 {
		n := 1 + random.IntN(12)
		edges := randomEdges(n, random.IntN(6*n), random)
		table := slices.Repeat([]float64{math.Inf(1)}, n*n)
		for i := range edges {
			edges[i].Weight -= 3
			a, b := int(edges[i].From), int(edges[i].To)
			table[a*n+b] = min(table[a*n+b], edges[i].Weight)
			table[b*n+a] = table[a*n+b]
		}
		weight := func(a, b int32) float64 { return table[int(a)*n+int(b)] }
		mates, err := matching.Sparse(t.Context(), n, edges)
		if want := lightest(n, weight); math.IsInf(want, 1) != errors.Is(err, matching.ErrImperfect) {
			t.Fatalf("%v: got the error %v, and the optimum is %v", edges, err, want)
		} else if err == nil && total(t, mates, weight) != want {
			t.Fatalf("%v: %v weighs %v, want %v", edges, mates, total(t, mates, weight), want)
		}
	}
}

func TestCompleteEqualsBruteForce(t *testing.T) {
	tourtest.Each(tourtest.Symmetric, 300, 2, 15, func(in *problem.Instance, random *rand.Rand) {
		index := neighbors.New(in, tourtest.Shuffled(in.Size(), random)[in.Size()%2:])
		mates, err := matching.Complete(t.Context(), index)
		if err != nil {
			t.Fatal(err)
		}
		if got, want := total(t, mates, index.Dist), lightest(index.Len(), index.Dist); !problem.Fits(got, want) {
			t.Fatalf("the matching weighs %v, want %v", got, want)
		}
	})
}

func TestPricingEqualsSolvingWithEveryEdge(t *testing.T) {
	tourtest.Each(tourtest.Symmetric, 140, 60, 220, func(in *problem.Instance, random *rand.Rand) {
		index := neighbors.New(in, tourtest.Shuffled(in.Size(), random)[in.Size()%2:])
		var edges []matching.Edge
		for a := range int32(index.Len()) {
			for b := range a {
				edges = append(edges, matching.Edge{From: a, To: b, Weight: index.Dist(a, b)})
			}
		}
		dense, denseErr := matching.Sparse(t.Context(), index.Len(), edges)
		priced, err := matching.Complete(t.Context(), index)
		if err := errors.Join(err, denseErr); err != nil {
			t.Fatal(err)
		}
		if got, want := total(t, priced, index.Dist), total(t, dense, index.Dist); math.Abs(got-want) > 1e-9*want {
			t.Fatalf("the matching weighs %v, want %v", got, want)
		}
	})
}

func TestJoinIsTheLightestSetWithItsParities(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for range 400 {
		n := 1 + random.IntN(7)
		edges := randomEdges(n, random.IntN(12), random)
		measure := func(set int) (odd []bool, weight float64) {
			var chosen []matching.Edge
			for i, e := range edges {
				if set>>i&1 == 1 {
					chosen, weight = append(chosen, e), weight+e.Weight
				}
			}
			return graph.Odd(n, chosen), weight
		}
		marked, want := measure(random.IntN(1 << len(edges)))
		for set := range 1 << len(edges) {
			if odd, weight := measure(set); slices.Equal(odd, marked) {
				want = min(want, weight)
			}
		}
		join, err := matching.Join(t.Context(), edges, marked)
		set := 0
		for _, i := range join {
			set |= 1 << i
		}
		if odd, got := measure(set); err != nil || got != want || !slices.Equal(odd, marked) {
			t.Fatalf("%v, marked %v: the join %v weighs %v, want %v (%v)", edges, marked, join, got, want, err)
		}
	}
}

func ExampleSparse() {
	path := []matching.Edge{{From: 0, To: 1, Weight: 2}, {From: 1, To: 2, Weight: 1}, {From: 2, To: 3, Weight: 2}}
	fmt.Println(matching.Sparse(context.Background(), 4, path))
	// Output: [1 0 3 2] <nil>
}
