package graph

// Edge joins two nodes, which may be the same.
type Edge struct {
	From, To int32
	Weight   float64
}

// Arc is an edge as seen from one of its ends.
type Arc struct {
	To     int32
	Edge   int32 // index in the list that the adjacency was made from
	Weight float64
}

// Adjacency lists the arcs that leave each node. A loop is listed twice.
type Adjacency [][]Arc

// NewAdjacency indexes edges between the nodes below n.
func NewAdjacency(n int, edges []Edge) Adjacency {
	degree := make([]int, n)
	for _, e := range edges {
		degree[e.From]++
		degree[e.To]++
	}
	arcs, lists := make([]Arc, 2*len(edges)), make(Adjacency, n)
	for v, d := range degree {
		lists[v], arcs = arcs[:0:d], arcs[d:]
	}
	for i, e := range edges {
		lists[e.From] = append(lists[e.From], Arc{e.To, int32(i), e.Weight})
		lists[e.To] = append(lists[e.To], Arc{e.From, int32(i), e.Weight})
	}
	return lists
}

// Odd marks the nodes below n at which an odd number of edges end.
func Odd(n int, edges []Edge) []bool {
	odd := make([]bool, n)
	for _, e := range edges {
		odd[e.From] = !odd[e.From]
		odd[e.To] = !odd[e.To]
	}
	return odd
}

// Distinct keeps one edge for each pair of different nodes below n. It reuses
// the list's memory.
func Distinct(n int, edges []Edge) []Edge {
	kept, listedBy := edges[:0], make([]int32, n)
	for v, arcs := range NewAdjacency(n, edges) {
		for _, arc := range arcs {
			if from := int32(v); arc.To < from && listedBy[arc.To] != from {
				kept, listedBy[arc.To] = append(kept, Edge{from, arc.To, arc.Weight}), from
			}
		}
	}
	return kept
}

// FromLists lists the edges from each node to those on its list, with room for
// one more a node.
func FromLists(lists [][]int32, weight func(a, b int32) float64) []Edge {
	count := 0
	for _, list := range lists {
		count += len(list)
	}
	edges := make([]Edge, 0, count+len(lists))
	for v, list := range lists {
		for _, to := range list {
			edges = append(edges, Edge{int32(v), to, weight(int32(v), to)})
		}
	}
	return edges
}
