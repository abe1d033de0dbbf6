package nn

import (
	"cmp"
	"slices"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/problem"
)

// train runs both passes on instances of one size, on Gorgonia's tape machine,
// and sets the parameters' gradients, or adds to them.
func (g *Graph) train(batch []problem.Features, add bool) (err error) {
	defer catch(&err)
	check(g.feed(batch))
	g.differentiate()
	g.collect(add)
	return nil
}

// differentiate runs both passes on what the graph was fed.
func (g *Graph) differentiate() {
	if g.machine == nil {
		g.machine = gorgonia.NewTapeMachine(g.expr)
	}
	defer g.machine.Reset()
	if err := g.machine.RunAll(); err != nil {
		check(cmp.Or(g.failure, err))
	}
}

// collect sets the parameters' gradients to those of the last run, or adds to them.
func (g *Graph) collect(add bool) {
	params := g.weights.params
	g.team.For(len(params), func(_, i int) {
		if grad := g.grads[params[i]]; grad != nil && add {
			addVector(params[i].Grad, grad.Matrix.Data)
		} else if grad != nil {
			copy(params[i].Grad, grad.Matrix.Data)
		}
	})
}

// infer runs the forward pass in Gorgonia's order, but on this goroutine. The
// tape machine changes threads twice a run, which is much for the millisecond
// that a cacheful of instances takes.
func (g *Graph) infer(batch []problem.Features) (err error) {
	defer catch(&err)
	check(g.feed(batch))
	for _, f := range g.schedule() {
		f.run()
	}
	return nil
}

// schedule lists the steps of the forward pass in Gorgonia's order.
func (g *Graph) schedule() []*forwardStep {
	if g.order == nil {
		sorted, err := gorgonia.Sort(g.expr)
		check(err)
		for _, node := range slices.Backward(sorted) {
			if f, ok := node.Op().(*forwardStep); ok {
				g.order = append(g.order, f)
			}
		}
	}
	return g.order
}
