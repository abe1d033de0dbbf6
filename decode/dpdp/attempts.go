package dpdp

import (
	"iter"

	"github.com/wend/wend/problem"
)

// attempts yields the graphs to search, each for when the one before has led to
// no solution: the hot edges, all edges, and all edges scored by the clock. Only
// time windows need more than the first.
func (v variant) attempts(in *problem.Instance, heat *problem.Heatmap, threshold float64) iter.Seq2[*graph, potential] {
	return func(yield func(*graph, potential) bool) {
		var s *scorer
		var hot *problem.Heatmap
		p, complete := flat(in.Size()), heat != nil && threshold == 0
		if heat == nil {
			hot = nearest(in)
			if len(in.Fixed) > 0 {
				hot = withEdges(hot, in.Fixed).Hottest(0, !v.directed)
			}
			s = newScorer(costWeights, in, hot, v.fleet)
		} else {
			hot = withEdges(heat, in.Fixed).Hottest(float32(threshold), !v.directed)
			s = newScorer(v.weights, in, hot, v.fleet)
			p = newPotential(hot, s)
			s.refundShares(p)
		}
		r := v.rules(in, s)
		if !yield(newGraph(s, r, hot, complete), p) || !complete && !yield(newGraph(s, r, hot, true), p) {
			return
		}
		s = newScorer(clockWeights, in, hot, v.fleet)
		yield(newGraph(s, v.rules(in, s), hot, true), flat(in.Size()))
	}
}

func (v variant) rules(in *problem.Instance, s *scorer) rules {
	switch {
	case v.fleet:
		return newFleet(in, s)
	case v.timed:
		return newWindows(in, s)
	case len(in.Fixed) > 0:
		return newChains(in, v.directed)
	}
	return tour{}
}
