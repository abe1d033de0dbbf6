package train

import (
	"context"
	"maps"
	"slices"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

// course is all that differs between the kinds of run.
type course interface {
	// gradient sets that of every network, for the batch of a step.
	gradient(ctx context.Context, step int) (rl.Metrics, error)
	// variance is that of the step's gradient, or NaN if it is not measured.
	variance(ctx context.Context, step int) (float64, error)
	// costs solves the validation instances.
	costs(ctx context.Context, instances []*problem.Instance) ([]float64, error)
	// Save and Restore keep what later steps depend on, besides the networks.
	Save() rl.State
	Restore(rl.State) error
}

// reinforcement trains a policy with an estimator.
type reinforcement struct {
	*rl.Trainer
	config *configs.Run
	source *source
	ranks  *nn.Ranks
}

// enrollPolicy gives a stepper a policy, and the estimator's other networks.
func (s *Stepper) enrollPolicy(compute nn.Compute, weights map[string]checkpoints.Tensor) (err error) {
	if s.policy, err = checkpoints.NewPolicy(s.config); err != nil {
		return err
	}
	estimator, err := configs.Resolve(s.config, "rl", &rl.Estimators)
	if err != nil {
		return err
	}
	if s.source, err = newSource(s.config, s.policy.Problem, s.team); err != nil {
		return err
	}
	adopt(s.policy.Model, weights)
	entropy := s.config.RL.Entropy
	if data := s.source.data; data != nil {
		entropy *= data.costUnit() // In small units the bonus would outweigh the costs.
	}
	trainer, err := rl.NewTrainer(estimator, rl.Setup{
		Policy: s.policy, Compute: compute, Seed: s.config.Seed, Entropy: entropy, Thinning: s.config.RL.Thinning,
		Generate: s.source.mixed, Teacher: s.source.teacher,
	})
	if err != nil {
		return err
	}
	s.course = reinforcement{trainer, s.config, s.source, s.ranks}
	s.add("policy", s.policy.Model)
	others := trainer.Networks()
	for _, name := range slices.Sorted(maps.Keys(others)) {
		s.add(name, others[name])
	}
	return nil
}

func (r reinforcement) gradient(ctx context.Context, step int) (rl.Metrics, error) {
	instances, err := r.source.batch(r.config.Seed, step, r.config.Train.Batch, r.ranks)
	if err != nil {
		return rl.Metrics{}, err
	}
	return r.Step(ctx, step, instances)
}

func (r reinforcement) variance(ctx context.Context, step int) (float64, error) {
	instances, err := r.source.batch(r.config.Seed, step, r.config.Train.Batch, nil) // Each half is shared out anew.
	if err != nil {
		return 0, err
	}
	return r.Variance(ctx, step, instances)
}

func (r reinforcement) costs(ctx context.Context, instances []*problem.Instance) ([]float64, error) {
	return r.Greedy(ctx, instances)
}
