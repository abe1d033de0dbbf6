package dpdp

import (
	"iter"

	"github.com/wend/wend/problem"
)

// fewNodes is the size up to which time windows are searched on all edges at once.
// They rule out most edges, and may force a long one that a heatmap leaves out.
const fewNodes = 250

// attempts yields the graphs to search, each for when the one before has led to
// no solution: the hot edges, then all edges with a score that minds the clock,
// and then the clock alone. Only time windows need more than the first.
func (v variant) attempts(in *problem.Instance, heat *problem.Heatmap, threshold float64) iter.Seq2[*graph, potential] {
	return func(yield func(*graph, potential) bool) {
		hot, scores := v.hot(in, heat, threshold), []weights{v.weights, v.weights.hurried(), weights{}.hurried()}
		if heat == nil {
			scores = []weights{costWeights, costWeights.hurried(), weights{}.hurried()}
		}
		for attempt, w := range scores {
			s, p := newScorer(w, in, hot, v.fleet), flat(in.Size())
			if w.potential > 0 {
				p = newPotential(hot, s)
				s.refundShares(p)
			}
			complete := attempt > 0 || heat != nil && threshold == 0 || v.timed && in.Size() <= fewNodes
			if !yield(newGraph(s, v.rules(in, s), hot, complete), p) {
				return
			}
		}
	}
}

// hot is the edges to try first, the fixed ones among them.
func (v variant) hot(in *problem.Instance, heat *problem.Heatmap, threshold float64) *problem.Heatmap {
	if heat == nil {
		if heat, threshold = nearest(in), 0; len(in.Fixed) == 0 {
			return heat
		}
	}
	return withEdges(heat, in.Fixed).Hottest(float32(threshold), !v.directed)
}

func (v variant) rules(in *problem.Instance, s *scorer) rules {
	switch {
	case v.fleet:
		return withCrowds(newFleet(in, s), in, s)
	case v.timed:
		return newWindows(in, s)
	case len(in.Fixed) > 0:
		return newChains(in, v.directed)
	}
	return tour{}
}
