package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"time"

	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

// loop is a stepper with a folder, validation and a clock.
type loop struct {
	*Stepper
	options Options
	folder  *folder
	metrics *metrics // nil on ranks other than 0
	// origin is the fingerprint of the first weights, or 0 if they were random.
	origin float64
	// note is for the first report of progress.
	note string

	validation           []*problem.Instance
	validated            int // the step of validationCost
	validationCost, best float64

	saved   int // the step in the latest checkpoint
	savedAt time.Time
	unsaved bool

	// start is where this process took over.
	start struct {
		at      time.Time
		steps   int
		elapsed time.Duration
	}
}

func (l *loop) train(ctx context.Context) error {
	if err := l.catchUp(ctx); err != nil || l.spent() == 1 {
		return err
	}
	l.start.at, l.start.steps, l.start.elapsed = time.Now(), l.steps, l.elapsed
	if err := l.announce(); err != nil {
		return err
	}
	for l.spent() < 1 {
		if err := l.step(ctx); err != nil {
			return err
		}
	}
	return nil
}

// catchUp makes the validation that a stop interrupted, or that a smaller
// budget has made due.
func (l *loop) catchUp(ctx context.Context) error {
	if !l.validationDue() {
		return nil
	}
	r := emptyRow()
	r.steps = l.steps
	if err := l.measure(ctx, &r); err != nil || !l.leads() {
		return err
	}
	return l.metrics.amend(r)
}

// announce writes the config, and the row of step 0 in a run that is there.
func (l *loop) announce() error {
	if l.savedAt = time.Now(); !l.leads() {
		return nil
	}
	if err := l.folder.writeConfig(l.config); err != nil {
		return err
	}
	if l.steps == 0 {
		first := emptyRow()
		first.validationCost = l.validationCost
		if err := cmp.Or(l.keepBest(), l.metrics.write(first)); err != nil {
			return err
		}
	}
	l.report(rl.Metrics{Note: l.note})
	return nil
}

// step takes a step and does what is due after it.
func (l *loop) step(ctx context.Context) error {
	stats, err := l.Step(ctx)
	if err != nil {
		return err
	}
	l.unsaved = true
	r := emptyRow()
	r.cost, r.loss, r.entropy = stats.Cost, stats.Loss, stats.Entropy
	r.gradientNorm, r.learningRate = stats.GradientNorm, stats.LearningRate
	r.rate = float64(l.config.Train.Batch) / stats.Duration.Seconds()
	if err = l.tick(); err == nil && l.validationDue() {
		err = cmp.Or(l.ranks.Agree(l.measure(ctx, &r)), l.tick())
	}
	if !l.leads() {
		return err
	}
	r.steps, r.instances, r.elapsed = l.steps, l.instances(), l.elapsed
	if err := cmp.Or(l.metrics.write(r), err); err != nil {
		return err
	}
	if time.Since(l.savedAt) >= cmp.Or(l.options.SaveEvery, time.Minute) {
		if err := l.save(); err != nil {
			return err
		}
	}
	l.report(stats.Metrics)
	return nil
}

// tick reads the clock, which also counts the time between steps.
func (l *loop) tick() error { return l.setElapsed(l.start.elapsed + time.Since(l.start.at)) }

// validationDue by default keeps validation to a few percent of the time: a
// greedy solution costs about a quarter of an instance of training, and the
// gradient's variance one step.
func (l *loop) validationDue() bool {
	config := &l.config.Train
	every := cmp.Or(config.ValidateEvery, max(50, 10*config.Validation/config.Batch))
	return l.validated != l.steps && (l.steps%every == 0 || l.spent() == 1)
}

// measure fills in a row's validation cost and gradient variance.
func (l *loop) measure(ctx context.Context, r *row) error {
	variance, err := l.course.variance(ctx, l.steps)
	if err != nil {
		return diverged(err)
	}
	if err := l.validate(ctx); err != nil {
		return err
	}
	r.validationCost, r.gradientVariance = l.validationCost, variance
	return l.keepBest()
}

func (l *loop) validate(ctx context.Context) error {
	costs, err := l.course.costs(ctx, l.validation)
	if err != nil {
		return fmt.Errorf("validation: %w", diverged(err))
	}
	cost := stat.Mean(costs, nil)
	if !finite(cost) {
		return fmt.Errorf("%w: the validation cost is %v", ErrDiverged, cost)
	}
	l.validated, l.validationCost, l.unsaved = l.steps, cost, true
	return nil
}

// keepBest saves the weights just validated, if they are the best so far.
func (l *loop) keepBest() error {
	if l.validationCost >= l.best || !l.leads() {
		return nil
	}
	l.best = l.validationCost
	c := l.weights()
	c.Numbers["validation_cost"] = l.best
	return c.Save(l.folder.path(checkpoints.Best))
}

// save puts the metrics on disk first, so that they are never behind.
func (l *loop) save() error {
	if !l.leads() {
		return nil
	}
	if l.metrics != nil {
		if err := l.metrics.file.Sync(); err != nil {
			return err
		}
	}
	c := l.checkpoint()
	if c.Numbers["origin"] = l.origin; l.source.data != nil {
		c.Numbers["data"] = l.source.data.fingerprint
	}
	c.Numbers["validation_step"], c.Numbers["validation_cost"] = float64(l.validated), l.validationCost
	if err := c.Save(l.folder.path(checkpoints.Latest)); err != nil {
		return err
	}
	l.saved, l.savedAt, l.unsaved = l.steps, time.Now(), false
	return nil
}

func (l *loop) report(last rl.Metrics) {
	if l.options.Progress == nil {
		return
	}
	p := Progress{
		Steps: l.steps, Done: l.spent(), Cost: last.Cost, Loss: last.Loss, Note: last.Note,
		ValidationCost: l.validationCost, Validated: l.validated == l.steps,
	}
	if steps := float64(l.steps - l.start.steps); steps > 0 {
		config, taken := &l.config.Train, l.elapsed-l.start.elapsed
		p.Rate = steps * float64(config.Batch) / taken.Seconds()
		p.Remaining = max(0, config.Time-l.elapsed)
		if config.Time == 0 {
			p.Remaining = time.Duration(float64(taken) / steps * float64(config.Steps-l.steps))
		}
	}
	l.options.Progress(p)
}

func (l *loop) close() error {
	if l.metrics == nil {
		return errors.Join(l.labels.close(), l.folder.close())
	}
	return errors.Join(l.metrics.close(), l.labels.close(), l.folder.close())
}
