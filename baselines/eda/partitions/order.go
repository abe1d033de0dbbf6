package partitions

import (
	"cmp"
	"math/rand/v2"
	"slices"
)

// Ordering says in which order a lattice visits the vertices.
type Ordering struct {
	// Order is "greedy" or "", which takes the best solution's sides one after
	// another; "fixed", the graph's own; or "random".
	Order string `toml:"order"`
	// Reorder is the number of generations between new orders: 40 if zero.
	Reorder int `toml:"reorder"`
}

func (o Ordering) due(generation int) bool { return generation%cmp.Or(o.Reorder, 40) == 0 }

func (o Ordering) arrange(g *cutGraph, best []int32, rng *rand.Rand) []int32 {
	order := make([]int32, g.n)
	for v := range order {
		order[v] = int32(v)
	}
	if o.Order == "fixed" {
		return order
	}
	rng.Shuffle(g.n, func(i, j int) { order[i], order[j] = order[j], order[i] })
	if o.Order == "random" {
		return order
	}
	return greedyOrder(g, best, order)
}

// greedyOrder lists the best solution's sides one after another, which puts its
// path on the lattice's border. The sides take turns to place the vertex that adds
// the least to the cut among those placed, net of what it would add elsewhere.
// The last side fills from the end, so a split's doubtful vertices meet in the
// middle. The order of the candidates settles ties.
func greedyOrder(g *cutGraph, best, candidates []int32) []int32 {
	sides, added := make([][]int32, g.k), make([]float64, g.n)
	for _, v := range candidates {
		sides[best[v]] = append(sides[best[v]], v)
	}
	for round := range g.n {
		for _, side := range sides {
			if round >= len(side) {
				continue
			}
			waiting := side[round:]
			next := slices.MinFunc(waiting, func(a, b int32) int { return cmp.Compare(added[a], added[b]) })
			waiting[slices.Index(waiting, next)], waiting[0] = waiting[0], next
			for _, arc := range g.arcs[next] {
				if best[arc.To] == best[next] {
					added[arc.To] -= arc.Weight
				} else {
					added[arc.To] += arc.Weight
				}
			}
		}
	}
	slices.Reverse(sides[g.k-1])
	return slices.Concat(sides...)
}
