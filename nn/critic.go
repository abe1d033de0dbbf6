package nn

import (
	"errors"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// Critic predicts an instance's cost: an encoder, the mean of its embeddings,
// and a network with one hidden layer (Bello et al. 2016).
type Critic struct {
	network
	graph *Graph
	loss  squaredError
	rows  int
}

// criticRows bounds the nodes that a critic works on at once, so that it adds
// little to the memory of a policy's training.
const criticRows = 12800

// NewCritic returns a critic with random weights.
func NewCritic(config configs.Model, layout problem.Layout, seed uint64, compute Compute) (*Critic, error) {
	n, err := newNetwork(config, layout, seed)
	if err != nil {
		return nil, err
	}
	c := &Critic{network: n, rows: criticRows}
	c.graph, err = c.build(compute, true, func(g *Graph) {
		summary := g.mean(c.encode(g))
		weight, bias := g.affineParams("value.hidden", Hidden, config.Width, config.Width)
		hidden := g.apply("linear", linear{relu: true}, summary, weight, bias)
		weight, bias = g.affineParams("value.out", Other, config.Width, 1)
		g.minimise(g.apply("squared error", &c.loss, g.apply("linear", linear{}, hidden, weight, bias)))
	})
	if err != nil {
		return nil, err
	}
	return c, nil
}

// Fit predicts the costs of instances of one size, and sets each parameter's
// Grad to the gradient of the mean squared error. A large batch is taken in
// pieces, which batch normalisation sees one at a time.
func (c *Critic) Fit(batch []problem.Features, costs, predictions []float64) error {
	if len(batch) == 0 || len(costs) != len(batch) || len(predictions) != len(batch) {
		return errors.New("a critic needs instances, and one cost and one prediction for each")
	}
	ranks := c.graph.ranks
	total, err := ranks.Total(len(batch))
	if err != nil {
		return err
	}
	for lo, hi := range spans(0, total, c.piece(total, batch[0].Nodes)) {
		lo, hi = ranks.Count(lo), ranks.Count(hi)
		c.loss = squaredError{costs[lo:hi], predictions[lo:hi], total}
		if err := c.graph.train(batch[lo:hi], lo > 0); err != nil {
			return err
		}
	}
	return c.sumGradients(ranks)
}

// piece is how many instances of a batch are taken at once. Each piece, the last
// too, has one for every rank.
func (c *Critic) piece(instances, nodes int) int {
	size := ceilDiv(instances, ceilDiv(max(instances*nodes, 1), c.rows))
	for size < instances && (instances-1)%size+1 < c.graph.ranks.Size() {
		size++
	}
	return size
}

type squaredError struct {
	targets, predictions []float64
	batch                int
}

func (s *squaredError) forward(_ *Graph, in []*buffer, _ *buffer) {
	for i := range s.predictions {
		s.predictions[i] = float64(in[0].Row(i)[0])
	}
}

func (s *squaredError) backward(_ *Graph, in []*buffer, _, _ *buffer, dIn []*buffer) {
	dIn[0].shapeLike(in[0], 1)
	for i, target := range s.targets {
		dIn[0].Row(i)[0] = float32(2 * (s.predictions[i] - target) / float64(s.batch))
	}
}
