package partitions

import (
	"math"
	"math/bits"
	"slices"

	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/internal/kernel"
)

// cutter finds the cuts of 256 splits at once. Edges of one weight only need to
// be counted, and a whole weight is a sum of powers of two. Others are added up
// lane by lane.
type cutter struct {
	classes []edgeClass
	others  []graph.Edge
}

type edgeClass struct {
	weight float64
	ends   [][2]int32
}

func newCutter(edges []graph.Edge) (c cutter) {
	even := !slices.ContainsFunc(edges, func(e graph.Edge) bool { return e.Weight != edges[0].Weight })
	for _, e := range edges {
		switch {
		case even:
			c.count(e, e.Weight)
		case e.Weight == math.Trunc(e.Weight) && e.Weight <= math.MaxUint32:
			for rest := uint32(e.Weight); rest != 0; rest &= rest - 1 {
				c.count(e, float64(rest&-rest))
			}
		default:
			c.others = append(c.others, e)
		}
	}
	return c
}

func (c *cutter) count(e graph.Edge, weight float64) {
	i := slices.IndexFunc(c.classes, func(class edgeClass) bool { return class.weight == weight })
	if i < 0 {
		i, c.classes = len(c.classes), append(c.classes, edgeClass{weight: weight})
	}
	c.classes[i].ends = append(c.classes[i].ends, [2]int32{e.From, e.To})
}

func (c *cutter) cuts(batch [][]uint64) (cuts [lanes]float64) {
	sides, counts := toColumns(batch), newColumns(1)
	defer sides.free()
	defer counts.free()
	for _, class := range c.classes {
		kernel.CountDifferences(counts.square(0), sides.of, class.ends)
		for lane := range batch {
			cuts[lane] += float64(float64(int64(*cell(counts.square(0), lane))) * class.weight) // unfused, as on every processor
		}
	}
	for _, e := range c.others {
		for w, from := range sides.of[e.From] {
			for cut := from ^ sides.of[e.To][w]; cut != 0; cut &= cut - 1 {
				cuts[w*wordBits+bits.TrailingZeros64(cut)] += e.Weight
			}
		}
	}
	return cuts
}
