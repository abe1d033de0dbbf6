package nn

import (
	"cmp"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// Episodes chooses the moves that a batch is trained on. Explore and Replay are
// called once for each instance, from several workers at once.
type Episodes interface {
	// Explore may decode an instance, with no gradient.
	Explore(worker, instance int, decoder *Decoder) error
	// Weigh is called between the last Explore and the first Replay.
	Weigh() error
	// Replay passes each decision that counts in the loss to add.
	Replay(worker, instance int, add func(*Decision)) error
}

// Decision is one choice of a move. It adds to the loss
// Weight·log p(Move) − Bonus·(the entropy of the choice).
type Decision struct {
	Context       problem.Context
	Allowed       []int32
	Move          int32
	Weight, Bonus float64
	// Stands is the number of decisions that this one counts as; 0 means 1.
	Stands float64
	// Begins marks the first decision of a path. It affects only speed.
	Begins bool
}

// Totals are sums over the decisions of a batch.
type Totals struct {
	Loss, Entropy, Decisions float64
}

// Training computes gradients, one batch at a time.
type Training struct {
	graph *Graph
	loss  likelihood
}

// NewTraining builds the graph that training runs.
func (m *Model) NewTraining(compute Compute) (*Training, error) {
	t := new(Training)
	var err error
	t.graph, err = m.build(compute, true, func(g *Graph) {
		inputs := g.decoderInputs(m.encode(g))
		if !m.Layout.First {
			inputs[decoderEmbeddings] = nil // which spares a gradient of zeros
		}
		g.minimise(g.apply("likelihood", &t.loss, inputs[:]...))
	})
	return t, err
}

// Run encodes instances of one size once, for both the episodes and their
// likelihood, and sets each parameter's Grad to the gradient of the loss. It
// also moves the running statistics of batch normalisation.
func (t *Training) Run(batch []problem.Features, episodes Episodes) (Totals, error) {
	t.loss.episodes = episodes
	if err := t.graph.train(batch, false); err != nil {
		return Totals{}, err
	}
	t.graph.weights.Changed() // the running statistics have moved
	var sum [3]float64
	for _, totals := range t.loss.totals {
		sum = [3]float64{sum[0] + totals.Loss, sum[1] + totals.Entropy, sum[2] + totals.Decisions}
	}
	err := cmp.Or(t.graph.weights.sumGradients(t.graph.ranks), t.graph.ranks.Sum(sum[:]))
	return Totals{sum[0], sum[1], sum[2]}, err
}

// likelihood is the loss on the decoder's inputs. Its forward pass runs the
// episodes. Its backward pass scores their decisions and finds the gradient in
// one go, so that no attention weights are stored.
type likelihood struct {
	episodes Episodes
	encoding encoding
	totals   []Totals // by instance
	failures []error
}

func (l *likelihood) forward(g *Graph, in []*buffer, _ *buffer) {
	l.encoding = encoding{graph: g, inputs: [decoderInputCount]*buffer(in)}
	l.encoding.prepare()
	l.totals, l.failures = resized(l.totals, len(g.rulers)), resized(l.failures, len(g.rulers))
	g.team.For(len(g.rulers), func(worker, i int) {
		decoder := &g.workers[worker].replay.Decoder
		decoder.attach(&l.encoding, i)
		l.failures[i] = l.episodes.Explore(worker, i, decoder)
	})
	check(cmp.Or(l.failures...))
	check(l.episodes.Weigh())
}

func (l *likelihood) backward(g *Graph, in []*buffer, _, _ *buffer, dIn []*buffer) {
	var ofWeights [decoderInputCount]*buffer
	for i, d := range dIn {
		if d != nil && in[i].weights {
			ofWeights[i] = d
		} else if d != nil {
			d.shapeLike(in[i], in[i].Cols)
		}
	}
	var firstMap *kernel.Packed
	if g.layout.First {
		firstMap = g.packed(in[decoderFirstMap], kernel.Form{})
	}
	nodes := in[decoderNodes].nodes
	g.accumulate(in[decoderNodes], ofWeights[:], func(w *worker, lo, hi int, sums []kernel.Matrix) {
		s := &w.replay
		add := s.add
		for i := lo / nodes; i < hi/nodes; i++ {
			for k, d := range dIn {
				if s.grads[k] = sums[k]; d != nil && ofWeights[k] == nil {
					s.grads[k] = d.instance(i)
					s.grads[k].Clear()
				}
			}
			s.begin(&l.encoding, i)
			l.failures[i] = l.episodes.Replay(w.index, i, add)
			s.end(firstMap)
			l.totals[i] = s.totals
		}
	})
	check(cmp.Or(l.failures...))
}
