package nn

import (
	"fmt"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/kernel"
)

// SparseLayout is the shape of the graphs that a [Gated] network reads.
type SparseLayout struct {
	// Node and Edge are the numbers of features.
	Node, Edge int
	// Directed gives an edge's two ends weights of their own. Otherwise an edge
	// is listed once, either way round.
	Directed bool
}

// Sparse is a graph with features.
type Sparse struct {
	Nodes    int
	From, To []int32
	// Node is (Nodes, SparseLayout.Node), and Edge (edges, SparseLayout.Edge).
	Node, Edge []float32
}

// Gated is a residual gated graph network (Bresson and Laurent 2017), which
// gives each edge of a sparse graph a probability. Its time and memory are
// linear in the graph. It has no normalisation, so no graph affects another's
// result, and nothing that it has learned depends on their sizes.
//
// Many goroutines may run it at once while its weights are left alone.
type Gated struct {
	network
	layout SparseLayout
}

// NewGated returns a network of the config's width and layers, with random weights.
func NewGated(config configs.Model, layout SparseLayout, seed uint64) (*Gated, error) {
	if err := config.CheckKeys(); err != nil {
		return nil, err
	}
	n := &Gated{network{Config: config, weights: newWeights(seed)}, layout}
	if _, err := n.NewPredictor(Compute{Threads: 1}); err != nil { // declares the parameters
		return nil, err
	}
	return n, nil
}

// logits adds the network, which ends in one number for each edge.
func (n *Gated) logits(g *Graph, t *topology) *gorgonia.Node {
	width := g.Config.Width
	h, e := g.embedRows("embed.node", &t.nodeInput, n.layout.Node), g.embedRows("embed.edge", g.input, n.layout.Edge)
	for layer := range g.Config.Layers {
		name := fmt.Sprint("layer.", layer)
		ends := g.Linear(name+".ends", h, width, 2*t.sides*width)
		z := g.meet(name+".edge.up", t, e, ends)
		heard := g.apply("gated mean", &gatedMean{topology: t}, h, z, ends)
		e = g.residual(name+".edge.down", e, z)
		h = g.residual(name+".node.down", h, g.Linear(name+".node.up", heard, (1+2*t.sides)*width, width))
	}
	z := g.meet("head.up", t, e, g.Linear("head.ends", h, width, t.sides*width))
	weight, bias := g.affineParams("head.out", Other, width, 1)
	return g.apply("linear", linear{}, g.residual("head.down", e, z), weight, bias)
}

func (g *Graph) embedRows(name string, rows *buffer, features int) *gorgonia.Node {
	weight, bias := g.affineParams(name, Other, features, g.Config.Width)
	return g.apply("linear", linear{}, g.leaf(name, rows), weight, bias)
}

// topology is the graph that a network is running on. A node has a side for
// the edges that leave it and one for those that enter, or one side for all.
type topology struct {
	sides int
	// ends lists each edge's first node, and its second. edges counts up from 0.
	ends      [2]kernel.Nodes
	edges     kernel.Nodes
	nodeInput buffer
	ones      kernel.Matrix // a row for each edge
	// spareGates serve every layer where there is no backward pass.
	spareGates kernel.Matrix
}

func (n *Gated) newTopology() *topology {
	t := &topology{sides: 1, nodeInput: buffer{precise: true}}
	if n.layout.Directed {
		t.sides = 2
	}
	t.ones.Resize(1, n.Config.Width)
	for j := range t.ones.Data {
		t.ones.Data[j] = 1
	}
	return t
}

// feed points a graph at its input, which must have an edge.
func (n *Gated) feed(g *Graph, t *topology, s *Sparse) {
	edges := len(s.From)
	if edges == 0 || len(s.To) != edges || len(s.Node) != s.Nodes*n.layout.Node || len(s.Edge) != edges*n.layout.Edge {
		panic(fmt.Errorf("a graph of %d nodes and %d edges has %d ends, %d node features and %d edge features, which do not fit the layout %+v",
			s.Nodes, edges, len(s.To), len(s.Node), len(s.Edge), n.layout))
	}
	for len(g.allNodes) < edges {
		g.allNodes = append(g.allNodes, int32(len(g.allNodes)))
	}
	t.ends[0].Set(s.From, s.Nodes)
	t.ends[1].Set(s.To, s.Nodes)
	t.edges.Set(g.allNodes[:edges], edges)
	t.ones = kernel.Repeat(t.ones.Row(0), edges)
	t.nodeInput.Matrix, t.nodeInput.nodes = kernel.Dense(s.Node, s.Nodes, n.layout.Node), s.Nodes
	g.input.Matrix, g.input.nodes = kernel.Dense(s.Edge, edges, n.layout.Edge), edges
}

// byEdge views rows that belong to edges.
func (t *topology) byEdge(m kernel.Matrix) kernel.Picked {
	return kernel.Picked{Matrix: m, Rows: t.edges}
}

// at views, for each edge, a block of the row of the node at one of its ends.
// The row has that block once for each side, after the blocks before it.
func (t *topology) at(end int, m kernel.Matrix, before int) kernel.Picked {
	first := (before + end%t.sides) * t.ones.Cols
	return kernel.Picked{Matrix: m.Columns(first, first+t.ones.Cols), Rows: t.ends[end]}
}

// add adds x to dst, edge by edge.
func (t *topology) add(dst, x kernel.Picked) { kernel.AddProducts(dst, x, t.byEdge(t.ones)) }
