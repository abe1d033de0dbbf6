package onetree

import (
	"context"
	"math"
	"slices"

	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/baselines/neighbors"
)

const (
	// nearest is the number of edges at each node that the search starts with.
	nearest = 8
	// memory is the share of a step's direction that the next keeps.
	memory = 0.7
	// The steps of an ascent fall from firstStep to a share lastStep of that.
	firstStep, lastStep = 0.15, 0.1
)

// Relaxation looks for the tolls on nodes that make the lightest 1-tree, a
// spanning tree with one more edge, most like a tour. Tolls add the same to
// every tour, so that tree's weight less twice the tolls is a lower bound (Held
// and Karp 1971). The search uses only a few edges at each node.
type Relaxation struct {
	*Graph
	Tolls []float64
	// Watch, if set, sees the 1-tree of each step of an ascent.
	Watch func(oneTree []graph.Edge)

	edges    []graph.Edge
	arcs     graph.Adjacency
	clusters *clusters
}

// Relax starts with no tolls, on the edges of a tour of the graph that holds
// the fixed ones, and those to each node's nearest.
func Relax(ctx context.Context, g *Graph, tour []int32) (*Relaxation, error) {
	r := &Relaxation{Graph: g, Tolls: make([]float64, g.Size), edges: g.nearEdges(ctx, nearest)}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	cycle := make([]graph.Edge, len(tour))
	for i, v := range tour {
		cycle[i] = graph.Edge{From: v, To: tour[(i+1)%len(tour)]}
	}
	if r.add(cycle); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	r.clusters = newClusters(g.Size, r.arcs.Span(r.Tolls))
	return r, nil
}

// add brings edges into the search.
func (r *Relaxation) add(edges []graph.Edge) {
	for _, e := range edges {
		r.edges = append(r.edges, graph.Edge{From: e.From, To: e.To, Weight: r.weight(e.From, e.To)})
	}
	r.edges = graph.Distinct(r.Size, r.edges)
	r.arcs = graph.NewAdjacency(r.Size, r.edges)
}

// Widen brings the edges to each node's k nearest into the search.
func (r *Relaxation) Widen(ctx context.Context, k int) {
	r.index = neighbors.New(r.in, nil) // Certify leaves its tolls in the last one.
	r.add(r.nearEdges(ctx, k))
}

// close adds to a spanning tree the dearest of its leaves' second edges, and
// counts by how much each node's degree then exceeds two.
func (r *Relaxation) close(tree []graph.Edge, excess []float64) []graph.Edge {
	mate := make([]int32, r.Size)
	for v := range excess {
		excess[v] = -2
	}
	for _, e := range tree {
		excess[e.From]++
		excess[e.To]++
		mate[e.From], mate[e.To] = e.To, e.From
	}
	dearest := graph.Edge{Weight: math.Inf(-1)}
	for v := range int32(r.Size) {
		if excess[v] == -1 {
			if e := r.second(v, mate[v], r.arcs[v]); e.Weight > dearest.Weight {
				dearest = e
			}
		}
	}
	excess[dearest.From]++
	excess[dearest.To]++
	return append(tree, dearest)
}

// second is the lightest of a leaf's arcs but that to its mate in the tree.
func (r *Relaxation) second(leaf, mate int32, arcs []graph.Arc) graph.Edge {
	best := graph.Edge{From: leaf, Weight: math.Inf(1)}
	for _, arc := range arcs {
		if w := arc.Weight + r.Tolls[leaf] + r.Tolls[arc.To]; w < best.Weight && arc.To != mate {
			best.To, best.Weight = arc.To, w
		}
	}
	return best
}

// value is a 1-tree's weight with tolls, less twice the tolls.
func (r *Relaxation) value(oneTree []graph.Edge) (value float64) {
	for _, e := range oneTree {
		if e.Weight < forced/2 {
			e.Weight = r.Cost(e.From, e.To) + r.Tolls[e.From] + r.Tolls[e.To]
		}
		value += e.Weight
	}
	for _, toll := range r.Tolls {
		value -= 2 * toll
	}
	return value
}

// Ascend raises the tolls of nodes with more than two edges and lowers those of
// leaves, for some steps of falling size or until ctx ends. It keeps the tolls
// that gave the heaviest 1-tree. A size below 1 scales the steps down.
func (r *Relaxation) Ascend(ctx context.Context, steps int, size float64) {
	excess, direction := make([]float64, r.Size), make([]float64, r.Size)
	best, bestTolls := math.Inf(-1), slices.Clone(r.Tolls)
	size *= firstStep
	for step := 0; step < steps && ctx.Err() == nil; step++ {
		oneTree := r.close(r.arcs.Span(r.Tolls), excess)
		if r.Watch != nil {
			r.Watch(oneTree)
		}
		value := r.value(oneTree)
		if value > best {
			best = value
			copy(bestTolls, r.Tolls)
		}
		if slices.Max(excess) == 0 {
			break // a tour
		}
		r.clusters.spread(excess)
		for v := range direction {
			direction[v] = memory*direction[v] + (1-memory)*excess[v]
			r.Tolls[v] += size * direction[v]
		}
		size *= math.Pow(lastStep, 1/float64(steps))
	}
	r.Tolls = bestTolls
}

// Certify returns the bound that the tolls give on the complete graph. The
// edges of its 1-tree join the search.
func (r *Relaxation) Certify(ctx context.Context) (bound float64, err error) {
	var tree []graph.Edge
	if r.Fixed == nil {
		tree, err = graph.SpanAll(ctx, r.index, r.Tolls)
	} else {
		tree, err = graph.SpanDense(ctx, r.weight, r.Tolls)
	}
	if err != nil {
		return 0, err
	}
	oneTree := r.close(tree, make([]float64, r.Size))
	leaf := oneTree[len(tree)].From
	stem := tree[slices.IndexFunc(tree, func(e graph.Edge) bool { return e.From == leaf || e.To == leaf })]
	var all []graph.Arc
	for v := range int32(r.Size) {
		if v != leaf {
			all = append(all, graph.Arc{To: v, Weight: r.weight(leaf, v)})
		}
	}
	oneTree[len(tree)] = r.second(leaf, stem.From+stem.To-leaf, all)
	r.add(oneTree)
	return r.value(oneTree), nil
}
