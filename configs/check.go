package configs

import (
	"cmp"
	"math"
	"slices"
)

// Limits past which a config is refused rather than left to exhaust memory.
const (
	maxSize      = 100_000
	maxInstances = 1_000_000
	maxWidth     = 4096
	maxLayers    = 256
	maxWeights   = 500_000_000

	maxBatchNodes      = 5_000_000
	maxValidationNodes = 100_000_000
)

// CheckKeys reports a size that is out of range.
func (p *Problem) CheckKeys() error {
	if p.Size.Min > p.Size.Max {
		return Invalid("size", "must give the smaller size first, not %s", literal(p.Size))
	}
	return cmp.Or(within("size", p.Size.Min, 1, maxSize), within("size", p.Size.Max, 1, maxSize), within("skew", p.Skew, 0, 3))
}

// CheckKeys reports the first key that is out of range.
func (m *Model) CheckKeys() error {
	if err := cmp.Or(
		within("width", m.Width, 1, maxWidth),
		within("heads", m.Heads, 1, maxWidth),
		within("layers", m.Layers, 0, maxLayers),
		within("hidden", m.Hidden, 1, 4*maxWidth),
		oneOf("normalization", m.Normalization, "batch", "instance"),
		positive("clip", m.Clip),
	); err != nil {
		return err
	}
	if m.Width%m.Heads != 0 {
		return Invalid("width", "must be a multiple of heads (%d), not %d", m.Heads, m.Width)
	}
	if weights := int64(m.Layers) * int64(m.Width) * int64(4*m.Width+2*m.Hidden); weights > maxWeights {
		return Invalid("layers", "gives %d weights at this width, over the limit of %d", weights, maxWeights)
	}
	return nil
}

// CheckKeys reports the first key that is out of range.
func (r *RL) CheckKeys() error {
	return cmp.Or(notNegative("entropy", r.Entropy), within("thinning", r.Thinning, 0, 1))
}

// CheckKeys reports the first key that is out of range.
func (t *Train) CheckKeys() error {
	for _, share := range t.Drops {
		if err := within("drops", share, 0, 1); err != nil {
			return err
		}
	}
	return cmp.Or(
		t.checkBudget(),
		within("batch", t.Batch, 1, maxInstances),
		oneOf("optimizer", t.Optimizer, "adam", "muon"),
		positive("learning_rate", t.LearningRate),
		fraction("beta1", t.Beta1),
		fraction("beta2", t.Beta2),
		fraction("momentum", t.Momentum),
		within("newton_schulz", t.NewtonSchulz, 1, 20),
		notNegative("weight_decay", t.WeightDecay),
		notNegative("clip", t.Clip),
		notNegative("warmup", t.Warmup),
		oneOf("decay", t.Decay, "none", "linear", "cosine"),
		positive("decay_share", t.DecayShare),
		within("decay_share", t.DecayShare, 0, 1),
		within("validation", t.Validation, 1, maxInstances),
		notNegative("validate_every", t.ValidateEvery),
	)
}

func (t *Train) checkBudget() error {
	switch {
	case t.Time < 0:
		return Invalid("time", "must be positive, not %v", t.Time)
	case t.Time > 0 && t.Steps != 0:
		return Invalid("time", "and steps are two budgets; give one of them")
	case t.Time == 0:
		return within("steps", t.Steps, 1, math.MaxInt32)
	}
	return nil
}

func checkNodes(key string, instances, size, limit int) error {
	if instances <= limit/size {
		return nil
	}
	return Invalid(key, "must be at most %d at size %d, not %d", limit/size, size, instances)
}

func within[T int | float64](key string, value, low, high T) error {
	if value >= low && value <= high {
		return nil
	}
	return Invalid(key, "must be from %v to %v, not %v", low, high, value)
}

func positive(key string, value float64) error {
	if value > 0 {
		return nil
	}
	return Invalid(key, "must be positive, not %v", value)
}

func notNegative[T int | float64](key string, value T) error {
	if value >= 0 {
		return nil
	}
	return Invalid(key, "must be 0 or more, not %v", value)
}

func fraction(key string, value float64) error {
	if value >= 0 && value < 1 {
		return nil
	}
	return Invalid(key, "must be at least 0 and less than 1, not %v", value)
}

// oneOf checks a key that takes one of a few words.
func oneOf(key, value string, choices ...string) error {
	if slices.Contains(choices, value) {
		return nil
	}
	return Invalid(key, "cannot be %q%s", value, Suggest(value, choices))
}
