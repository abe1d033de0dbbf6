package rl

import (
	"cmp"
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// Estimators holds every estimator. The toml-tagged fields of one are keys of
// a config's rl table.
var Estimators = configs.Registry[Estimator]{Kind: "estimator"}

// Estimator turns sampled paths into the weights of their log-probabilities. It
// may also be a [Starter], a [Preparer], [Stateful] or a [Learner].
type Estimator interface {
	// Decoder samples each instance's paths, at a temperature of 1. It is nil
	// if the estimator is a Preparer that supplies them.
	Decoder() decode.Decoder
	// Weigh sets the Weights of every group.
	Weigh(batch *Batch) error
}

// Preparer is an estimator with long work to do before each step's sampling.
type Preparer interface {
	// Prepare sees groups that have no paths yet. If ctx ends, it must leave
	// the estimator fit to be saved and to repeat the step.
	Prepare(ctx context.Context, batch *Batch) error
}

// Batch is the instances of one training step. In an MPI job Groups is one
// rank's share, so an estimator's state should follow Size and MeanCost alone.
type Batch struct {
	Groups []*Group
	// Note may be set to a line for the training log.
	Note string

	team  *team.Team
	ranks *nn.Ranks
	// elsewhere counts the instances of the other ranks, and pooled is the tally
	// of all ranks at the last call of pool.
	elsewhere int
	pooled    tally
}

// Size is the number of instances, on all ranks.
func (b *Batch) Size() int { return len(b.Groups) + b.elsewhere }

// Group is an instance and the paths sampled from it.
type Group struct {
	Instance *problem.Instance
	// Random depends only on the seed, the step and the place in the batch.
	Random *rand.Rand
	// Paths are in no random order: equal ones are adjacent. An estimator may
	// drop some from the end.
	Paths []decode.Path
	// Weights has an entry for each path, at first 0.
	Weights []float64
	// StepWeights, if an estimator sets it, has an entry for each move of each
	// path, and replaces Weights.
	StepWeights [][]float64
}

// Costs lists the costs of the paths.
func (g *Group) Costs() []float64 {
	costs := make([]float64, len(g.Paths))
	for i, path := range g.Paths {
		costs[i] = path.Cost
	}
	return costs
}

// Each calls do for every group, on all cores, and returns the error of the
// first group that has one.
func (b *Batch) Each(do func(*Group) error) error {
	errs := make([]error, len(b.Groups))
	b.team.For(len(b.Groups), func(_, i int) { errs[i] = inBatch(i, do(b.Groups[i])) })
	return cmp.Or(errs...)
}

// inBatch names a generated instance in an error.
func inBatch(index int, err error) error {
	if err != nil {
		return fmt.Errorf("instance %d of the batch: %w", index, err)
	}
	return nil
}

// MeanCost is the mean over the groups of their paths' mean cost. In an MPI job
// it covers all ranks, and the paths that they had before Weigh.
func (b *Batch) MeanCost() float64 {
	sums := b.pooled
	if b.ranks == nil {
		sums = b.tally()
	}
	return sums.cost / sums.groups
}

// tally is sums over the groups that have paths.
type tally struct{ cost, groups, paths float64 }

func (b *Batch) tally() (sums tally) {
	for _, group := range b.Groups {
		if paths := len(group.Paths); paths > 0 {
			sums = tally{sums.cost + meanCost(group.Paths), sums.groups + 1, sums.paths + float64(paths)}
		}
	}
	return sums
}

// pool adds up the tallies of all ranks.
func (b *Batch) pool() error {
	own := b.tally()
	sums := []float64{own.cost, own.groups, own.paths}
	err := b.ranks.Sum(sums)
	b.pooled = tally{sums[0], sums[1], sums[2]}
	return err
}

func meanCost(paths []decode.Path) float64 {
	total := 0.0
	for _, path := range paths {
		total += path.Cost
	}
	return total / float64(len(paths))
}

// subtract weighs each path by its cost less a baseline, and averages.
func (g *Group) subtract(baseline float64) {
	for i, path := range g.Paths {
		g.Weights[i] = (path.Cost - baseline) / float64(len(g.Paths))
	}
}

// maxSamples bounds the memory of a step, which holds every sampled path.
const maxSamples = 1 << 16

func checkSamples(samples, least int) error {
	if samples > maxSamples {
		return configs.Invalid("samples", "must be at most %d, not %d", maxSamples, samples)
	}
	if samples < least && least > 1 {
		return configs.Invalid("samples", "must be at least %d, not %d: this estimator compares an instance's "+
			"samples with each other; rollout, exponential and critic need only one", least, samples)
	}
	if samples < least {
		return configs.Invalid("samples", "must be at least %d, not %d", least, samples)
	}
	return nil
}
