package linkernighan

import (
	"slices"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/problem"
)

var (
	// lukewarm is the least heat of a candidate edge.
	lukewarm = float32(1e-2)
	// leastBreadth is the number of candidates to which α-nearness tops up a node's.
	leastBreadth = 3
	mostBreadth  = 6
)

// guide replaces each node's candidates by the ends of its hottest edges.
func guide(candidates [][]int32, heat *problem.Heatmap, forced fixed.Edges) {
	hot := heat.Hottest(lukewarm, true)
	for v, nearest := range candidates {
		ends, _ := hot.Row(int32(v))
		list := slices.Clone(ends[:min(len(ends), mostBreadth)])
		list = slices.DeleteFunc(list, func(to int32) bool { return forced.Has(int32(v), to) })
		for _, to := range nearest {
			if len(list) < leastBreadth && !slices.Contains(list, to) {
				list = append(list, to)
			}
		}
		candidates[v] = list
	}
}
