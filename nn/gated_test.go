package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/configs"
)

var sparseLayouts = []SparseLayout{{Node: 3, Edge: 5}, {Node: 2, Edge: 4, Directed: true}}

func smallGated(layout SparseLayout) *Gated {
	config := configs.DefaultModel()
	config.Width, config.Heads, config.Layers = 18, 2, 2
	return must(NewGated(config, layout, 1))
}

func randomExamples(layout SparseLayout, sizes ...int) (examples []Example) {
	random := rand.New(rand.NewPCG(7, 8))
	for _, nodes := range sizes {
		edges := 3 * nodes
		e := Example{Sparse: &Sparse{Nodes: nodes, Node: uniform(random, nodes*layout.Node), Edge: uniform(random, edges*layout.Edge)}}
		for range edges {
			e.From, e.To = append(e.From, random.Int32N(int32(nodes))), append(e.To, random.Int32N(int32(nodes)))
			e.Chosen = append(e.Chosen, random.IntN(3) == 0)
		}
		examples = append(examples, e)
	}
	return examples
}

func TestGatedGradientMatchesFiniteDifferences(t *testing.T) {
	for _, layout := range sparseLayouts {
		network, examples := smallGated(layout), randomExamples(layout, 7, 50, 4)
		fitter := must(network.NewFitter(Compute{Threads: 1}))
		checkGradient(t, network.weights, func() float64 { return must(fitter.Fit(examples, 2)) })
	}
}

func TestGatedPredictionsGiveTheLossOfTraining(t *testing.T) {
	for _, layout := range sparseLayouts {
		network, examples := smallGated(layout), randomExamples(layout, 9, 200, 5)
		predictor, want := must(network.NewPredictor(Compute{})), 0.0
		for _, example := range examples {
			for i, p := range must(predictor.Predict(t.Context(), example.Sparse)) {
				if !example.Chosen[i] {
					p = 1 - p
				}
				want -= math.Log(float64(p)) / float64(example.Nodes)
			}
		}
		if got := must(must(network.NewFitter(Compute{})).Fit(examples, 1)); math.Abs(got-want) > 1e-5 {
			t.Errorf("%+v: the loss is %v, and by the predictions %v", layout, got, want)
		}
	}
}

func TestGatedBitsDoNotDependOnThreads(t *testing.T) {
	for _, layout := range sparseLayouts {
		network, examples := smallGated(layout), randomExamples(layout, 400, 7, 30, 11, 90)
		run := func(threads int) []float32 {
			compute := Compute{Threads: threads}
			all := must(must(network.NewPredictor(compute)).Predict(t.Context(), examples[0].Sparse))
			must(must(network.NewFitter(compute)).Fit(examples, 1))
			for _, p := range network.Params() {
				all = append(all, p.Grad...)
			}
			return all
		}
		if !slices.Equal(run(1), run(3)) {
			t.Errorf("%+v: one thread and three differ", layout)
		}
	}
}

func TestOnlyADirectedNetworkSeesWhichWayEdgesPoint(t *testing.T) {
	for _, layout := range sparseLayouts {
		predictor, graph := must(smallGated(layout).NewPredictor(Compute{})), randomExamples(layout, 20)[0].Sparse
		before := must(predictor.Predict(t.Context(), graph))
		graph.From, graph.To = graph.To, graph.From
		same := slices.EqualFunc(before, must(predictor.Predict(t.Context(), graph)), func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 })
		if same == layout.Directed {
			t.Errorf("%+v: reversed edges give the same probabilities: %v", layout, same)
		}
	}
}

func TestGatedRefusesAnEdgeOutsideItsGraph(t *testing.T) {
	graph := randomExamples(sparseLayouts[0], 5)[0].Sparse
	graph.To[3] = 5
	if _, err := must(smallGated(sparseLayouts[0]).NewPredictor(Compute{})).Predict(t.Context(), graph); err == nil {
		t.Error("no error")
	}
}
