package study

import (
	"cmp"
	"context"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/train"
)

// A record is what is stored of a run that has ended.
type record struct {
	Seconds            float64
	BySteps, BySeconds curve
	// Failure is empty if the run finished. One that diverged would do so again.
	Failure  string
	Diverged bool
}

// train records the run's failure, and returns only the errors that stop a study.
func (r *run) train(ctx context.Context, dir string, compute nn.Compute, progress func(share float64)) (*record, error) {
	options := train.Options{Dir: dir, Compute: compute, Progress: func(p train.Progress) { progress(p.Done) }}
	if r.from != nil {
		options.From = r.from.Path
		if now, err := loadNetwork(options.From); err != nil || now.digest != r.from.digest {
			return nil, fmt.Errorf("%s has changed since the study began", options.From)
		}
	}
	result, err := train.Run(ctx, r.config, options)
	done := &record{Seconds: result.Seconds}
	if err = cmp.Or(err, done.readCurves(filepath.Join(dir, "metrics.csv"))); err != nil {
		done.Seconds, done.Failure, done.Diverged = math.NaN(), "training: "+err.Error(), errors.Is(err, train.ErrDiverged)
	}
	return done, ctx.Err()
}

// readCurves leaves out step 0, whose cost would flatten the rest.
func (r *record) readCurves(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }()
	lines := csv.NewReader(file)
	header, err := lines.Read()
	for _, name := range []string{"step", "seconds", "validation_cost"} {
		if err == nil && !slices.Contains(header, name) {
			return fmt.Errorf("%s has no column %s", path, name)
		}
	}
	for err == nil {
		var line []string
		if line, err = lines.Read(); err != nil || line[slices.Index(header, "validation_cost")] == "" {
			continue
		}
		column := func(name string) float64 {
			value, _ := strconv.ParseFloat(line[slices.Index(header, name)], 64)
			return value
		}
		if column("step") > 0 {
			r.BySteps.extend(column("step"), column("validation_cost"))
			r.BySeconds.extend(column("seconds"), column("validation_cost"))
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}
