package eda

import (
	"context"
	"iter"

	"github.com/wend/wend/problem"
)

// Progress is the state of a run after a generation. Generation 0 is random.
type Progress struct {
	Generation, Evaluations int
	// Budget is the number of evaluations at which the run ends, or 0 if only
	// time ends it.
	Budget int
	// Best is the best feasible solution so far, and Cost its cost.
	Best problem.Solution
	Cost float64
	// Unseen is the share of the model's parameters that had no data.
	Unseen float64
	// Distance measures the offspring's mean distance to Best, and Offspring
	// decodes them. Both are valid only during the call.
	Distance  func() float64
	Offspring iter.Seq[problem.Solution]
}

type watcherKey struct{}

// Watch returns a context under which each [Run] calls watch after every
// generation, however deep in a chain of methods it is. Watching does not change
// a run.
func Watch(ctx context.Context, watch func(Progress)) context.Context {
	return context.WithValue(ctx, watcherKey{}, watch)
}

func (r *run[G]) report() {
	watch, watched := r.ctx.Value(watcherKey{}).(func(Progress))
	if !watched {
		return
	}
	p := Progress{
		Generation: r.generation, Evaluations: r.evaluations, Budget: r.options.Evaluations,
		Best: r.space.Decode(r.best.genes), Cost: r.best.Cost, Distance: r.meanDistance,
	}
	if r.generation == 0 {
		p.Unseen = 1
	} else if model, ok := r.model.(interface{ Unseen() float64 }); ok {
		p.Unseen = model.Unseen()
	}
	p.Offspring = func(yield func(problem.Solution) bool) {
		for _, x := range r.offspring {
			if !yield(r.space.Decode(x)) {
				return
			}
		}
	}
	watch(p)
}

func (r *run[G]) meanDistance() float64 {
	total := 0
	for _, x := range r.offspring {
		total += r.space.Distance(x, r.best.genes)
	}
	return float64(total) / float64(len(r.offspring))
}
