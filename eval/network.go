package eval

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"sync"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

// ErrNoPolicy is the cause of the error for a learned method without a policy,
// on a problem for which none is shipped.
var ErrNoPolicy = errors.New("needs a trained policy")

// network runs chains that begin with a learned method. It encodes instances
// in batches, and each worker then runs the rest of the chain.
type network struct {
	method    learned
	trainedOn problem.Problem
	mutex     sync.Mutex // the evaluator takes one call at a time
	evaluator *policy.Evaluator
}

// loadPolicy checks a learned method's keys, and reads the checkpoint if any.
func (s *Solver) loadPolicy() (err error) {
	method, ok := s.chain[0].method.(learned)
	switch {
	case ok && (method.views() < 1 || method.views() > 8):
		return fmt.Errorf("method %s takes augment from 1 to 8, not %d", s.chain[0].name, method.views())
	case ok && s.options.Policy == nil && s.options.Checkpoint != "":
		s.options.Policy, err = checkpoints.Policy(s.options.Checkpoint)
	}
	return err
}

// networkFor returns the network that runs a job, or nil if it needs none.
func (s *Solver) networkFor(j *job) (*network, error) {
	method, ok := j.chain[0].method.(learned)
	if !ok {
		return nil, nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	name := j.instance.Problem
	if s.networks[name] == nil {
		p, err := s.policyFor(name)
		if err != nil {
			return nil, fmt.Errorf("method %s %w", j.chain[0].name, err)
		}
		compute := nn.Compute{Threads: s.options.Threads, Precision: s.options.Precision}
		s.networks[name] = &network{method: method, trainedOn: p.Problem, evaluator: p.Evaluator(compute)}
	}
	if err := s.networks[name].admit(j); err != nil {
		return nil, err
	}
	return s.networks[name], nil
}

func (s *Solver) policyFor(name string) (*policy.Policy, error) {
	if s.options.Policy != nil {
		return s.options.Policy, nil
	}
	shipped, err := checkpoints.LoadShipped(name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%w, and none is shipped for %s: give a checkpoint (wend train quick-%[2]s20 makes one), or another method", ErrNoPolicy, name)
	} else if err != nil {
		return nil, err
	}
	return shipped.Policy()
}

// admit says why the network cannot take a job, if it cannot.
func (n *network) admit(j *job) error {
	if concreteType(n.trainedOn) != concreteType(j.problem) {
		return fmt.Errorf("the checkpoint is a policy for %s, and the problem is %s", nameOf(n.trainedOn), j.instance.Problem)
	}
	return decode.Admit(j.problem.(problem.Sequential), n.method, n.method.views())
}

// nameOf is the name under which a problem's type is registered.
func nameOf(p problem.Problem) string {
	for _, name := range problem.Problems.Names() {
		if other, err := problem.Problems.New(name, nil); err == nil && concreteType(other) == concreteType(p) {
			return name
		}
	}
	return fmt.Sprintf("%T", p)
}

// run is Solver.run for a learned chain.
func (n *network) run(ctx context.Context, jobs []*job, finished func(*job) error) error {
	n.mutex.Lock()
	defer n.mutex.Unlock()
	batch := make([]*decoding, len(jobs))
	for i, j := range jobs {
		batch[i] = &decoding{job: j, answers: make([][]decode.Answer, n.method.views())}
	}
	if len(batch) > 1 {
		if err := n.runTogether(ctx, batch, finished); err != nil {
			return err
		}
	}
	// An instance that the encoder refuses stops its batch. Alone, it fails alone.
	for _, d := range batch {
		if d.views < len(d.answers) {
			n.runAlone(ctx, d)
			if err := finished(d.job); err != nil {
				return err
			}
		}
	}
	return nil
}

// runTogether returns only the errors of finished.
func (n *network) runTogether(ctx context.Context, batch []*decoding, finished func(*job) error) error {
	instances := make([]*problem.Instance, len(batch))
	for i, d := range batch {
		instances[i] = d.instance
	}
	clocks := newClocks(n.evaluator.Workers())
	refusals := make([]error, len(clocks))
	_ = n.evaluator.Each(ctx, instances, n.method.views(), func(encoded policy.Encoded) error {
		defer clocks[encoded.Worker].pause()()
		d := batch[encoded.Index]
		if d.decodeView(ctx, n.method, encoded) {
			d.conclude(ctx, nil)
			refusals[encoded.Worker] = cmp.Or(refusals[encoded.Worker], finished(d.job))
		}
		return refusals[encoded.Worker]
	})
	shareEncoding(clocks, batch)
	return cmp.Or(refusals...)
}

func (n *network) runAlone(ctx context.Context, d *decoding) {
	if d.began.IsZero() {
		d.began = time.Now()
	}
	err := d.timed(ctx, func(ctx context.Context) error {
		return n.evaluator.Each(ctx, []*problem.Instance{d.instance}, n.method.views(), func(encoded policy.Encoded) error {
			d.decodeView(ctx, n.method, encoded)
			return nil
		})
	})
	d.conclude(ctx, err)
}
