package formats

import (
	"maps"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

// maxInstances is above an epoch of the Attention Model's training.
const maxInstances = 2_000_000

// build makes the instances of a file that holds several.
func build(f *File, count int, get func(i int) (*record, error)) ([]*problem.Instance, error) {
	if limit := min(len(f.Data), maxInstances); count > limit {
		return nil, f.Errorf(0, "%d instances are more than the limit of %d for a file of %d bytes", count, limit, len(f.Data))
	}
	instances := make([]*problem.Instance, count)
	for i := range instances {
		r, err := get(i)
		if err == nil {
			instances[i], err = r.instance(f)
		}
		if err != nil {
			return nil, f.Errorf(0, "%w", within(i, count, err))
		}
	}
	return instances, nil
}

// buildBatch reads arrays whose first axis is the instance, as RL4CO keeps them.
func buildBatch(f *File, arrays map[string]array) ([]*problem.Instance, error) {
	names, count := slices.Sorted(maps.Keys(arrays)), -1
	for _, name := range names {
		if shape := arrays[name].shape; len(shape) > 0 && count < 0 {
			count = shape[0]
		} else if len(shape) > 0 && shape[0] != count {
			return nil, f.Errorf(0, "%.40q has %d instances, and the arrays before it have %d", name, shape[0], count)
		}
	}
	return build(f, max(count, 0), func(i int) (*record, error) {
		r := newRecord()
		for _, name := range names {
			a := arrays[name]
			if len(a.shape) > 0 {
				a = a.row(i)
			}
			if err := r.set(name, a); err != nil {
				return nil, err
			}
		}
		r.followPyTorch()
		return r, nil
	})
}

// followPyTorch spells out what the Attention Model and RL4CO leave implicit:
// a quota of 1, and demands that are shares of the capacity.
func (r *record) followPyTorch() {
	if r.has(fieldPenalty) && !r.has(fieldMinPrize) {
		r.arrays[fieldMinPrize] = scalar(1)
	}
	demand, capacity := r.arrays[fieldDemand].values, r.arrays[fieldCapacity]
	if len(demand) == 0 || slices.Max(demand) > 1 || len(capacity.values) > 1 {
		return
	}
	first, last := 1.0, 1000.0
	if len(capacity.values) == 1 && capacity.values[0] != 1 {
		// Only RL4CO's generators, whose capacity has an axis of its own, keep it beside shares.
		if first, last = capacity.values[0], capacity.values[0]; len(capacity.shape) == 0 || !isWhole(first) {
			return
		}
	}
	// Rounded shares would overload a vehicle that is exactly full.
	for whole := first; whole <= last; whole++ {
		if !slices.ContainsFunc(demand, func(d float64) bool { return math.Abs(d*whole-math.Round(d*whole)) > 2e-7*d*whole }) {
			for i, d := range demand {
				demand[i] = math.Round(d * whole)
			}
			r.arrays[fieldCapacity] = scalar(whole)
			return
		}
	}
	r.arrays[fieldCapacity] = scalar(1)
}
