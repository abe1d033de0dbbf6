package eda

import (
	"cmp"
	"math/rand/v2"
	"slices"
	"testing"
)

// brood makes solutions whose only gene is their key, and its tens their cost.
func brood(keys ...int32) (genes [][]int32, scores []Score) {
	for _, key := range keys {
		genes, scores = append(genes, []int32{key}), append(scores, Score{Cost: float64(key / 10), Key: uint64(key)})
	}
	return genes, scores
}

func wantMembers(t *testing.T, p *population[int32], want ...int32) {
	t.Helper()
	var got []int32
	for _, m := range p.members {
		got = append(got, m.genes[0])
	}
	if !slices.Equal(got, want) {
		t.Errorf("the members are %v, want %v", got, want)
	}
}

func TestTheBestDistinctSurviveAndNewcomersWinTies(t *testing.T) {
	p := newPopulation[int32](Options{Population: 3})
	p.merge(brood(30, 10, 10, 40, 20))
	wantMembers(t, p, 10, 20, 30)
	p.merge(brood(31, 20, 50))
	wantMembers(t, p, 10, 20, 31)
	p.merge(brood(30))
	wantMembers(t, p, 10, 20, 30)
}

func TestDuplicatesStayIfAsked(t *testing.T) {
	p := newPopulation[int32](Options{Population: 3, Duplicates: true})
	p.merge(brood(30, 10, 10, 20))
	wantMembers(t, p, 10, 10, 20)
}

func TestOffspringChallengeOnlyTheirParents(t *testing.T) {
	p := newPopulation[int32](Options{Population: 3})
	p.merge(brood(20, 40, 60))
	genes, scores := brood(30, 20, 10)
	p.succeed(genes, scores, 3)
	wantMembers(t, p, 10, 20, 40)
}

func TestRankingIsAStableSort(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	var r ranking
	for _, cost := range []func() float64{rng.NormFloat64, func() float64 { return float64(rng.IntN(600)) }, func() float64 { return 7 }} {
		costs, want := make([]float64, 1000), make([]int, 1000)
		r.reset()
		for i := range costs {
			costs[i], want[i] = cost(), i
			r.add(i, costs[i])
		}
		slices.SortStableFunc(want, func(a, b int) int { return cmp.Compare(costs[a], costs[b]) })
		if !slices.EqualFunc(r.sorted(), want, func(e entry, place int) bool { return e.place == place }) {
			t.Errorf("costs such as %v are out of order", costs[:3])
		}
	}
}

func TestKeySetAgreesWithAMap(t *testing.T) {
	rng, set, held := rand.New(rand.NewPCG(1, 2)), newKeySet(500), map[uint64]bool{}
	for range 2000 {
		key := rng.Uint64N(500)
		if set.add(key) == held[key] {
			t.Fatalf("key %d is held: %v", key, held[key])
		}
		held[key] = true
	}
}
