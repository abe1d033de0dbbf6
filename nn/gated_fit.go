package nn

import (
	"cmp"
	"fmt"
	"math"

	"github.com/wend/wend/internal/team"
)

// Example is a graph with the edges that it should have a network choose.
type Example struct {
	*Sparse
	Chosen []bool
}

// Fitter computes a gated network's gradients. Each thread takes one whole
// graph at a time, whose activations then stay in its cache.
type Fitter struct {
	network *Gated
	team    *team.Team
	workers []fitting
	ranks   *Ranks
}

type fitting struct {
	graph    *Graph
	topology *topology
	loss     crossEntropy
}

// NewFitter builds the graphs that training runs.
func (n *Gated) NewFitter(compute Compute) (f *Fitter, err error) {
	f = &Fitter{network: n, team: team.New(compute.Threads), ranks: compute.Ranks}
	f.workers = make([]fitting, f.team.Size())
	for i := range f.workers {
		w := &f.workers[i]
		w.topology = n.newTopology()
		w.graph, err = n.build(Compute{Threads: 1, Precision: compute.Precision}, true, func(g *Graph) {
			g.minimise(g.apply("cross-entropy", &w.loss, n.logits(g, w.topology)))
		})
		if err != nil {
			return nil, err
		}
	}
	return f, nil
}

// Fit sets each parameter's Grad to the gradient of the loss that it returns:
// weight times the sum of the examples' cross-entropies per node. The sum runs
// in the examples' order, so any number of threads gives the same bits.
func (f *Fitter) Fit(examples []Example, weight float64) (loss float64, err error) {
	defer catch(&err)
	for _, p := range f.network.params {
		clear(p.Grad)
	}
	for lo, hi := range spans(0, len(examples), len(f.workers)) {
		f.team.For(hi-lo, func(_, i int) {
			w, example := &f.workers[i], examples[lo+i]
			w.loss = crossEntropy{chosen: example.Chosen, weight: weight / float64(example.Nodes)}
			f.network.feed(w.graph, w.topology, example.Sparse)
			w.graph.differentiate()
		})
		for _, w := range f.workers[:hi-lo] {
			w.graph.collect(true)
			loss += w.loss.total
		}
	}
	total := []float64{loss}
	err = cmp.Or(f.network.sumGradients(f.ranks), f.ranks.Sum(total))
	return total[0], err
}

// crossEntropy is the loss on a logit for each edge.
type crossEntropy struct {
	chosen        []bool
	weight, total float64
}

// sign is that of the logits which are wrong about an edge.
func (c *crossEntropy) sign(edge int) float64 {
	if c.chosen[edge] {
		return -1
	}
	return 1
}

func (c *crossEntropy) forward(_ *Graph, in []*buffer, _ *buffer) {
	if len(c.chosen) != in[0].Rows {
		panic(fmt.Errorf("an example has %d labels for %d edges", len(c.chosen), in[0].Rows))
	}
	for i, logit := range in[0].Matrix.Data {
		wrong := c.sign(i) * float64(logit)
		c.total += c.weight * (max(wrong, 0) + math.Log1p(math.Exp(-math.Abs(wrong))))
	}
}

func (c *crossEntropy) backward(_ *Graph, in []*buffer, _, _ *buffer, dIn []*buffer) {
	dIn[0].shapeLike(in[0], 1)
	for i, logit := range in[0].Matrix.Data {
		dIn[0].Matrix.Data[i] = float32(c.weight * c.sign(i) * sigmoid(c.sign(i)*float64(logit)))
	}
}
