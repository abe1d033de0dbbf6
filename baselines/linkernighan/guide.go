package linkernighan

import (
	"slices"

	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/problem"
)

const (
	// lukewarm is the least heat of a candidate edge, and certain that of an edge
	// that kicks and chains avoid.
	lukewarm, certain = 0.005, 0.97
	// A node has up to mostBreadth hot candidates. α-nearness tops them up to leastBreadth.
	leastBreadth, mostBreadth = 4, 7
	// patience is how many sure edges a kick passes over in search of a cut.
	patience = 8
)

// guide replaces each node's candidates by the ends of its hottest edges.
func guide(candidates [][]int32, hot *problem.Heatmap, forced fixed.Edges) {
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

// sureEdges picks from each node's two hottest edges those that are all but certain.
func sureEdges(hot *problem.Heatmap) fixed.Edges {
	sure := slices.Repeat(fixed.Edges{{-1, -1}}, hot.Size())
	for v := range sure {
		ends, heat := hot.Row(int32(v))
		for k := 0; k < min(len(ends), 2) && heat[k] >= certain; k++ {
			sure[v][k] = ends[k]
		}
	}
	return sure
}
