package dpdp

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// recomputed is the potential of a state, summed from its definition.
func recomputed(in *problem.Instance, h *problem.Heatmap, visited func(int32) bool) (sum float64) {
	n, farthest := int32(in.Size()), math.SmallestNonzeroFloat64
	for i := range n {
		farthest = max(farthest, in.Dist(i, 0))
	}
	for i := range n {
		var total, most float64
		for k := range n {
			total, most = total+float64(h.At(k, i)), max(most, float64(h.At(k, i)))
		}
		for j := int32(1); j < n; j++ {
			if total > 0 && !visited(j) && (i == 0 || !visited(i)) {
				sum += float64(h.At(j, i)) / total * most * (1 - 0.1*(in.Dist(i, 0)/farthest-0.5))
			}
		}
	}
	return sum
}

func TestIncrementalPotentialEqualsTheRecomputed(t *testing.T) {
	routetest.Each(t, "atsp", 18, 3, 40, func(c routetest.Case) {
		in, n, heat := c.Instance, c.Instance.Size(), new(problem.Heatmap)
		for range n {
			heat.AddRow([]int32{c.Rand.Int32N(int32(n)), c.Rand.Int32N(int32(n)), c.Rand.Int32N(int32(n))}, []float32{0.5 + c.Rand.Float32()/2, 0.5, 1})
		}
		hot := heat.Hottest(0, c.Rand.IntN(2) == 0)
		// With no gains, a score is its potential, less what all the beam's have lost.
		scorer := newScorer(weights{potential: 1}, in, hot, false)
		s := &search{one: team.New(1)}
		s.begin(newGraph(scorer, tour{}, hot, true), newPotential(hot, scorer), 1, 0)
		offset := func(state int32) float64 {
			return float64(s.beam.scores[state])/unit - recomputed(in, hot, func(node int32) bool { return s.beam.hasVisited(state, node) })
		}
		for range n - 1 {
			s.step(100, false)
			first, other := offset(0), offset(c.Rand.Int32N(int32(s.beam.size())))
			if rounding := float64(len(hot.To)+2) * jitter / unit / 2; math.Abs(first-other) > rounding {
				t.Fatalf("two scores are %v and %v above their potentials", first, other)
			}
		}
	})
}

func TestSieveKeepsExactlyTheUndominated(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for trial := range 200 {
		resource, states := trial%2, make([]state, 1+random.IntN(300))
		for i := range states {
			states[i] = state{
				key: nodeKey(random.Int32N(30)), cost: float64(random.IntN(9)), used: float64(resource * random.IntN(9)),
				score: random.Int32N(100), parent: int32(i),
			}
		}
		var want []int32
		for _, s := range states {
			if !slices.ContainsFunc(states, func(r state) bool {
				return r.key == s.key && r.cost <= s.cost && r.used <= s.used && (r.cost < s.cost || r.used < s.used || r.parent < s.parent)
			}) {
				want = append(want, s.parent)
			}
		}
		var got []int32
		for _, s := range []rules{tour{}, &fleet{}}[resource].sift(new(sieve), slices.Clone(states)) {
			if got = append(got, s.parent); s.score < states[s.parent].score || s.cost != states[s.parent].cost {
				t.Fatalf("%+v became %+v", states[s.parent], s)
			}
		}
		if slices.Sort(got); !slices.Equal(got, want) {
			t.Fatalf("kept %v, want %v", got, want)
		}
	}
}

func TestCutKeepsTheHighestScores(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for trial := range 200 {
		x, spread := &expansion{team: team.New(3), workers: make([]worker, 3)}, int32(1)<<(trial%31)
		var all, kept []int32
		for range 1 + random.IntN(5) {
			a := &arrival{states: make([]state, 1+random.IntN(200))}
			for range a.states {
				a.scores = append(a.scores, random.Int32N(spread)-spread/2)
			}
			a.low, a.high = slices.Min(a.scores), slices.Max(a.scores)
			x.arrivals, all = append(x.arrivals, a), append(all, a.scores...)
		}
		width := 1 + random.IntN(len(all))
		cut := x.choose(len(all), width)
		for _, a := range x.arrivals {
			made := slices.DeleteFunc(a.scores, func(score int32) bool { return score < cut })
			if kept = append(kept, made...); len(made) != a.chosen {
				t.Fatalf("%d scores make the cut, and %d were counted", len(made), a.chosen)
			}
		}
		falling := func(a, b int32) int { return cmp.Compare(b, a) }
		slices.SortFunc(all, falling)
		if slices.SortFunc(kept, falling); !slices.Equal(kept, all[:width]) {
			t.Fatalf("kept %v, want %v", kept, all[:width])
		}
	}
}
