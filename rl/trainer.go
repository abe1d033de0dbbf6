package rl

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/fault"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

// Setup is what a training run gives its estimator.
type Setup struct {
	Policy  *policy.Policy
	Compute nn.Compute
	Seed    uint64
	// Entropy weighs a bonus for the summed entropies of a path's decisions.
	Entropy float64
	// Thinning, unless it is 0, is the doubt 1 − p below which a move may be
	// left out of the backward pass. The gradient stays unbiased.
	Thinning float64
	// Generate draws instances like those of training. Only rollout needs it.
	Generate func(random *rand.Rand, count int) ([]*problem.Instance, error)
	// Teacher returns the solver that a method's text names. Only imitation
	// needs it.
	Teacher func(method string) (Solver, error)
}

// Starter is an estimator that needs the Setup before its first step.
type Starter interface {
	Start(Setup) error
}

// Learner is an estimator that trains networks of its own. It sets their
// gradients in Weigh; the training loop optimises and saves them.
type Learner interface {
	Networks() map[string]Network
}

// Network is a set of parameters, such as a critic's.
type Network interface {
	Params() []*nn.Param
	// Changed must be called after the values are written.
	Changed()
}

// Metrics describe one step.
type Metrics struct {
	// Cost is the mean cost of the paths, and Samples their number.
	Cost    float64
	Samples int
	// Loss is the surrogate whose gradient was taken.
	Loss float64
	// Entropy is the mean per decision.
	Entropy float64
	// Note is a line for the log, or empty.
	Note string
}

// Trainer computes a policy's gradient with an estimator.
type Trainer struct {
	setup      Setup
	estimator  Estimator
	learner    *policy.Learner
	current    batchDecoder
	team       *team.Team
	workspaces []decode.Workspace
}

// NewTrainer starts an estimator on the setup's policy.
func NewTrainer(estimator Estimator, setup Setup) (*Trainer, error) {
	if starter, ok := estimator.(Starter); ok {
		if err := starter.Start(setup); err != nil {
			return nil, err
		}
	}
	learner := setup.Policy.Learner(setup.Compute)
	return &Trainer{
		setup: setup, estimator: estimator, learner: learner, current: newBatchDecoder(setup.Policy, setup.Compute),
		team: team.New(setup.Compute.Threads), workspaces: make([]decode.Workspace, learner.Workers()),
	}, nil
}

// Step samples and weighs paths on instances of one size, and sets the Grad of
// every parameter of the policy and of Networks. The step's number seeds the
// sampling. A step that returns ctx's error can be repeated, also after Save
// and Restore, with the result that it would have had.
//
// In an MPI job all ranks take the step together, and get the gradient of the
// whole batch. Each reads only its own share, so the other instances may be nil.
func (t *Trainer) Step(ctx context.Context, step int, instances []*problem.Instance) (Metrics, error) {
	batch := t.newBatch("sample", step, instances)
	return t.gradient(ctx, batch)
}

func (t *Trainer) newBatch(purpose string, step int, instances []*problem.Instance) *Batch {
	ranks := t.setup.Compute.Ranks
	own := ranks.Count(len(instances))
	batch := &Batch{Groups: make([]*Group, 0, own), team: t.team, ranks: ranks, elsewhere: len(instances) - own}
	for i := range ranks.Mine(len(instances)) {
		batch.Groups = append(batch.Groups, &Group{Instance: instances[i], Random: stream.New(t.setup.Seed, purpose, step, i)})
	}
	return batch
}

func (t *Trainer) gradient(ctx context.Context, batch *Batch) (Metrics, error) {
	if err := ctx.Err(); err != nil {
		return Metrics{}, err
	}
	if preparer, ok := t.estimator.(Preparer); ok {
		if err := preparer.Prepare(ctx, batch); err != nil {
			return Metrics{}, err
		}
	}
	var explore func(policy.Encoded) error
	decoder := t.estimator.Decoder()
	if decoder != nil {
		explore = func(e policy.Encoded) (err error) {
			group := batch.Groups[e.Index]
			task := decode.Task{Problem: t.setup.Policy.Problem, Instance: group.Instance, Policy: e.Scorer, Random: group.Random}
			group.Paths, err = t.workspaces[e.Worker].Paths(ctx, decoder, task)
			return inBatch(e.Index, err)
		}
	}
	weigh := func() ([][]policy.Target, error) { return t.weigh(batch) }
	outcome, err := t.learner.Gradient(batch.instances(), t.setup.Entropy, explore, weigh)
	if err != nil {
		return Metrics{}, err
	}
	err = batch.pool() // again, since Weigh may drop paths
	return Metrics{Cost: batch.MeanCost(), Samples: int(batch.pooled.paths), Loss: outcome.Loss, Entropy: outcome.Entropy, Note: batch.Note}, err
}

func (b *Batch) instances() []*problem.Instance {
	instances := make([]*problem.Instance, len(b.Groups))
	for i, group := range b.Groups {
		instances[i] = group.Instance
	}
	return instances
}

func (t *Trainer) weigh(batch *Batch) (_ [][]policy.Target, err error) {
	defer fault.Blame("", &err) // An estimator may be a user's.
	// A rank also learns here that another was stopped, before any state moves.
	if err := batch.pool(); err != nil {
		return nil, err
	}
	for _, group := range batch.Groups {
		group.Weights = make([]float64, len(group.Paths))
	}
	if err := t.estimator.Weigh(batch); err != nil {
		return nil, err
	}
	targets := make([][]policy.Target, len(batch.Groups))
	for i, group := range batch.Groups {
		if err := group.checkWeights(); err != nil {
			return nil, inBatch(i, err)
		}
		// The bonus is a mean over targets, so with one each repeat must count.
		targets[i] = group.targets(t.setup.Entropy == 0, t.setup.Thinning)
	}
	return targets, nil
}

func (g *Group) checkWeights() error {
	if len(g.Weights) < len(g.Paths) || g.StepWeights != nil && len(g.StepWeights) < len(g.Paths) {
		return fmt.Errorf("the estimator gave too few weights for %d paths", len(g.Paths))
	}
	for i, path := range g.Paths {
		if g.StepWeights != nil && len(g.StepWeights[i]) != len(path.Moves) {
			return fmt.Errorf("the estimator gave %d step weights for %d moves", len(g.StepWeights[i]), len(path.Moves))
		}
	}
	return nil
}

// targets lists the weighted paths. Merging repeats spares their backward pass.
func (g *Group) targets(merge bool, thinning float64) []policy.Target {
	targets := make([]policy.Target, 0, len(g.Paths))
	for i, path := range g.Paths {
		target := policy.Target{Moves: path.Moves, Weight: g.Weights[i], Skip: path.Imposed}
		if g.StepWeights != nil {
			target.StepWeights = g.StepWeights[i]
		} else if merge && i > 0 && slices.Equal(path.Moves, g.Paths[i-1].Moves) {
			targets[len(targets)-1].Weight += target.Weight
			continue
		}
		target.Stands = thin(path, thinning, g.Random)
		targets = append(targets, target)
	}
	return targets
}

// Networks returns the estimator's own networks by name, if it has any.
func (t *Trainer) Networks() map[string]Network {
	if learner, ok := t.estimator.(Learner); ok {
		return learner.Networks()
	}
	return nil
}

// Save returns the estimator's state, which is empty unless it is Stateful.
func (t *Trainer) Save() State {
	if stateful, ok := t.estimator.(Stateful); ok {
		return stateful.Save()
	}
	return State{}
}

// Restore takes the estimator back to a saved state.
func (t *Trainer) Restore(state State) error {
	if stateful, ok := t.estimator.(Stateful); ok {
		return stateful.Restore(state)
	}
	return nil
}
