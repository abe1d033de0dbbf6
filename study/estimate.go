package study

import (
	"context"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/rl"
)

const maxEstimateSamples = 1 << 16

// byName has the keys of wend estimate.
func byName(e rl.Estimates) map[string]float64 {
	return map[string]float64{
		"monte_carlo": e.MonteCarlo, "importance": e.Importance, "normalized": e.Normalized, "unordered_set": e.UnorderedSet, "beam": e.Beam,
	}
}

func (k *methodKeys) checkEstimate(t *table) error {
	if len(k.Samples) == 0 || slices.Min(k.Samples) < 1 || slices.Max(k.Samples) > maxEstimateSamples {
		return t.invalid("samples", "must be from 1 to %d, not %v", maxEstimateSamples, k.Samples)
	}
	return checkNames(t, "estimate", []string{k.Estimate}, slices.Sorted(maps.Keys(byName(rl.Estimates{}))))
}

// estimatedPolicy is the policy whose expected cost on a data set is asked for.
func estimatedPolicy(n *network, d *dataset) (*policy.Policy, error) {
	if n == nil {
		shipped, err := checkpoints.LoadShipped(d.first.Problem)
		if err != nil {
			return nil, fmt.Errorf("an estimate %w: give a checkpoint", eval.ErrNoPolicy)
		}
		n = &network{Checkpoint: shipped}
	}
	if trainedOn := n.Config.Problem.Name; !slices.Equal(d.problems(), []string{trainedOn}) {
		return nil, fmt.Errorf("the checkpoint is a %s for %s, and the problem is %s", n.Config.Kind, trainedOn, strings.Join(d.problems(), ", "))
	}
	if n.policy != nil {
		return n.policy, nil
	}
	return n.Policy()
}

// estimate gives all five estimates as measures. They are no solutions' costs,
// and none has a time of its own.
func (c *cell) estimate(ctx context.Context, compute nn.Compute, progress func(done int)) (*outcome, error) {
	p, err := estimatedPolicy(c.network, c.data)
	if err != nil {
		return nil, err
	}
	estimator, o := rl.NewCostEstimator(p, compute, c.method.samples, uint64(c.seed)), newOutcome(len(c.data.names))
	o.Seconds = math.NaN()
	done := 0
	for batch, err := range c.data.survey.Data.Batches() {
		if err != nil {
			return nil, err
		}
		estimates, err := estimator.Estimate(ctx, batch)
		if err != nil {
			return failure(len(o.Costs), err.Error()), ctx.Err()
		}
		for i, e := range estimates {
			for name, value := range byName(e) {
				o.measure(name, done+i, value)
			}
		}
		done += len(batch)
		progress(done)
	}
	return o, nil
}
