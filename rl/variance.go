package rl

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// Variance estimates the variance of Step's gradient on a batch of this size,
// summed over the policy's parameters, from the distance between the gradients
// of the batch's two halves. It costs one step and changes nothing but each
// Grad. Fewer than two instances for each rank give NaN.
func (t *Trainer) Variance(ctx context.Context, step int, instances []*problem.Instance) (float64, error) {
	n, half := len(instances), len(instances)/2
	if half < t.setup.Compute.Ranks.Size() {
		return math.NaN(), nil
	}
	first, err := t.trial(ctx, t.newBatch("first half", step, instances[:half]))
	if err != nil {
		return 0, err
	}
	second, err := t.trial(ctx, t.newBatch("second half", step, instances[half:]))
	if err != nil {
		return 0, err
	}
	distance := 0.0
	for i := range first {
		apart := float64(first[i] - second[i])
		distance += apart * apart
	}
	// Its mean is one instance's variance times 1/half + 1/(n − half).
	return distance * float64(half*(n-half)) / float64(n*n), nil
}

// trial returns the policy's gradient on a batch, and undoes the step's effects
// on the estimator and on the statistics of normalisations.
func (t *Trainer) trial(ctx context.Context, batch *Batch) ([]float32, error) {
	model := t.setup.Policy.Model
	defer keepStatistics(model)()
	for _, network := range t.Networks() {
		defer keepStatistics(network)()
	}
	state := t.Save()
	_, err := t.gradient(ctx, batch)
	if err := errors.Join(err, t.Restore(state)); err != nil {
		return nil, err
	}
	var gradient []float32
	for _, param := range model.Params() {
		gradient = append(gradient, param.Grad...)
	}
	return gradient, nil
}

func keepStatistics(network Network) (restore func()) {
	kept := map[*nn.Param][]float32{}
	for _, param := range network.Params() {
		if param.Role == nn.Statistic {
			kept[param] = slices.Clone(param.Value)
		}
	}
	return func() {
		for param, value := range kept {
			copy(param.Value, value)
		}
		network.Changed()
	}
}
