package nn

import (
	"errors"
	"fmt"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// Encoder lets the nodes of an instance see each other.
type Encoder interface {
	// Encode maps the nodes' first embeddings, (nodes, Config.Width), to the
	// same shape. It is called once for each graph, and must add the same
	// layers each time.
	Encode(g *Graph, h *gorgonia.Node) *gorgonia.Node
}

// Encoders holds the choices for model.encoder.
var Encoders = configs.Registry[Encoder]{Kind: "encoder"}

func init() {
	Encoders.Register("attention", "multi-head attention (Kool et al. 2019)",
		func() Encoder { return &layered{(*Graph).dotProductMaps} })
	Encoders.Register("gat", "graph attention (Veličković et al. 2018)",
		func() Encoder { return &layered{(*Graph).gatMaps} })
}

// layered is the encoder of a Transformer, with any kind of attention.
type layered struct {
	maps func(g *Graph, name string) attentionMaps
}

func (e *layered) Encode(g *Graph, h *gorgonia.Node) *gorgonia.Node {
	return e.encodeFrom(g, h, 0)
}

func (e *layered) encodeFrom(g *Graph, h *gorgonia.Node, first int) *gorgonia.Node {
	for layer := first; layer < g.Config.Layers; layer++ {
		name := fmt.Sprint("encoder.", layer)
		h = g.Norm(name+".attention_norm", g.attend(e.maps(g, name+".attention"), h))
		h = g.Norm(name+".feed_forward_norm", g.FeedForward(name+".feed_forward", h))
	}
	return h
}

// encodeFactors gives what Encode does, for less work in the first layer.
func (e *layered) encodeFactors(g *Graph, f factors) (h *gorgonia.Node) {
	const name = "encoder.0"
	f = g.attendFactors(e.maps(g, name+".attention"), f)
	if g.Config.Normalization == "batch" {
		f = g.normFactors(name+".attention_norm", f)
		h = g.expand(f)
	} else {
		h, f = g.Norm(name+".attention_norm", g.expand(f)), factors{}
	}
	return e.encodeFrom(g, g.Norm(name+".feed_forward_norm", g.feedForward(name+".feed_forward", h, f)), 1)
}

// encode adds the first embeddings and the encoder.
func (n *network) encode(g *Graph) *gorgonia.Node {
	if e, ok := n.encoder.(*layered); ok && g.Config.Layers > 0 && g.featureWidth() <= g.heads().size {
		return e.encodeFactors(g, g.embed())
	}
	return n.encoder.Encode(g, g.expand(g.embed()))
}

// featureWidth is that of a row of the input: a node's own features and a 1 for
// their bias, or the same for a depot in further columns, and then its surroundings.
func (g *Graph) featureWidth() int {
	return g.layout.Node + 1 + g.layout.Depot + min(g.layout.Depot, 1) + g.surroundingsWidth()
}

// ownFeatures views the part of a row of the input that is a node's own.
func (g *Graph) ownFeatures(row []float32, node int) []float32 {
	if node == 0 && g.layout.Depot > 0 {
		return row[g.layout.Node+1:][:g.layout.Depot]
	}
	return row[:g.layout.Node]
}

func (g *Graph) embed() factors {
	weight, bias := g.affineParams("embed.node", Other, g.layout.Node, g.Config.Width)
	parts := gorgonia.Nodes{g.transposed(weight), bias}
	if g.layout.Depot > 0 {
		weight, bias = g.affineParams("embed.depot", Other, g.layout.Depot, g.Config.Width)
		parts = append(parts, g.transposed(weight), bias)
	}
	if width := g.surroundingsWidth(); width > 0 {
		parts = append(parts, g.transposed(g.Param("embed.surroundings.weight", Other, Uniform(width), g.Config.Width, width)))
	}
	return factors{g.leaf("features", g.input), g.stack(parts...)}
}

// feed writes the features of a batch as the embedding reads them.
func (g *Graph) feed(batch []problem.Features) error {
	if len(batch) == 0 {
		return errors.New("a batch needs at least one instance")
	}
	nodes := batch[0].Nodes
	g.rulers, g.input.nodes = resized(g.rulers, len(batch)), nodes
	for len(g.allNodes) < nodes {
		g.allNodes = append(g.allNodes, int32(len(g.allNodes)))
	}
	g.input.Resize(len(batch)*nodes, g.featureWidth())
	clear(g.input.Matrix.Data)
	for i, features := range batch {
		if err := checkFeatures(features, nodes, g.layout); err != nil {
			return err
		}
		g.rulers[i].set(&batch[i], g.layout.Node)
		for node := range nodes {
			own := g.ownFeatures(g.input.Row(i*nodes+node), node)
			copy(own, features.Node[node*g.layout.Node:])
			own[:len(own)+1][len(own)] = 1
		}
	}
	if g.surroundingsWidth() > 0 {
		g.chunks(g.input.Rows, 1, g.surround)
	}
	return nil
}

func checkFeatures(f problem.Features, nodes int, layout problem.Layout) error {
	switch {
	case f.Nodes < 1:
		return errors.New("an instance has no nodes")
	case f.Nodes != nodes:
		return fmt.Errorf("a batch mixes instances of %d and %d nodes", nodes, f.Nodes)
	case len(f.Node) != nodes*layout.Node:
		return fmt.Errorf("the problem gave %d features for %d nodes, but its layout has %d a node", len(f.Node), nodes, layout.Node)
	case f.Typical != nil && (len(f.Typical) != layout.Node-2 || slices.ContainsFunc(f.Typical, func(size float32) bool { return !(size > 0) })):
		return fmt.Errorf("the problem gave the typical sizes %v; it needs one above zero for each feature after x and y", f.Typical)
	case layout.Matrix && len(f.Distance) != nodes*nodes:
		return fmt.Errorf("the problem gave %d distances for %d nodes", len(f.Distance), nodes)
	}
	return nil
}
