package nn

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// Graph is a network under construction. Its methods add layers, each named by
// the prefix of its parameters. A mistake in one ends the construction with an
// error from whatever began it.
type Graph struct {
	// Config is the model's shape.
	Config configs.Model

	layout    problem.Layout
	weights   *weights
	training  bool
	precision Precision
	team      *team.Team
	workers   []worker
	ranks     *Ranks

	expr    *gorgonia.ExprGraph
	machine gorgonia.VM
	order   []*forwardStep
	steps   int
	values  map[*gorgonia.Node]*buffer
	params  map[*Param]*gorgonia.Node
	grads   map[*Param]*buffer
	failure error

	ctx      context.Context // of the batch being run
	rulers   []ruler         // one for each of its instances
	allNodes []int32         // 0, 1, 2 and so on
	input    *buffer
	partials [][]kernel.Matrix
}

// build makes a graph for a network.
func (n *network) build(compute Compute, training bool, layers func(*Graph)) (_ *Graph, err error) {
	defer catch(&err)
	check(kernel.Err())
	g := &Graph{
		Config: n.Config, layout: n.Layout, weights: n.weights,
		training: training, precision: compute.Precision, team: team.New(compute.Threads), ranks: compute.Ranks,
		ctx: context.Background(), expr: gorgonia.NewGraph(), input: &buffer{precise: true},
		values: map[*gorgonia.Node]*buffer{}, params: map[*Param]*gorgonia.Node{},
	}
	g.workers = make([]worker, g.team.Size())
	for i := range g.workers {
		g.workers[i].index = i
	}
	layers(g)
	return g, nil
}

// Param returns the node of a parameter, which starts as init says. Layers
// that ask for the same name share the parameter.
func (g *Graph) Param(name string, role Role, init Init, shape ...int) *gorgonia.Node {
	p := g.weights.param(name, role, init, shape)
	if g.params[p] == nil {
		g.params[p] = g.leaf(name, g.weights.buffer(name))
	}
	return g.params[p]
}

// optional is Param if wanted, and nil if not.
func (g *Graph) optional(wanted bool, name string, role Role, init Init, shape ...int) *gorgonia.Node {
	if !wanted {
		return nil
	}
	return g.Param(name, role, init, shape...)
}

func (g *Graph) leaf(name string, value *buffer) *gorgonia.Node {
	node := gorgonia.NewMatrix(g.expr, gorgonia.Float32, gorgonia.WithName(name), gorgonia.WithShape(nominalShape()...))
	check(gorgonia.Let(node, value))
	g.values[node] = value
	return node
}

func (g *Graph) newStep(label string, arity int, do func() *buffer) *step {
	g.steps++
	return &step{graph: g, name: fmt.Sprint(label, " ", g.steps), arity: arity, do: do}
}

func (g *Graph) node(op gorgonia.Op, value *buffer, inputs ...*gorgonia.Node) *gorgonia.Node {
	node, err := gorgonia.ApplyOpWithName(op, op.String(), inputs...)
	check(err)
	g.values[node] = value
	return node
}

// apply adds an operation. On weights, the same label and inputs must always
// mean the same result.
func (g *Graph) apply(label string, op operation, inputs ...*gorgonia.Node) *gorgonia.Node {
	f := &forwardStep{operation: op, in: make([]*buffer, len(inputs)), out: &buffer{weights: true}}
	var present gorgonia.Nodes
	var expressions []string
	for slot, input := range inputs {
		if input == nil {
			continue
		}
		if f.in[slot] = g.values[input]; f.in[slot] == nil {
			panic(errors.New("a node of Gorgonia's own operations can be used only inside Graph.Stock"))
		}
		present, f.slots = append(present, input), append(f.slots, slot)
		f.out.weights = f.out.weights && f.in[slot].weights
		if expression := f.in[slot].expression; expression != "" {
			expressions = append(expressions, expression)
		}
	}
	if len(expressions) == len(present) {
		f.out = g.weights.buffer(label + "(" + strings.Join(expressions, ", ") + ")")
	}
	f.step = *g.newStep(label, len(present), f.run)
	return g.node(f, f.out, present...)
}

// minimise adds the backward pass of a loss.
func (g *Graph) minimise(loss *gorgonia.Node) {
	grads := reverse(loss, g.leaf("seed", new(buffer)), g.accumulated)
	g.grads = map[*Param]*buffer{}
	for p, node := range g.params {
		if grads[node] != nil && p.Role != Statistic {
			g.grads[p] = g.values[grads[node]]
		}
	}
}

// accumulated adds b to a in place: nothing else reads a part of a gradient.
func (g *Graph) accumulated(a, b *gorgonia.Node) *gorgonia.Node {
	sum, part := g.values[a], g.values[b]
	return g.node(g.newStep("accumulate", 2, func() *buffer {
		g.chunks(sum.Rows, 1, func(_ *worker, lo, hi int) { kernel.Add(sum.Slice(lo, hi), part.Slice(lo, hi)) })
		return sum
	}), sum, a, b)
}
