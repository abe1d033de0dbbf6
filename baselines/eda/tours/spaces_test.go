package tours

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/edatest"
	"github.com/wend/wend/baselines/improve"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
)

func scoreOf(t *testing.T, space eda.Space[int32], x []int32) eda.Score {
	t.Helper()
	scores := make([]eda.Score, 1)
	space.Evaluate(t.Context(), [][]int32{x}, scores)
	return scores[0]
}

func TestCycleScoresAreTheCheckers(t *testing.T) {
	tourtest.Each(tourtest.All, 90, 3, 12, func(in *problem.Instance, rng *rand.Rand) {
		if rng.IntN(2) == 0 {
			tourtest.Fix(in, rng)
		}
		space, _ := NewCycles(in, []improve.Neighborhood{nil, improve.TwoOpt}[rng.IntN(2)])
		x := tourtest.Shuffled(in.Size(), rng)
		cost := scoreOf(t, space, x).Cost
		edatest.Near(t, "the cost", cost, tourtest.Length(t, in, space.Decode(x).Route()), 1e-9*cost)
	})
}

func TestATourDiffersFromItsReverseOnlyIfDirected(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for distance, in := range map[int]*problem.Instance{0: tourtest.Uniform(5, rng), 5: tourtest.Asymmetric(5, rng)} {
		space, _ := NewCycles(in, nil)
		x, back := []int32{0, 1, 2, 3, 4}, []int32{2, 1, 0, 4, 3}
		if same := scoreOf(t, space, x).Key == scoreOf(t, space, back).Key; same != (distance == 0) || space.Distance(x, back) != distance {
			t.Errorf("same key %v at distance %d, want %d", same, space.Distance(x, back), distance)
		}
	}
}

// smallFleet has three customers, of whom two fit a vehicle, and three depots.
func smallFleet(moves improve.Neighborhood) *Fleet {
	in := tourtest.Uniform(4, rand.New(rand.NewPCG(1, 2)))
	in.Demand, in.Capacity = []float64{0, 1, 1, 1}, 2
	f, _ := NewFleet(in, moves)
	return f
}

func TestEveryFleetPermutationIsFeasible(t *testing.T) {
	for _, f := range []*Fleet{smallFleet(nil), smallFleet(improve.Swap)} {
		for _, x := range orders(f.size) {
			got := scoreOf(t, f, x).Cost
			want, err := cvrp.Problem{}.Check(f.in, f.Decode(x))
			if err != nil || len(slices.Compact(slices.Sorted(slices.Values(x)))) != f.size {
				t.Fatalf("%v: %v", x, err)
			}
			edatest.Near(t, "the cost", got, want, 1e-9)
		}
	}
}

func TestClustersSamplesFollowItsProbabilities(t *testing.T) {
	f := smallFleet(nil)
	m := &Clusters{Space: f, Edge: Edge{Directed: true, Smoothing: 1}}
	edatest.Fit(m, [][]int32{{0, 1, 2, 4, 3, 5}, {0, 1, 2, 3, 4, 5}, {0, 2, 4, 3, 1, 5}})
	walks := [][]int32{{0, 1, 2, 0, 3}, {0, 1, 2, 0, 3}, {0, 2, 0, 3, 1}}
	q := func(a, b int32) float64 { return map[int32]float64{1 * 2: 0.6, 1 * 3: 0.4, 2 * 3: 0.2}[a*b] }
	edatest.Near(t, "the chance that 1 and 2 share a route", m.together[1*4+2], q(1, 2), 1e-12)

	chances := map[[6]int32]float64{}
	add := func(p float64, routes ...[]int32) {
		var x [6]int32
		f.encode(x[:], routes)
		chances[x] += p / 6
	}
	join := func(a, b int32) float64 { return q(a, b) * q(a, b) }
	first := func(a, b int32) float64 { return walkProbability(&m.Edge, walks, []int32{0, a, b}, 1) }
	for _, order := range orders(3) {
		a, b, c := order[0]+1, order[1]+1, order[2]+1
		alone := (1 - q(a, c)) * (1 - q(b, c))
		joined := join(a, b) / (join(a, b) + 1 - q(a, b))
		apart := (1 - joined) / (join(a, c) + join(b, c) + alone)
		add(apart*alone, []int32{a}, []int32{b}, []int32{c})
		for _, turn := range []func(u, v int32) []int32{func(u, v int32) []int32 { return []int32{u, v} }, func(u, v int32) []int32 { return []int32{v, u} }} {
			ab, ac, bc := turn(a, b), turn(a, c), turn(b, c)
			add(joined*first(ab[0], ab[1]), ab, []int32{c})
			add(apart*join(a, c)*first(ac[0], ac[1]), ac, []int32{b})
			add(apart*join(b, c)*first(bc[0], bc[1]), []int32{a}, bc)
		}
	}
	edatest.Follow(t, edatest.Samples(m, make([]int32, 6)), orders(6), func(x []int32) float64 { return chances[[6]int32(x)] })
}
