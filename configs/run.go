package configs

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"time"
)

// Run is the config of a training run.
type Run struct {
	// Kind is what the run trains: [PolicyRun] or [HeatmapRun].
	Kind string `toml:"kind"`
	// Seed drives the first weights, the instances and the sampling.
	Seed    uint64 `toml:"seed"`
	Problem Problem
	Model   Model
	RL      RL
	Heatmap Heatmap
	Train   Train

	// origins says where each key was last set, by its dotted name.
	origins map[string]origin
}

// Problem is the [problem] table: the instances to train on.
type Problem struct {
	// Name names a registered problem.
	Name string `toml:"name"`
	Size Size   `toml:"size"`
	// Skew favours the small sizes of a range: n has a chance of n^−Skew.
	Skew float64 `toml:"skew"`
	// Variants are changes to Keys, such as "points=mixed,capacity=30". Each
	// generated instance draws one of them, if there are any.
	Variants []string `toml:"variants"`
	// Keys are the table's other keys, which belong to the problem.
	Keys Keys `toml:"-"`
}

// RL is the [rl] table: how the gradient is estimated.
type RL struct {
	// Estimator names a registered estimator.
	Estimator string `toml:"estimator"`
	// Entropy weighs a bonus for the entropy of the policy's decisions.
	Entropy float64 `toml:"entropy"`
	// Thinning is the doubt below which moves may be left out of the gradient.
	Thinning float64 `toml:"thinning"`
	// Keys are the table's other keys, which belong to the estimator.
	Keys Keys `toml:"-"`
}

// Train is the [train] table: the budget, the optimiser and its schedule.
type Train struct {
	// Steps and Time are the budget. One of them is zero.
	Steps int           `toml:"steps"`
	Time  time.Duration `toml:"time"`
	// Data names a file, a folder or a generated set whose instances take the
	// place of the generator's.
	Data string `toml:"data"`
	// Batch is the number of instances in a step.
	Batch int `toml:"batch"`
	// Optimizer is "adam" or "muon".
	Optimizer    string  `toml:"optimizer"`
	LearningRate float64 `toml:"learning_rate"`
	// Beta1 and Beta2 are Adam's, and Momentum is Muon's.
	Beta1    float64 `toml:"beta1"`
	Beta2    float64 `toml:"beta2"`
	Momentum float64 `toml:"momentum"`
	// NewtonSchulz is the number of Muon's steps toward an orthogonal update.
	NewtonSchulz int `toml:"newton_schulz"`
	// WeightDecay adds this multiple of each weight to its gradient.
	WeightDecay float64 `toml:"weight_decay"`
	// Clip bounds the gradient's L2 norm, unless it is zero.
	Clip float64 `toml:"clip"`
	// Warmup is the number of steps over which the learning rate rises.
	Warmup int `toml:"warmup"`
	// Decay is "none", "linear" or "cosine". It takes the learning rate to
	// zero over the last DecayShare of the budget.
	Decay      string  `toml:"decay"`
	DecayShare float64 `toml:"decay_share"`
	// Drops are shares of the budget at which the rate falls to a tenth.
	Drops []float64 `toml:"drops"`
	// Validation is the number of validation instances.
	Validation int `toml:"validation"`
	// ValidateEvery is the number of steps between validations. Zero chooses
	// it so that they take a few percent of the time.
	ValidateEvery int `toml:"validate_every"`
}

// Size is a range of instance sizes, written as 20 or as [20, 100].
type Size struct{ Min, Max int }

// MarshalTOML writes a single size as a number.
func (s Size) MarshalTOML() ([]byte, error) {
	if s.Min == s.Max {
		return fmt.Append(nil, s.Min), nil
	}
	return fmt.Appendf(nil, "[%d, %d]", s.Min, s.Max), nil
}

// UnmarshalTOML reads a number or a pair of them.
func (s *Size) UnmarshalTOML(value any) error {
	ends, ok := value.([]any)
	if !ok {
		ends = []any{value, value}
	}
	if len(ends) == 2 {
		low, lowOK := ends[0].(int64)
		high, highOK := ends[1].(int64)
		if lowOK && highOK {
			*s = Size{int(low), int(high)}
			return nil
		}
	}
	return errors.New("write a whole number such as 20, or a range such as [20, 100]")
}

// Default is what a config holds before any key is set: the Attention Model on
// TSP20 with the paper's optimiser, for one of the paper's epochs.
func Default() *Run {
	return &Run{
		Kind:    PolicyRun,
		Seed:    1,
		Problem: Problem{Name: "tsp", Size: Size{20, 20}, Variants: []string{}},
		Model:   DefaultModel(),
		RL:      RL{Estimator: "rollout"},
		Heatmap: Heatmap{Neighbors: 8, Instances: 10_000, Beam: 100},
		Train: Train{
			Steps: 2500, Batch: 512, Optimizer: "adam", LearningRate: 1e-4,
			Beta1: 0.9, Beta2: 0.999, Momentum: 0.95, NewtonSchulz: 5, Clip: 1,
			Decay: "none", DecayShare: 1, Validation: 1000,
		},
	}
}

// table is one of a config's tables as the loader sees it.
type table struct {
	name string
	// fixed points to the struct that has the keys which always exist.
	fixed any
	// selector is the key that names the table's part, part is its value, and
	// keys are the part's. All are zero where the table has no part.
	selector string
	part     string
	keys     *Keys
}

func (r *Run) tables() []table {
	return []table{
		{name: "", fixed: r},
		{"problem", &r.Problem, "name", r.Problem.Name, &r.Problem.Keys},
		{"model", &r.Model, "encoder", r.Model.Encoder, &r.Model.Keys},
		{"rl", &r.RL, "estimator", r.RL.Estimator, &r.RL.Keys},
		{name: "heatmap", fixed: &r.Heatmap},
		{name: "train", fixed: &r.Train},
	}
}

// Check reports the first key that is out of range. The keys of registered
// parts are checked by [Resolve].
func (r *Run) Check() error {
	if r.Seed > math.MaxInt64 {
		return r.Locate("", Invalid("seed", "must be below 2^63, not %d", r.Seed))
	}
	if err := r.checkKind(); err != nil {
		return err
	}
	for _, t := range r.tables() {
		if checked, ok := t.fixed.(interface{ CheckKeys() error }); ok {
			if err := checked.CheckKeys(); err != nil {
				return r.Locate(t.name, err)
			}
		}
	}
	return r.Locate("train", cmp.Or(
		checkNodes("batch", r.Train.Batch, r.Problem.Size.Max, maxBatchNodes),
		checkNodes("validation", r.Train.Validation, r.Problem.Size.Max, maxValidationNodes),
	))
}
