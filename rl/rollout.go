package rl

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"
	"gonum.org/v1/gonum/stat/distuv"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/stream"
)

func init() {
	Estimators.Register("rollout", "samples against the greedy cost of the best policy so far", func() Estimator {
		return &rollout{
			exponential: exponential{Samples: 1, Decay: 0.8},
			Epoch:       1_280_000, Warmup: 1, TestInstances: 10_000, Significance: 0.05,
		}
	})
}

// rollout weighs samples against the greedy cost of a frozen copy of the policy
// (Kool et al. 2019). After each epoch the policy replaces the copy if it is
// better by a paired t-test. It is unbiased after the warm-up.
type rollout struct {
	// exponential is the baseline of the first Warmup epochs.
	exponential
	// Epoch is the number of instances between tests.
	Epoch         int     `toml:"epoch"`
	Warmup        int     `toml:"warmup"`
	TestInstances int     `toml:"test_instances"`
	Significance  float64 `toml:"significance"`

	setup        Setup
	frozen       batchDecoder
	epochs       float64   // that are complete and tested
	replacements float64   // of the frozen copy; each redraws the test instances
	baselines    []float64 // of the present batch
}

func (e *rollout) CheckKeys() error {
	const maxTest = 1_000_000
	switch {
	case e.Epoch < 1:
		return configs.Invalid("epoch", "must be a positive number of instances, not %d", e.Epoch)
	case e.Warmup < 0:
		return configs.Invalid("warmup", "must be 0 or more epochs, not %d", e.Warmup)
	case e.TestInstances < 2 || e.TestInstances > maxTest:
		return configs.Invalid("test_instances", "must be from 2 to %d, not %d", maxTest, e.TestInstances)
	case !(e.Significance > 0 && e.Significance <= 1):
		return configs.Invalid("significance", "must be above 0 and at most 1, not %v", e.Significance)
	}
	return e.exponential.CheckKeys()
}

func (e *rollout) Start(setup Setup) error {
	if setup.Generate == nil {
		return errors.New("the rollout estimator needs Setup.Generate for its test instances")
	}
	e.setup, e.frozen = setup, newBatchDecoder(setup.Policy.Clone(), setup.Compute)
	return nil
}

func (e *rollout) warming() bool { return e.epochs < float64(e.Warmup) }

func (e *rollout) Prepare(ctx context.Context, batch *Batch) (err error) {
	if epochs := math.Floor(e.seen / float64(e.Epoch)); epochs > e.epochs {
		verdict, err := e.challenge(ctx)
		if err != nil {
			return err
		}
		e.epochs, batch.Note = epochs, fmt.Sprintf("epoch %.0f: %s", epochs, verdict)
	}
	if !e.warming() {
		e.baselines, err = e.frozen.greedyCosts(ctx, batch.instances())
	}
	return err
}

func (e *rollout) Weigh(batch *Batch) error {
	if e.warming() {
		return e.exponential.Weigh(batch)
	}
	e.seen += float64(batch.Size())
	for i, group := range batch.Groups {
		group.subtract(e.baselines[i])
	}
	return nil
}

// challenge replaces the frozen copy if the policy is significantly better.
func (e *rollout) challenge(ctx context.Context) (verdict string, err error) {
	instances, err := e.setup.Generate(stream.New(e.setup.Seed, "rollout test", int(e.replacements)), e.TestInstances)
	if err != nil {
		return "", err
	}
	current, err := newBatchDecoder(e.setup.Policy, e.setup.Compute).sharedCosts(ctx, instances)
	if err != nil {
		return "", err
	}
	frozen, err := e.frozen.sharedCosts(ctx, instances)
	if err != nil {
		return "", err
	}
	p, outcome := pairedTest(current, frozen), "kept"
	if p < e.Significance {
		model := e.frozen.policy.Model
		for i, param := range e.setup.Policy.Model.Params() {
			copy(model.Params()[i].Value, param.Value)
		}
		model.Changed()
		e.replacements++
		outcome = "replaced"
	}
	return fmt.Sprintf("baseline %s (policy %.4f, baseline %.4f, p = %.2g)",
		outcome, stat.Mean(current, nil), stat.Mean(frozen, nil), p), nil
}

// pairedTest is the p-value of a one-sided paired t-test that a is below b.
func pairedTest(a, b []float64) float64 {
	n := float64(len(a))
	mean, deviation := stat.MeanStdDev(floats.SubTo(make([]float64, len(a)), a, b), nil)
	if mean == 0 && deviation == 0 {
		return 1
	}
	return distuv.StudentsT{Sigma: 1, Nu: n - 1}.CDF(mean / stat.StdErr(deviation, n))
}

func (e *rollout) Save() State {
	state := e.exponential.Save()
	state.Numbers["epochs"], state.Numbers["replacements"] = e.epochs, e.replacements
	state.Tensors = map[string][]float32{}
	for _, param := range e.frozen.policy.Model.Params() {
		state.Tensors[param.Name] = slices.Clone(param.Value)
	}
	return state
}

func (e *rollout) Restore(state State) error {
	model := e.frozen.policy.Model
	defer model.Changed()
	for _, param := range model.Params() {
		saved := state.Tensors[param.Name]
		if len(saved) != len(param.Value) {
			return fmt.Errorf("the saved baseline has %d values for %s, not %d", len(saved), param.Name, len(param.Value))
		}
		copy(param.Value, saved)
	}
	if err := e.exponential.Restore(state); err != nil {
		return err
	}
	return state.read(map[string]*float64{"epochs": &e.epochs, "replacements": &e.replacements})
}
