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
	"strings"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/train"
)

// A run is one method's training with one seed.
type run struct {
	config *configs.Run
	from   *network // or nil
	// untrained stands in for the run's result when its method is tried.
	untrained *network
	record    *record
}

// A record is what is stored of a run that has ended.
type record struct {
	Seconds            float64
	BySteps, BySeconds curve
	// Failure is empty if the run finished. One that diverged would do so again.
	Failure  string
	Diverged bool
}

// planRuns makes a run for each of a method's seeds.
func (s *Study) planRuns(m *method, keys *methodKeys, choices []choice) ([]*run, error) {
	t := m.table
	config, err := configs.Load(t.pathOrName("train", keys.Train))
	if err != nil {
		return nil, t.blame("train", err)
	}
	changes := slices.Concat(t.top.under("config"), t.under("config"))
	for _, c := range choices {
		if len(c.Path) > 1 {
			changes = append(changes, c.Entry)
		}
	}
	if i := slices.IndexFunc(changes, func(e configs.Entry) bool { return e.Path[0] == "seed" }); i >= 0 {
		return nil, fmt.Errorf("%s: a run takes its seed from the key seeds", changes[i].Place)
	}
	if err := config.Apply(lastOfEach(changes)...); err != nil {
		return nil, err
	}
	first := run{config: config}
	if t.has("from") {
		if first.from, err = s.network(t, "from", keys.From); err != nil {
			return nil, err
		}
	}
	if first.untrained, err = first.build(); err != nil {
		return nil, err
	}
	runs := make([]*run, len(m.seeds))
	for i, seed := range m.seeds {
		runs[i] = new(first)
		runs[i].config = new(*config)
		runs[i].config.Seed = uint64(seed)
	}
	return runs, nil
}

// lastOfEach lets a later key replace an earlier one, and a budget the other kind.
func lastOfEach(changes []configs.Entry) (kept []configs.Entry) {
	name := func(e configs.Entry) string {
		return strings.Replace(strings.Join(e.Path, "."), "train.time", "train.steps", 1)
	}
	for _, e := range changes {
		kept = append(slices.DeleteFunc(kept, func(old configs.Entry) bool { return name(old) == name(e) }), e)
	}
	return kept
}

// build shows the config's mistakes, and returns the run's first network.
func (r *run) build() (*network, error) {
	stepper, err := train.NewStepper(r.config, nn.Compute{Threads: 1})
	if r.from != nil {
		stepper, err = train.NewStepperFrom(r.config, nn.Compute{Threads: 1}, r.from.Checkpoint)
	}
	if err != nil {
		return nil, err
	}
	config := new(*r.config)
	if r.from != nil {
		config.Model = r.from.Config.Model
	}
	return &network{Checkpoint: &checkpoints.Checkpoint{Config: config, Weights: checkpoints.Tensors(stepper.Policy().Model.Params())}}, nil
}

// key covers all that the run depends on, apart from the program.
func (r *run) key(compute nn.Compute) string {
	from := ""
	if r.from != nil {
		from = r.from.digest
	}
	return digest(r.config.TOML(), from, fmt.Sprint(compute.Threads, compute.Precision))
}

// validation names the run's problem, and describes its validation instances.
func (r *run) validation() (problem, instances string) {
	p := r.config.Problem
	instances = fmt.Sprintf("%d × %s:%d", r.config.Train.Validation, p.Name, p.Size.Min)
	if p.Size.Max > p.Size.Min {
		instances += fmt.Sprint("-", p.Size.Max)
	}
	for _, s := range r.config.Settings() {
		if key, ok := strings.CutPrefix(s.String(), "problem."); ok && p.Keys[strings.TrimPrefix(s.Key, "problem.")] != nil {
			instances += "," + key
		}
	}
	return p.Name, instances
}

// train records the run's failure, and returns only ctx's error.
func (r *run) train(ctx context.Context, dir string, compute nn.Compute, progress func(share float64)) (*record, error) {
	options := train.Options{Dir: dir, Compute: compute, Progress: func(p train.Progress) { progress(p.Done) }}
	if r.from != nil {
		options.From = r.from.Path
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
