package graph_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/graph/path"
	"gonum.org/v1/gonum/graph/simple"

	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/problem"
)

func TestSpanningTreesWeighTheSameAsKruskals(t *testing.T) {
	tourtest.Each(tourtest.Symmetric, 28, 30, 130, func(in *problem.Instance, random *rand.Rand) {
		n, complete := in.Size(), simple.NewWeightedUndirectedGraph(0, math.Inf(1))
		tolls, edges := make([]float64, n), []graph.Edge{}
		for a := range int32(n) {
			tolls[a] = in.Dist(0, 1) * random.NormFloat64() / 20
			for b := range a {
				edges = append(edges, graph.Edge{From: a, To: b, Weight: in.Dist(a, b)})
				complete.SetWeightedEdge(complete.NewWeightedEdge(simple.Node(a), simple.Node(b), in.Dist(a, b)+tolls[a]+tolls[b]))
			}
		}
		want := path.Kruskal(simple.NewWeightedUndirectedGraph(0, math.Inf(1)), complete)
		indexed, err := graph.SpanAll(t.Context(), neighbors.New(in, nil), tolls)
		if err != nil {
			t.Fatal(err)
		}
		for _, tree := range [][]graph.Edge{indexed, graph.NewAdjacency(n, edges).Span(tolls)} {
			got := 0.0
			for _, e := range tree {
				got += e.Weight
			}
			if len(tree) != n-1 || math.Abs(got-want) > 1e-9*math.Abs(want) {
				t.Fatalf("%d edges on %d nodes weigh %v, want %v", len(tree), n, got, want)
			}
		}
	})
}

func TestCopiesOfAFewPointsAreSpannedByAPathEach(t *testing.T) {
	in := new(problem.Instance)
	for i := range 3000 {
		in.Points = append(in.Points, problem.Point{X: float64(i % 5), Y: float64(i % 3)})
	}
	tree, err := graph.SpanAll(t.Context(), neighbors.New(in, nil), make([]float64, in.Size()))
	if err != nil {
		t.Fatal(err)
	}
	weight, inner := 0.0, map[int32]bool{}
	for _, e := range tree {
		weight, inner[e.From] = weight+e.Weight, true
	}
	if leaves := in.Size() - len(inner); weight != 14 || leaves > 15 {
		t.Errorf("the tree on 15 places weighs %v, and has %d leaves", weight, leaves)
	}
}
