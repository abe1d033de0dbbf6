package rl

import (
	"context"

	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/mpi"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

// Greedy returns the cost of the policy's greedy solution to each instance, as
// the problem's rules count it. In an MPI job each rank decodes its share.
func (t *Trainer) Greedy(ctx context.Context, instances []*problem.Instance) ([]float64, error) {
	return t.current.sharedCosts(ctx, instances)
}

// batchDecoder runs decoders on many instances, with one policy.
type batchDecoder struct {
	policy     *policy.Policy
	evaluator  *policy.Evaluator
	workspaces []decode.Workspace
	ranks      *nn.Ranks
}

func newBatchDecoder(p *policy.Policy, compute nn.Compute) batchDecoder {
	evaluator := p.Evaluator(compute)
	return batchDecoder{p, evaluator, make([]decode.Workspace, evaluator.Workers()), compute.Ranks}
}

// each encodes the instances, and calls do for them on all cores.
func (b batchDecoder) each(ctx context.Context, instances []*problem.Instance, do func(i int, w *decode.Workspace, task decode.Task) error) error {
	return b.evaluator.Each(ctx, instances, 1, func(e policy.Encoded) error {
		return do(e.Index, &b.workspaces[e.Worker], decode.Task{Problem: b.policy.Problem, Instance: instances[e.Index], Policy: e.Scorer})
	})
}

// sharedCosts is greedyCosts of instances that all ranks have.
func (b batchDecoder) sharedCosts(ctx context.Context, instances []*problem.Instance) ([]float64, error) {
	return mpi.Map(b.ranks, instances, func(share []*problem.Instance) ([]float64, error) { return b.greedyCosts(ctx, share) })
}

func (b batchDecoder) greedyCosts(ctx context.Context, instances []*problem.Instance) ([]float64, error) {
	costs := make([]float64, len(instances))
	err := b.each(ctx, instances, func(i int, w *decode.Workspace, task decode.Task) error {
		paths, err := w.Paths(ctx, decode.Greedy{}, task)
		if err == nil {
			costs[i] = paths[0].Cost
		}
		return inBatch(i, err)
	})
	return costs, err
}
