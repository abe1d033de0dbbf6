package nn

import (
	"context"
	"math"

	"github.com/wend/wend/internal/kernel"
)

// Predictor runs a gated network on one graph at a time.
type Predictor struct {
	network  *Gated
	graph    *Graph
	topology *topology
	// spent lists, for each step, the values that no later one reads. Their
	// memory goes to free, so that the whole pass needs about one layer's.
	spent [][]*buffer
	free  []kernel.Matrix
}

// NewPredictor builds the graph that evaluation runs.
func (n *Gated) NewPredictor(compute Compute) (p *Predictor, err error) {
	p = &Predictor{network: n, topology: n.newTopology()}
	p.graph, err = n.build(compute, false, func(g *Graph) {
		n.logits(g, p.topology)
		steps, lastReader := g.schedule(), map[*buffer]int{}
		for i, f := range steps {
			for _, in := range f.in {
				lastReader[in] = i
			}
		}
		p.spent = make([][]*buffer, len(steps))
		for _, f := range steps[:len(steps)-1] {
			p.spent[lastReader[f.out]] = append(p.spent[lastReader[f.out]], f.out)
		}
	})
	return p, err
}

// Predict returns the probability of each of a graph's edges, or ctx's error.
func (p *Predictor) Predict(ctx context.Context, s *Sparse) (probabilities []float32, err error) {
	defer catch(&err)
	p.network.feed(p.graph, p.topology, s)
	var logits *buffer
	for i, f := range p.graph.schedule() {
		check(ctx.Err())
		if last := len(p.free) - 1; last >= 0 && f.out.Matrix.Data == nil {
			f.out.Matrix, p.free = p.free[last], p.free[:last]
		}
		logits = f.run()
		for _, b := range p.spent[i] {
			p.free, b.Matrix = append(p.free, b.Matrix), kernel.Matrix{}
		}
	}
	probabilities = make([]float32, logits.Rows)
	for i, logit := range logits.Matrix.Data {
		probabilities[i] = float32(sigmoid(float64(logit)))
	}
	return probabilities, nil
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
