package dpdp

import (
	"cmp"
	"slices"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// potential is the heat that a state can still collect: the sum of
//
//	w(j,i) = h(j,i)/Σₖh(k,i) · maxₖh(k,i) · (1 − 0.1·(d(i,start)/d_max − 0.5))
//
// over the edges from an unvisited j to an i that is unvisited or the start. It
// holds for each node the change that a visit makes: all the node's terms end,
// but for those that a visit to their other end has ended already.
type potential []kernel.Visit

// faint is the least weight of a pair that counts.
const faint = 0.025

// pair is what a node and another add while both are open.
type pair struct {
	other  int32
	weight float64
}

func newPotential(hot *problem.Heatmap, s *scorer) potential {
	p := flat(hot.Size())
	for node, pairs := range pairsOf(hot, s) {
		for _, pair := range pairs {
			if node == 0 || pair.weight < faint { // The start stays open.
				continue
			}
			weight := fixed(s.potential * pair.weight)
			if p[node].Base = max(p[node].Base-weight, worstScore); pair.other != 0 && p[node].Base > worstScore {
				p[node].Terms = append(p[node].Terms, kernel.NewTerm(pair.other, weight))
			}
		}
	}
	return p
}

// flat is the potential that is always zero.
func flat(nodes int) potential {
	p := make(potential, nodes)
	for node := range p {
		p[node].Bit = kernel.NewTerm(int32(node), 0)
	}
	return p
}

// pairsOf lists for each node w(j,i) + w(i,j) with each other that has any.
func pairsOf(hot *problem.Heatmap, s *scorer) [][]pair {
	n := hot.Size()
	total, most, pairs := make([]float64, n), make([]float64, n), make([][]pair, n)
	for k, i := range hot.To {
		total[i], most[i] = total[i]+float64(hot.Heat[k]), max(most[i], float64(hot.Heat[k]))
	}
	for j := int32(1); int(j) < n; j++ {
		ends, heat := hot.Row(j)
		for k, i := range ends {
			share := most[i] / max(total[i], tiny)
			if s.fleet { // The depot's heat would hide that of a customer's other edges.
				share = 0.5
			}
			w := float64(heat[k]) * share * (1 - 0.1*(s.remoteness[i]-0.5))
			if s.touchesDepot(j, i) {
				w = float64(heat[k]) * s.depotPotential
			}
			pairs[j], pairs[i] = append(pairs[j], pair{i, w}), append(pairs[i], pair{j, w})
		}
	}
	for node := range pairs {
		pairs[node] = merged(pairs[node])
	}
	return pairs
}

// merged sums the two directions of each pair.
func merged(directed []pair) []pair {
	slices.SortFunc(directed, func(a, b pair) int { return cmp.Compare(a.other, b.other) })
	pairs := directed[:0]
	for _, p := range directed {
		if last := len(pairs) - 1; last >= 0 && pairs[last].other == p.other {
			pairs[last].weight += p.weight
		} else {
			pairs = append(pairs, p)
		}
	}
	return pairs
}
