package policy

import (
	"errors"
	"fmt"

	"github.com/wend/wend/internal/fault"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// Target is a sequence of moves, and the weight of its log-likelihood in a loss.
type Target struct {
	Moves  []int32
	Weight float64
	// Skip is the number of leading moves that are left out of the likelihood.
	Skip int
	// StepWeights, if set, has a weight for each move in place of Weight.
	StepWeights []float64
	// Stands, if set, has for each move the number of moves that it stands for
	// in the loss and the entropy. A move with 0 costs no work.
	Stands []float64
}

func (t *Target) covers(byMove []float64) bool { return byMove == nil || len(byMove) == len(t.Moves) }

// entry is that of a list which may be absent.
func entry(list []float64, i int, absent float64) float64 {
	if list == nil {
		return absent
	}
	return list[i]
}

// Outcome describes the loss of a batch.
type Outcome struct {
	Loss float64
	// Entropy is the mean over the targets' moves that were not forced.
	Entropy float64
}

// Learner computes a policy's gradients. It owns a graph and buffers, so keep
// it. It takes one call at a time.
type Learner struct {
	policy   *Policy
	compute  nn.Compute
	training *nn.Training
	workers  []learnerWorker
	features []problem.Features
}

type learnerWorker struct {
	scorer   scorer
	decision nn.Decision
}

// Learner returns a learner of the policy.
func (p *Policy) Learner(compute nn.Compute) *Learner {
	l := &Learner{policy: p, compute: compute, workers: make([]learnerWorker, team.New(compute.Threads).Size())}
	for i := range l.workers {
		l.workers[i].scorer = scorer{layout: p.Model.Layout, decoders: make([]*nn.Decoder, 1)}
	}
	return l
}

// Workers bounds Encoded.Worker.
func (l *Learner) Workers() int { return len(l.workers) }

// Gradient encodes instances of one size as in training. It calls explore, which
// may be nil, with each of them from several workers at once, and then weigh for
// each one's targets. It sets each parameter's Grad to the gradient of the mean
// over instances of
//
//	Σ Weight·log p(Moves) − entropy·(mean over the targets of their moves' entropies, summed)
//
// The running statistics of batch normalisation move only if it succeeds.
func (l *Learner) Gradient(instances []*problem.Instance, entropy float64, explore func(Encoded) error, weigh func() ([][]Target, error)) (Outcome, error) {
	if l.training == nil {
		training, err := l.policy.Model.NewTraining(l.compute)
		if err != nil {
			return Outcome{}, err
		}
		l.training = training
	}
	l.features = l.features[:0]
	for _, in := range instances {
		features, err := l.policy.features(in)
		if err != nil {
			return Outcome{}, err
		}
		l.features = append(l.features, features)
	}
	total, err := l.compute.Ranks.Total(len(instances))
	if err != nil {
		return Outcome{}, err
	}
	totals, err := l.training.Run(l.features, &episodes{Learner: l, instances: instances, total: total, entropy: entropy, explore: explore, weigh: weigh})
	return Outcome{totals.Loss, totals.Entropy / max(totals.Decisions, 1)}, err
}

// episodes is the nn.Episodes of one call to Gradient.
type episodes struct {
	*Learner
	instances []*problem.Instance
	total     int // of instances, on all ranks
	entropy   float64
	explore   func(Encoded) error
	weigh     func() ([][]Target, error)
	targets   [][]Target
}

func (e *episodes) Explore(worker, i int, decoder *nn.Decoder) error {
	if e.explore == nil {
		return nil
	}
	scorer := &e.workers[worker].scorer
	scorer.decoders[0], scorer.nodes = decoder, e.features[i].Nodes
	return e.explore(Encoded{Worker: worker, Index: i, Scorer: scorer})
}

func (e *episodes) Weigh() (err error) {
	if e.targets, err = e.weigh(); err == nil && len(e.targets) != len(e.instances) {
		return fmt.Errorf("there are targets for %d of %d instances", len(e.targets), len(e.instances))
	}
	return err
}

func (e *episodes) Replay(worker, i int, add func(*nn.Decision)) (err error) {
	defer fault.Blame(e.instances[i].Name, &err)
	start, state := e.policy.Problem.Start(e.instances[i]), e.policy.Problem.Start(e.instances[i])
	decision, share := &e.workers[worker].decision, 1/float64(e.total)
	sizeContext(&decision.Context, e.policy.Model.Layout, e.features[i].Nodes)
	for _, target := range e.targets[i] {
		if !target.covers(target.StepWeights) || !target.covers(target.Stands) {
			return errors.New("a target needs one step weight for each move")
		}
		state.CopyFrom(start)
		decision.Begins, decision.Bonus = true, share*e.entropy/float64(len(e.targets[i]))
		for step, move := range target.Moves {
			decision.Weight, decision.Stands = share*entry(target.StepWeights, step, target.Weight), entry(target.Stands, step, 1)
			if step >= target.Skip && decision.Stands > 0 {
				decision.Allowed, decision.Move = state.Allowed(decision.Allowed[:0]), move
				if forced := len(decision.Allowed) == 1 && decision.Allowed[0] == move; !forced {
					state.Observe(&decision.Context)
					add(decision)
					decision.Begins = false
				}
			}
			state.Apply(move)
		}
	}
	return nil
}
