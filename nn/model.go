package nn

import (
	"context"
	"errors"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// network is an encoder and the weights of all that is built on it.
type network struct {
	Config configs.Model
	Layout problem.Layout
	*weights
	encoder Encoder
}

func newNetwork(config configs.Model, layout problem.Layout, seed uint64) (network, error) {
	if err := config.CheckKeys(); err != nil {
		return network{}, err
	}
	switch {
	case min(layout.Depot, layout.Scalars, layout.Dynamic) < 0:
		return network{}, errors.New("the problem's layout has a negative count")
	case layout.Node < 1 || layout.Depot > layout.Node:
		return network{}, errors.New("the problem's layout needs a node feature, and no more depot features than node features")
	case (config.Distances || config.Local) && !layout.Matrix && layout.Node < 2:
		return network{}, errors.New("model.distances and model.local need a problem with coordinates or a matrix")
	}
	encoder, err := Encoders.New(config.Encoder, config.Keys)
	return network{config, layout, newWeights(seed), encoder}, err
}

// Model is the network of a policy. Its Config and Layout must not be changed.
// Many goroutines may run it at once while its weights are left alone.
type Model struct{ network }

// NewModel returns a model with random weights.
func NewModel(config configs.Model, layout problem.Layout, seed uint64) (*Model, error) {
	n, err := newNetwork(config, layout, seed)
	if err != nil {
		return nil, err
	}
	m := &Model{n}
	if _, err := m.NewInference(Compute{Threads: 1}); err != nil { // declares the parameters
		return nil, err
	}
	return m, nil
}

// Clone returns a model with a copy of the weights.
func (m *Model) Clone() *Model {
	clone := &Model{m.network}
	clone.weights = newWeights(m.seed)
	for _, p := range m.params {
		copy(clone.param(p.Name, p.Role, nil, p.Shape).Value, p.Value)
	}
	return clone
}

// Inference encodes batches for decoding, one at a time.
type Inference struct {
	graph    *Graph
	encoding encoding
}

// NewInference builds the graph that evaluation runs.
func (m *Model) NewInference(compute Compute) (*Inference, error) {
	inference := new(Inference)
	var err error
	inference.graph, err = m.build(compute, false, func(g *Graph) {
		inference.encoding.graph = g
		for i, node := range g.decoderInputs(m.encode(g)) {
			inference.encoding.inputs[i] = g.values[node]
		}
	})
	return inference, err
}

// Encode runs the encoder on instances of one size. It is fastest with about
// ChunkRows nodes for each thread. The work that is quadratic in the nodes
// stops when ctx ends.
func (in *Inference) Encode(ctx context.Context, batch []problem.Features) error {
	in.graph.ctx = ctx
	if err := in.graph.infer(batch); err != nil {
		return err
	}
	in.encoding.prepare()
	return nil
}

// Attach points a decoder at an instance of the last batch.
func (in *Inference) Attach(d *Decoder, instance int) { d.attach(&in.encoding, instance) }

// Embedding is the encoder's output for a node of the last batch.
func (in *Inference) Embedding(instance, node int) []float32 {
	return in.encoding.inputs[decoderEmbeddings].instance(instance).Row(node)
}
