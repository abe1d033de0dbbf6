package train

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy/heat"
)

const (
	// keptNumbers bounds the features that stay in memory to 1 GiB. Those of
	// further examples are computed at each use.
	keptNumbers = 1 << 28
	// hopeless is the number of instances after which a run that has had no
	// label from any of them ends.
	hopeless = 32
)

// examples is a list of instances that a heatmap network goes through, first in
// order and then in a new order each time. Each is labelled when it first comes
// up, so a short run labels no more than it uses.
type examples struct {
	seed    uint64
	source  *source
	labels  *labels
	network *heat.Network

	kept    []nn.Example // with no graph where it is not in memory
	numbers int          // in kept
	epoch   int
	order   []int // of that epoch

	used, skipped int
}

func newExamples(config *configs.Run, source *source, labels *labels, network *heat.Network) *examples {
	count := config.Heatmap.Instances
	if source.data != nil {
		count = len(source.data.training)
	}
	return &examples{seed: config.Seed, source: source, labels: labels, network: network, kept: make([]nn.Example, count)}
}

// index says which example comes at a position of the run.
func (e *examples) index(position int) int {
	epoch, place := position/len(e.kept), position%len(e.kept)
	if epoch == 0 {
		return place
	}
	if epoch != e.epoch {
		e.epoch, e.order = epoch, stream.New(e.seed, "epoch", epoch).Perm(len(e.kept))
	}
	return e.order[place]
}

// at returns the examples at some positions, less those with nothing to teach.
func (e *examples) at(ctx context.Context, positions []int) (batch []nn.Example, err error) {
	indices := make([]int, len(positions))
	for i, position := range positions {
		indices[i] = e.index(position)
	}
	// A short list repeats within a batch.
	distinct := slices.Compact(slices.Sorted(slices.Values(indices)))
	made, errs := make([]nn.Example, len(distinct)), make([]error, len(distinct))
	e.source.team.For(len(distinct), func(_, i int) { made[i], errs[i] = e.make(ctx, distinct[i]) })
	if err := cmp.Or(ctx.Err(), cmp.Or(errs...)); err != nil {
		return nil, err
	}
	for _, index := range indices {
		if i, _ := slices.BinarySearch(distinct, index); made[i].Sparse != nil {
			batch = append(batch, made[i])
			e.keep(index, made[i])
		}
	}
	return batch, e.labels.share()
}

// count takes how many of a step's examples had something to teach, and how
// many did not. It returns a line for the log, if any.
func (e *examples) count(used, skipped int) (note string, err error) {
	if e.skipped == 0 && skipped > 0 {
		note = "instances with no feasible label, or under three nodes, are left out"
	}
	e.used, e.skipped = e.used+used, e.skipped+skipped
	if e.used == 0 && e.skipped >= min(hopeless, len(e.kept)) {
		return "", fmt.Errorf("none of %d instances has three nodes and a feasible solution from the teacher %s", e.skipped, e.labels.method)
	}
	return note, nil
}

func (e *examples) make(ctx context.Context, index int) (nn.Example, error) {
	if e.kept[index].Sparse != nil {
		return e.kept[index], nil
	}
	instance, err := e.source.numbered(e.seed, index)
	if err != nil {
		return nn.Example{}, err
	}
	solution, given := e.source.solved(instance)
	if !given {
		if solution, err = e.labels.of(ctx, instance); err != nil {
			return nn.Example{}, err
		}
	}
	if _, violation := e.source.problem.Check(instance, solution); violation == nil {
		return e.network.Example(ctx, instance, solution)
	}
	return nn.Example{}, nil
}

func (e *examples) keep(index int, example nn.Example) {
	if e.kept[index].Sparse == nil && e.numbers < keptNumbers {
		e.kept[index], e.numbers = example, e.numbers+len(example.Node)+len(example.Edge)+2*cap(example.To)
	}
}
