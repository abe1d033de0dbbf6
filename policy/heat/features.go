package heat

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"
)

const (
	// scaleEdges is the number of a node's shortest edges that give its scale.
	scaleEdges = 5
	// detourEdges is the number that are tried as the start of a way round.
	detourEdges = 6
	// farthest bounds a ratio of lengths, beyond which nothing differs.
	farthest = 1000
)

// squash is linear near zero, and logarithmic far from it.
func squash(x float64) float64 { return math.Copysign(math.Log(1+min(math.Abs(x), farthest)), x) }

// logRatio compares two positive numbers.
func logRatio(a, b float64) float64 { return math.Log(min(max(a/b, 1.0/farthest), farthest)) }

func indicator(holds bool) float64 {
	if holds {
		return 1
	}
	return 0
}

func column(rows int, value func(row int) float64) []float32 {
	values := make([]float32, rows)
	for i := range values {
		values[i] = float32(value(i))
	}
	return values
}

func (g *graph) addNode(value func(i int32) float64) {
	g.nodeColumns = append(g.nodeColumns, column(g.nodes(), func(i int) float64 { return value(int32(i)) }))
}

func (g *graph) addEdge(value func(e int, i, j int32) float64) {
	g.edgeColumns = append(g.edgeColumns, column(len(g.from), func(e int) float64 { return value(e, g.from[e], g.to[e]) }))
}

// addEnds adds a feature of each end of an edge. Where edges have no direction,
// the lesser comes first.
func (g *graph) addEnds(value func(e, end int, node int32) float64) {
	g.addEdge(func(e int, i, _ int32) float64 { return value(e, 0, i) })
	g.addEdge(func(e int, _, j int32) float64 { return value(e, 1, j) })
	if last := g.edgeColumns[len(g.edgeColumns)-2:]; !g.directed {
		for e, a := range last[0] {
			last[0][e], last[1][e] = min(a, last[1][e]), max(a, last[1][e])
		}
	}
}

// unit is the local unit of length at an edge.
func (g *graph) unit(i, j int32) float64 { return (g.scale[i] + g.scale[j]) / 2 }

// addRanks adds how an edge ranks by some cost at each of its ends, and by how
// much it misses the cheapest there. It returns the edges in that order.
func (g *graph) addRanks(cost []float64) [2][][]int32 {
	sides := g.sorted(cost)
	ranks := [2][]float64{make([]float64, len(cost)), make([]float64, len(cost))}
	for end, ends := range [2][]int32{g.from, g.to} {
		for node, edges := range sides[end] {
			rank := 0 // equal costs share one
			for k, e := range edges {
				if cost[e] > cost[edges[rank]] {
					rank = k
				}
				if ends[e] == int32(node) {
					ranks[end][e] = float64(rank)
				}
			}
		}
	}
	g.addEnds(func(e, end int, _ int32) float64 { return 4/(2+ranks[end][e]) - 1 })
	g.addEnds(func(e, end int, i int32) float64 { return squash(2 * (cost[e] - cost[sides[end][i][0]]) / g.scale[i]) })
	return sides
}

// sorted is incident, with each list in order of some cost.
func (g *graph) sorted(cost []float64) [2][][]int32 {
	sides := g.incident()
	for _, side := range sides {
		for _, edges := range side {
			slices.SortStableFunc(edges, func(a, b int32) int { return cmp.Compare(cost[a], cost[b]) })
		}
	}
	return sides
}

// measure sets the nodes' scales.
func (g *graph) measure() {
	sides := g.sorted(g.length)
	g.scale = make([]float64, g.nodes())
	for i := range g.scale {
		count := 0.0
		for _, side := range sides {
			for _, e := range side[i][:min(scaleEdges, len(side[i]))] {
				g.scale[i], count = g.scale[i]+math.Abs(g.length[e]), count+1
			}
		}
		g.scale[i] /= max(count, 1)
	}
	least := cmp.Or(stat.Mean(g.scale, nil)/farthest, 1) // for nodes that share a place
	for i, scale := range g.scale {
		g.scale[i] = max(scale, least)
	}
}

// The numbers of features that addGeometry adds.
const geometryNode, geometryEdge = 1, 8

// addGeometry adds the features that every problem has. It comes first.
func (g *graph) addGeometry() {
	g.measure()
	sides := g.addRanks(g.length)
	g.addEdge(func(e int, i, j int32) float64 { return 2*squash(g.length[e]/g.unit(i, j)) - 1.5 })
	g.addEdge(func(e int, i, j int32) float64 { return min(max(g.length[e]/g.unit(i, j), 0), 4) - 1 })
	g.addEdge(func(_ int, i, j int32) float64 { return math.Abs(logRatio(g.scale[i], g.scale[j])) })
	// A tour seldom passes close by a node without a visit.
	g.addEdge(func(e int, i, j int32) float64 {
		detour := math.Inf(1)
		for end, node := range [2]int32{i, j} {
			for _, near := range sides[end][node][:min(detourEdges, len(sides[end][node]))] {
				if via := g.other(near, node); via != i && via != j {
					detour = min(detour, g.distance(i, via)+g.distance(via, j)-g.length[e])
				}
			}
		}
		return squash(min(4*detour/g.unit(i, j), 20)) - 1
	})
	g.addNode(func(i int32) float64 {
		around := g.scale[i]
		for _, e := range sides[0][i] {
			around += g.scale[g.other(e, i)]
		}
		return 2 * logRatio(g.scale[i], around/float64(1+len(sides[0][i])))
	})
}
