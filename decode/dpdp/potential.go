package dpdp

import (
	"math"
	"slices"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// potential is the heat that a state can still collect: the sum of
//
//	w(j,i) = h(j,i)/Σₖh(k,i) · maxₖh(k,i) · (1 − 0.1·(d(i,start)/d_max − 0.5))
//
// over the edges from an unvisited j to an i that is unvisited or the start. It
// lists for each node the terms that a visit ends, so a move costs only as much
// as its node has edges.
type potential [][]term

// term is what a pair of nodes adds while the other one is open.
type term struct {
	other  int32
	weight int32
}

func newPotential(in *problem.Instance, hot *problem.Heatmap, s *scorer) potential {
	n := in.Size()
	total, most, away := make([]float64, n), make([]float64, n), make([]float64, n)
	for k, to := range hot.To {
		h := math.Pow(float64(hot.Heat[k]), s.gamma)
		total[to], most[to] = total[to]+h, max(most[to], h)
	}
	for node := range away {
		away[node] = in.Dist(int32(node), 0)
	}
	farthest, p := max(slices.Max(away), math.SmallestNonzeroFloat64), make(potential, n)
	for from := int32(1); int(from) < n; from++ {
		ends, heat := hot.Row(from)
		for k, to := range ends {
			h := math.Pow(float64(heat[k]), s.gamma)
			w := h / total[to] * most[to] * (1 - s.far*(away[to]/farthest-0.5))
			if s.local != 0 {
				w = h * s.local * (1 - s.far*(away[to]/farthest-0.5))
			}
			if to == 0 && s.fleet {
				w = s.dpot * h
			}
			if weight := fixed(s.pot * w); weight > 0 {
				p[from] = append(p[from], term{to, weight})
				p[to] = append(p[to], term{from, weight})
			}
		}
	}
	for node, terms := range p {
		p[node] = merged(terms)
	}
	p[0] = nil // The start stays open.
	return p
}

// merged sums the two directions of each pair.
func merged(terms []term) []term {
	slices.SortFunc(terms, func(a, b term) int { return int(a.other - b.other) })
	pairs := terms[:0]
	for _, t := range terms {
		if last := len(pairs) - 1; last >= 0 && pairs[last].other == t.other {
			pairs[last].weight += t.weight
		} else {
			pairs = append(pairs, t)
		}
	}
	return pairs
}

// charge takes from the scores of a group the potential that its move has used up.
func (p potential) charge(l *layer, g group) {
	for _, t := range p[g.node] {
		kernel.Charge(l.scores[g.first:g.end], l.wordOf(t.other)[g.first:g.end], bit(t.other), t.weight)
	}
}
