package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
)

// open builds the loop, at its first step or where the folder's run stopped.
func open(ctx context.Context, given *configs.Run, options Options) (*loop, error) {
	l := &loop{options: options, best: math.Inf(1)}
	if err := l.build(given); err != nil {
		return nil, err
	}
	if options.Labels != "" && l.labels == nil {
		return nil, errors.New("only the run of a heatmap network keeps a file of labels")
	}
	if data := l.source.data; data != nil {
		l.note = strings.TrimPrefix(l.note+"; "+data.summary(), "; ")
	}
	var err error
	if l.validation, err = l.source.validation(l.config.Train.Validation); err != nil {
		return nil, err
	}
	if l.folder = (&folder{dir: options.Dir}); l.leads() {
		if l.folder, err = openFolder(options.Dir); err != nil {
			return nil, err
		}
	}
	if err := l.enter(ctx, given); err != nil {
		return nil, errors.Join(err, l.close())
	}
	return l, nil
}

// build makes the stepper, so that a config's mistakes show before any file
// is written.
func (l *loop) build(given *configs.Run) (err error) {
	if l.options.From == "" {
		l.Stepper, err = NewStepper(given, l.options.Compute)
		return err
	}
	from, err := checkpoints.Load(l.options.From)
	if err != nil {
		return err
	}
	if l.Stepper, err = NewStepperFrom(given, l.options.Compute, from); err != nil {
		return err
	}
	l.origin, l.note = fingerprint(from), l.describeStart(from)
	return nil
}

// enter takes over the folder's run, or writes the first checkpoint of a new one.
func (l *loop) enter(ctx context.Context, given *configs.Run) error {
	// The other ranks read the folder only once rank 0 holds it.
	if err := l.ranks.Agree(nil); err != nil {
		return err
	}
	latest, err := l.folder.load(checkpoints.Latest)
	if latest != nil {
		err = l.resume(given, latest)
	}
	if err == nil {
		err = l.checkAlike(latest != nil)
	}
	if err == nil && l.labels != nil {
		err = l.labels.open(cmp.Or(l.options.Labels, l.folder.path(labelsFile)))
	}
	if err == nil && latest == nil {
		err = l.begin(ctx)
	}
	if err != nil {
		return err
	}
	return l.openLogs()
}

// openLogs opens the files that grow as the run goes on.
func (l *loop) openLogs() (err error) {
	if l.leads() {
		keep := l.steps
		if keep == 0 {
			keep = -1 // The loop writes the row of step 0.
		}
		if l.metrics, err = openMetrics(l.folder.path(metricsFile), keep); err != nil {
			return err
		}
		l.elapsed = cmp.Or(l.elapsed, l.metrics.elapsed)
	}
	return l.setElapsed(l.elapsed)
}

func (l *loop) begin(ctx context.Context) error {
	if err := l.folder.checkUnused(); err != nil {
		return err
	}
	if err := l.validate(ctx); err != nil {
		return err
	}
	return l.save()
}

func (l *loop) resume(given *configs.Run, latest *checkpoints.Checkpoint) error {
	switch origin := latest.Numbers["origin"]; {
	case l.origin == origin:
	case l.origin != 0:
		return fmt.Errorf("the run in %s did not start from %s; resume it without --from, or choose another folder", l.folder.dir, l.options.From)
	default:
		// The run took its model from the weights that it started from.
		stepper, err := NewStepperFrom(given, l.options.Compute, latest)
		if err != nil {
			return err
		}
		l.Stepper, l.origin = stepper, origin
	}
	if err := l.folder.checkSame(l.config, latest.Config); err != nil {
		return err
	}
	if data := l.source.data; data != nil && data.fingerprint != latest.Numbers["data"] {
		return fmt.Errorf("%s has changed since the run in %s began; go on with --from %[2]s, in another folder", l.config.Train.Data, l.folder.dir)
	}
	if err := l.restore(latest); err != nil {
		return fmt.Errorf("cannot resume from %s: %w", latest.Path, err)
	}
	l.saved, l.validated, l.validationCost = l.steps, int(latest.Numbers["validation_step"]), latest.Numbers["validation_cost"]
	l.note = fmt.Sprintf("resuming after step %d", l.steps)

	// The best checkpoint may be ahead of the latest, so it keeps its own cost.
	best, err := l.folder.load(checkpoints.Best)
	if best != nil {
		l.best = best.Numbers["validation_cost"]
	}
	return err
}
