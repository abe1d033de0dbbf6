package onetree

import (
	"cmp"
	"slices"
)

// Alpha returns the α-nearness of two nodes, given their edge's weight with
// tolls: how much heavier the lightest tree gets if it must hold that edge
// (Helsgaun 2000).
func (r *Relaxation) Alpha() func(a, b int32, weight float64) float64 {
	tree := newClusters(r.Size, r.arcs.Span(r.Tolls))
	return func(a, b int32, weight float64) float64 { return max(0, weight-tree.heaviest(a, b)) }
}

// Candidates lists for each node up to k others, by α-nearness. Fixed edges are
// left out.
func (r *Relaxation) Candidates(k int) [][]int32 {
	alpha := r.Alpha()
	type scored struct {
		to            int32
		alpha, weight float64
	}
	var options []scored
	lists, store := make([][]int32, r.Size), make([]int32, r.Size*k)
	for v := range int32(r.Size) {
		options = options[:0]
		for _, arc := range r.arcs[v] {
			if arc.Weight != forced {
				w := arc.Weight + r.Tolls[v] + r.Tolls[arc.To]
				options = append(options, scored{arc.To, alpha(v, arc.To, w), w})
			}
		}
		slices.SortFunc(options, func(a, b scored) int {
			return cmp.Or(cmp.Compare(a.alpha, b.alpha), cmp.Compare(a.weight, b.weight))
		})
		lists[v] = store[int(v)*k:][:min(k, len(options))]
		for i := range lists[v] {
			lists[v][i] = options[i].to
		}
	}
	return lists
}
