package policy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// Evaluator encodes instances for decoding. It owns graphs and buffers, so keep
// it. It sees later changes to the weights, and takes one call at a time.
type Evaluator struct {
	policy  *Policy
	compute nn.Compute
	team    *team.Team
	// Each worker has an encoder for its own instances. With too few of them
	// to go round, all share one that splits each instance.
	own    []encoder
	shared encoder
}

type encoder struct {
	inference *nn.Inference
	scorer    scorer
	features  []problem.Features
}

// job is a range of views, which are numbered through all instances in turn.
type job struct{ lo, hi int }

// Evaluator returns an evaluator of the policy.
func (p *Policy) Evaluator(compute nn.Compute) *Evaluator {
	workers := team.New(compute.Threads)
	return &Evaluator{policy: p, compute: compute, team: workers, own: make([]encoder, workers.Size())}
}

// Workers bounds Encoded.Worker.
func (e *Evaluator) Workers() int { return e.team.Size() }

// Each encodes each instance under each of the first views symmetries of the
// square, and calls visit with it, from several workers at once. The instances
// may differ in size. It stops at the first error.
func (e *Evaluator) Each(ctx context.Context, instances []*problem.Instance, views int, visit func(Encoded) error) error {
	if views < 1 || views > symmetries {
		return fmt.Errorf("augment is %d, but a square has 1 to %d symmetries", views, symmetries)
	}
	if layout := e.policy.Model.Layout; views > 1 && (layout.Matrix || layout.Node < 2) {
		return errors.New("augment needs coordinates, and this problem's policy sees none")
	}
	call := call{e, instances, views, visit}
	if total := len(instances) * views; total < e.Workers() {
		for i := range total {
			if err := call.do(ctx, &e.shared, e.team, 0, job{i, i + 1}); err != nil {
				return err
			}
		}
		return nil
	}
	jobs := call.jobs()
	errs := make([]error, len(jobs))
	var failed atomic.Bool
	e.team.For(len(jobs), func(worker, i int) {
		if failed.Load() {
			return
		}
		if errs[i] = call.do(ctx, &e.own[worker], nil, worker, jobs[i]); errs[i] != nil {
			failed.Store(true)
		}
	})
	return cmp.Or(errs...)
}

// call is the arguments of Each.
type call struct {
	*Evaluator
	instances []*problem.Instance
	views     int
	visit     func(Encoded) error
}

// jobs groups views of one size to fill the cache. Toward the end the groups
// shrink, so that the workers finish together.
func (c *call) jobs() (jobs []job) {
	total := len(c.instances) * c.views
	for lo := 0; lo < total; {
		nodes := c.instances[lo/c.views].Size()
		limit := min(nn.ChunkRows/max(nodes, 1), (total-lo+c.Workers()-1)/c.Workers())
		hi := lo + 1
		for hi < lo+limit && c.instances[hi/c.views].Size() == nodes {
			hi++
		}
		jobs, lo = append(jobs, job{lo, hi}), hi
	}
	return jobs
}

// do encodes and visits the views of a job, alone or with helpers.
func (c *call) do(ctx context.Context, e *encoder, helpers *team.Team, worker int, j job) error {
	if err := ctx.Err(); err != nil {
		return err
	}
	if e.inference == nil {
		if err := c.equip(e, helpers); err != nil {
			return err
		}
	}
	e.features = e.features[:0]
	var features problem.Features
	for i := j.lo; i < j.hi; i++ {
		if i == j.lo || i%c.views == 0 {
			var err error
			if features, err = c.policy.features(c.instances[i/c.views]); err != nil {
				return err
			}
		}
		e.features = append(e.features, viewed(features, e.scorer.layout.Node, i%c.views))
	}
	if err := e.inference.Encode(ctx, e.features); err != nil {
		return err
	}
	e.scorer.nodes = features.Nodes
	for i := j.lo; i < j.hi; i++ {
		for _, decoder := range e.scorer.decoders {
			e.inference.Attach(decoder, i-j.lo)
		}
		if err := c.visit(Encoded{worker, i / c.views, i % c.views, &e.scorer}); err != nil {
			return err
		}
	}
	return nil
}

func (e *Evaluator) equip(own *encoder, helpers *team.Team) error {
	compute := nn.Compute{Threads: 1, Precision: e.compute.Precision}
	if helpers != nil {
		compute.Threads = helpers.Size()
	}
	inference, err := e.policy.Model.NewInference(compute)
	if err != nil {
		return err
	}
	own.inference, own.scorer = inference, scorer{layout: e.policy.Model.Layout, helpers: helpers}
	for range compute.Threads {
		own.scorer.decoders = append(own.scorer.decoders, new(nn.Decoder))
	}
	return nil
}
