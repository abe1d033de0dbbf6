package eda

import (
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/baselines/internal/budget"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

// Run returns the best feasible solution that it samples, also when ctx ends.
// The budget does not steer the search: a longer run repeats the whole
// generations of a shorter one, and goes on.
func Run[G Gene](ctx context.Context, space Space[G], model Model[G], rng *rand.Rand, o Options) (problem.Solution, error) {
	shape := space.Shape()
	o, err := o.Resolve(shape)
	if err != nil {
		return problem.Solution{}, err
	}
	if o.Evaluations == 0 && o.Time <= 0 {
		o.Evaluations = 100 * shape.Variables * shape.Variables
	}
	left := budget.New(ctx, o.Evaluations, o.Time, o.Evaluations)
	r := &run[G]{
		ctx: ctx, space: space, model: model, options: o, seed: rng.Uint64(),
		team: team.New(o.Threads), population: newPopulation[G](o),
	}
	r.breed(left.Draw(o.Population), space.Random)
	r.population.merge(r.offspring, r.scores)
	for r.report(); left.Spent(0) < 1; r.report() {
		if r.fit(); left.Spent(0) == 1 {
			break // the fit may be incomplete
		}
		r.generation++
		r.breed(left.Draw(o.Offspring), model.Sample)
		r.replace()
	}
	return space.Decode(r.best.genes), nil
}

type run[G Gene] struct {
	ctx     context.Context
	space   Space[G]
	model   Model[G]
	options Options
	seed    uint64
	team    *team.Team

	generation, evaluations int
	population              *population[G]
	selected, offspring     [][]G
	scores                  []Score // of the offspring
	best                    member[G]
}

func (r *run[G]) fit() {
	members := r.population.members
	r.selected = r.selected[:0]
	for _, m := range members[:min(r.options.Selection, len(members))] {
		r.selected = append(r.selected, m.genes)
	}
	r.model.Fit(Selection[G]{
		Solutions: r.selected, Generation: r.generation, Rand: stream.New(r.seed, "fit", r.generation),
		For: r.untilCancelled, Workers: r.team.Size(),
	})
}

func (r *run[G]) untilCancelled(n int, do func(worker, i int)) {
	r.team.For(n, func(worker, i int) {
		if r.ctx.Err() == nil {
			do(worker, i)
		}
	})
}

// breed samples and evaluates the offspring. Each batch has a stream of its own.
// The first is made even after ctx has ended, so that there is an answer.
func (r *run[G]) breed(count int, sample func(*rand.Rand, [][]G)) {
	shape := r.space.Shape()
	r.offspring = slices.Grow(r.offspring[:0], count)[:count]
	r.scores = slices.Grow(r.scores[:0], count)[:count]
	made := make([]bool, (count+shape.Batch-1)/shape.Batch)
	r.team.For(len(made), func(_, b int) {
		if made[b] = b == 0 || r.ctx.Err() == nil; !made[b] {
			return
		}
		from, to := b*shape.Batch, min((b+1)*shape.Batch, count)
		r.inherit(from, to, shape.Genes)
		sample(stream.New(r.seed, "sample", r.generation, b), r.offspring[from:to])
		r.space.Evaluate(r.ctx, r.offspring[from:to], r.scores[from:to])
	})
	if missing := slices.Index(made, false); missing >= 0 {
		r.offspring, r.scores = r.offspring[:missing*shape.Batch], r.scores[:missing*shape.Batch]
	}
	r.evaluations += len(r.scores)
	r.keepBest()
}

// inherit makes some of the offspring copies of their parents.
func (r *run[G]) inherit(from, to, genes int) {
	for i := from; i < to; i++ {
		if r.offspring[i] == nil {
			r.offspring[i] = make([]G, genes)
		}
		if len(r.selected) > 0 {
			copy(r.offspring[i], r.selected[i%len(r.selected)])
		}
	}
}

func (r *run[G]) keepBest() {
	if r.best.genes == nil {
		r.best = member[G]{Score{Cost: math.Inf(1)}, slices.Clone(r.offspring[0])}
	}
	for i, score := range r.scores {
		if score.Cost < r.best.Cost && !score.Infeasible {
			r.best.Score = score
			copy(r.best.genes, r.offspring[i])
		}
	}
}

func (r *run[G]) replace() {
	switch r.options.Replacement {
	case "parent":
		r.population.succeed(r.offspring, r.scores, len(r.selected))
	case "offspring":
		r.population.keepOne()
		r.population.merge(r.offspring, r.scores)
	default:
		r.population.merge(r.offspring, r.scores)
	}
}
