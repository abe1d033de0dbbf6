package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// Options are the settings of a run that its config does not hold.
type Options struct {
	// Dir is the run's folder. If it holds a run, that run goes on.
	Dir string
	// From names weights to start from, as [checkpoints.Load] takes them. Their
	// model replaces the config's.
	From string
	// Labels is the file in which the run of a heatmap network keeps its
	// teacher's solutions. Runs may share one. By default it is in Dir.
	Labels  string
	Compute nn.Compute
	// SaveEvery is the time between checkpoints; zero means a minute.
	SaveEvery time.Duration
	// Progress, if set, is called once before the first step and after each. In
	// an MPI job that is on rank 0 alone.
	Progress func(Progress)
}

// Progress is the state of a run.
type Progress struct {
	Steps int
	// Done is the share of the budget that is spent.
	Done float64
	// Remaining estimates the time to go, and Rate is in instances per second.
	// They and Cost are zero before the first step.
	Remaining time.Duration
	Rate      float64
	// Cost is the mean over the last step's samples, and NaN for a heatmap
	// network, which draws none. Loss is what the step minimised.
	Cost, Loss float64
	// ValidationCost is the last one measured, and Validated says that it is new.
	ValidationCost float64
	Validated      bool
	// Note is a line for the log, or empty.
	Note string
}

// Result is where a run stands when it ends or is stopped.
type Result struct {
	// ValidationCost is the mean cost at the last validation: a policy's greedy
	// one, or that of dynamic programming on a network's heatmaps.
	ValidationCost float64 `json:"validation_cost"`
	Steps          int     `json:"steps"`
	Instances      int64   `json:"instances"`
	// Seconds leaves out the time for which the run was stopped.
	Seconds float64 `json:"seconds"`
	// Checkpoint is the path of the latest checkpoint.
	Checkpoint string `json:"checkpoint"`

	// The run has trained one of these.
	Policy   *policy.Policy `json:"-"`
	Heatmaps *heat.Network  `json:"-"`
	// Validation are the instances of ValidationCost.
	Validation []*problem.Instance `json:"-"`
}

// Run trains until the config's budget is spent. It resumes the run in the
// folder if there is one, and refuses a config that differs from that run's in
// more than its budget. A finished run only returns its result.
//
// When ctx ends, Run saves, and returns the result so far with ctx's error.
// After any other error the folder keeps its last good checkpoint.
//
// With Compute.Ranks, every rank calls Run with the same config and folder, and
// rank 0 writes. The end of one's ctx stops them all, and so does its error.
// After either, the ranks can only leave.
func Run(ctx context.Context, config *configs.Run, options Options) (result Result, err error) {
	l, err := open(ctx, config, options)
	if err != nil {
		return Result{}, options.Compute.Ranks.Agree(err)
	}
	defer func() { err = cmp.Or(err, l.close()) }()
	if err = l.ranks.Agree(l.train(ctx)); err != nil && !errors.Is(err, ctx.Err()) && !errors.Is(err, context.Canceled) {
		return Result{}, l.explain(err)
	}
	if err := l.finish(); err != nil {
		return Result{}, l.explain(err)
	}
	return Result{
		ValidationCost: l.validationCost, Steps: l.steps, Instances: l.instances(), Seconds: l.elapsed.Round(time.Millisecond).Seconds(),
		Checkpoint: l.folder.path(checkpoints.Latest), Policy: l.policy, Heatmaps: l.heatmaps, Validation: l.validation,
	}, err
}

// finish saves what is unsaved. The other ranks wait for it, so that they can
// read the checkpoint, unless a stop has ended their exchanges.
func (l *loop) finish() (err error) {
	if l.unsaved {
		err = l.save()
	}
	if err = l.ranks.Agree(err); errors.Is(err, context.Canceled) {
		return nil
	}
	return err
}

// explain says where a run failed, and what is left of it.
func (l *loop) explain(err error) error {
	advice := ""
	if errors.Is(err, ErrDiverged) {
		advice = "; try a lower train.learning_rate, in another folder"
	}
	return fmt.Errorf("after step %d: %w; %s still holds step %d%s", l.steps, err, l.folder.path(checkpoints.Latest), l.saved, advice)
}
