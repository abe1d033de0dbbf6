// Package tsiligirides is the construction for orienteering of Tsiligirides
// (1984), in the form that Kool et al. (2019) compare with.
package tsiligirides

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// shortlist is the number of nodes that a sampled step chooses among.
const shortlist = 4

// candidate is an allowed node and its prize per distance.
type candidate struct {
	node  int32
	ratio float64
}

// Greedy goes to the allowed node with the most prize per distance, until the
// rules allow only the depot.
func Greedy(p problem.Sequential, in *problem.Instance) problem.Solution {
	return newWalker(p, in, 1).walk(func([]candidate) int { return 0 }).Solution()
}

// Sample returns the best of count routes. Each step draws one of the four
// allowed nodes with the highest (prize/distance)⁴, in proportion to it. If ctx
// ends it returns the best so far, of one route at least.
func Sample(ctx context.Context, p problem.Sequential, in *problem.Instance, count int, rng *rand.Rand) problem.Solution {
	w, choose := newWalker(p, in, shortlist), func(best []candidate) int { return draw(best, rng) }
	best := w.walk(choose)
	for i := 1; i < count && ctx.Err() == nil; i++ {
		if next := w.walk(choose); next.Cost() < best.Cost() {
			best = next
		}
	}
	return best.Solution()
}

type walker struct {
	rules     problem.Sequential
	in        *problem.Instance
	unvisited *neighbors.Index
	mostPrize float64
	choices   int // the length of a shortlist
	allowed   []int32
	best      []candidate
}

func newWalker(p problem.Sequential, in *problem.Instance, choices int) *walker {
	return &walker{rules: p, in: in, unvisited: neighbors.New(in, nil), mostPrize: slices.Max(in.Prize), choices: choices}
}

// walk builds a route. choose picks from a shortlist, which has the best first.
func (w *walker) walk(choose func([]candidate) int) problem.State {
	state, at := w.rules.Start(w.in), int32(0)
	for !state.Done() {
		w.unvisited.Hide(at)
		w.allowed, w.best = state.Allowed(w.allowed[:0]), w.best[:0]
		w.unvisited.Within(at, math.Inf(1), w.consider)
		if at = 0; len(w.best) > 0 {
			at = w.best[choose(w.best)].node
		}
		state.Apply(at)
	}
	for _, node := range state.Solution().Route() {
		w.unvisited.SetToll(node, 0)
	}
	return state
}

// consider adds a node to the shortlist if it is allowed and good enough. It
// returns the distance beyond which even the largest prize would not be.
func (w *walker) consider(node int32, distance float64) (radius float64) {
	c, place := candidate{node, ratio(w.in.Prize[node], distance)}, len(w.best)
	for place > 0 && c.beats(w.best[place-1]) {
		place--
	}
	if place < w.choices {
		if _, allowed := slices.BinarySearch(w.allowed, node); allowed {
			w.best = slices.Insert(w.best, place, c)[:min(len(w.best)+1, w.choices)]
		}
	}
	if len(w.best) < w.choices {
		return math.Inf(1)
	}
	return problem.Ceiling(ratio(w.mostPrize, w.best[w.choices-1].ratio))
}

func (c candidate) beats(other candidate) bool {
	return c.ratio > other.ratio || c.ratio == other.ratio && c.node < other.node
}

func ratio(prize, distance float64) float64 {
	if distance == 0 {
		return math.Inf(1)
	}
	return prize / distance
}

func draw(best []candidate, rng *rand.Rand) int {
	top := best[0].ratio
	if top == 0 || math.IsInf(top, 1) {
		return 0
	}
	chosen, total := 0, 0.0
	for i, c := range best {
		r := c.ratio / top
		weight := r * r * r * r
		if total += weight; rng.Float64()*total < weight {
			chosen = i
		}
	}
	return chosen
}
