package dpdp

import (
	"slices"

	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

// surest is the node with the least doubt within a few edges of it. A tour may
// start anywhere, and does best where the heatmap is clear: every state has its
// first choices for good, and must find the way back to them.
func surest(heat *problem.Heatmap) int32 {
	const reach = 3
	doubt := make([]float64, heat.Size())
	for node := range doubt {
		_, heats := heat.Row(int32(node))
		for _, h := range heats {
			doubt[node] += float64(h * (1 - h))
		}
	}
	for range reach {
		nearer := slices.Clone(doubt)
		for node := range doubt {
			ends, _ := heat.Row(int32(node))
			for _, to := range ends {
				doubt[node] += nearer[to]
			}
		}
	}
	return int32(slices.Index(doubt, slices.Min(doubt)))
}

// swap is a node that changes numbers with node 0.
type swap int32

func (s swap) of(node int32) int32 {
	switch node {
	case 0:
		return int32(s)
	case int32(s):
		return 0
	}
	return node
}

// instance renumbers the distances and the fixed edges of an instance.
func (s swap) instance(in *problem.Instance) *problem.Instance {
	nodes := make([]int32, in.Size())
	for i := range nodes {
		nodes[i] = s.of(int32(i))
	}
	out := in.Among(nodes)
	for _, e := range in.Fixed {
		out.Fixed = append(out.Fixed, [2]int32{s.of(e[0]), s.of(e[1])})
	}
	return out
}

func (s swap) heatmap(heat *problem.Heatmap) *problem.Heatmap {
	if heat == nil {
		return nil
	}
	out := new(problem.Heatmap)
	for node := range int32(heat.Size()) {
		out.AddRow(heat.Row(s.of(node)))
	}
	for k, to := range out.To {
		out.To[k] = s.of(to)
	}
	return out
}

// tour turns a way from the start into a tour of the first numbering, from node 0.
func (s swap) tour(way []int32) []int32 {
	tour := slices.Insert(way, 0, 0)
	for i, node := range tour {
		tour[i] = s.of(node)
	}
	return ring.From(tour, 0)
}
