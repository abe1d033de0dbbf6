package study

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// The ways in which an instance can be left without a cost.
const (
	failed     = "failed"
	timedOut   = "timed out"
	infeasible = "infeasible"
)

// A cell is one method with one seed on one data set.
type cell struct {
	method  *method
	data    *dataset
	seed    int64
	network *network
	outcome *outcome
}

// An outcome is what is stored of a cell.
type outcome struct {
	// Costs and Times have an entry for each instance. A cost is NaN where
	// Faults says why.
	Costs, Times []float64
	Faults       map[int]fault
	// Measures are other figures of each instance, by name.
	Measures map[string][]float64
	// Seconds is the wall-clock time, as in [eval.Summary].
	Seconds float64
	// Sample and Convergence are of the first instance.
	Sample      *problem.Solution
	Convergence curve
	Machine     string
}

type fault struct{ Kind, Reason string }

func newOutcome(count int) *outcome {
	return &outcome{
		Costs: slices.Repeat([]float64{math.NaN()}, count), Times: slices.Repeat([]float64{math.NaN()}, count),
		Faults: map[int]fault{}, Measures: map[string][]float64{},
	}
}

// failure is the outcome of a cell that could not start.
func failure(count int, reason string) *outcome {
	o := newOutcome(count)
	o.Seconds = math.NaN()
	for i := range count {
		o.Faults[i] = fault{failed, reason}
	}
	return o
}

// key covers all that the outcome depends on, apart from the program. The five
// estimates come from one pass, so they share a key.
func (c *cell) key(compute nn.Compute) string {
	m := c.method
	how, weights := digest(m.spec, m.time.String(), fmt.Sprint(max(m.keep, 1))), ""
	if m.estimate != "" {
		how = digest("estimates", fmt.Sprint(m.samples))
	} else if m.command != nil {
		how = m.command.digest
	}
	if c.network != nil {
		weights = c.network.digest
	}
	return digest(how, weights, c.data.digest, fmt.Sprint(c.seed, compute.Threads, compute.Precision))
}

// final reports whether an outcome is worth keeping. An outside solver's failure
// may have a cause that no key covers, such as a missing library.
func (c *cell) final(o *outcome) bool {
	for _, f := range o.Faults {
		if f.Kind == failed && c.method.command != nil {
			return false
		}
	}
	return true
}

// evaluate records the method's failures, and returns only those of the data or ctx.
func (c *cell) evaluate(ctx context.Context, compute nn.Compute, progress func(done int)) (*outcome, error) {
	if c.method.estimate != "" {
		return c.estimate(ctx, compute, progress)
	}
	solver, err := c.method.solver(c.seed, c.network, compute)
	if err != nil {
		return nil, err
	}
	o := newOutcome(len(c.data.names))
	evaluation := eval.Evaluation{
		Solver: solver, Data: c.data.survey.Data, Progress: progress, Failed: o.fail,
		Watch: func(p eda.Progress) { o.Convergence.extend(float64(p.Evaluations), p.Cost) },
		Each: func(entry eval.Entry) error {
			o.add(entry, c.method.keep > 1)
			return nil
		},
	}
	summary, err := evaluation.Run(ctx)
	o.Seconds = summary.Seconds
	return o, err
}

func (o *outcome) add(entry eval.Entry, several bool) {
	o.Costs[entry.Index], o.Times[entry.Index] = entry.Cost, entry.Seconds
	if !entry.Feasible {
		o.Faults[entry.Index] = fault{infeasible, fmt.Sprintf("instance %s: %v", entry.Instance.Name, entry.Violation)}
	} else if entry.Index == 0 {
		o.Sample = new(entry.Solution)
	}
	if several {
		o.measure("distinct", entry.Index, float64(1+len(entry.Others)))
		o.measure("diversity", entry.Index, diversity(entry.Instance, entry.Result))
	}
}

func (o *outcome) fail(index int, err error) {
	kind := failed
	if errors.Is(err, context.DeadlineExceeded) {
		kind = timedOut
	}
	o.Faults[index] = fault{kind, err.Error()}
}

func (o *outcome) measure(name string, index int, value float64) {
	if o.Measures[name] == nil {
		o.Measures[name] = slices.Repeat([]float64{math.NaN()}, len(o.Costs))
	}
	o.Measures[name][index] = value
}

// costs are an estimate's values, if the method is one.
func (c *cell) costs() []float64 {
	if values, ok := c.outcome.Measures[c.method.estimate]; ok {
		return values
	}
	return c.outcome.Costs
}
