package study

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem/formats"
	"github.com/wend/wend/train"
)

// A run is one method's training with one seed.
type run struct {
	config *configs.Run
	from   *network // or nil
	// data is the digest of the files of train.data, if there are any.
	data string
	// untrained stands in for the run's result when its method is tried.
	untrained *network
	dir       string
	record    *record
}

// placed matches an error that already says where its key was set.
var placed = regexp.MustCompile(`^(` + setPlace + `|[^:]+:\d+: )`)

// planRuns makes a run for each of a method's seeds.
func (s *Study) planRuns(m *method, keys *methodKeys, choices []choice) ([]*run, error) {
	t := m.table
	config, err := runConfig(t, keys.Train, choices)
	if err != nil {
		return nil, err
	}
	first := run{config: config}
	if t.has("from") {
		if first.from, err = s.network(t, "from", keys.From); err != nil {
			return nil, err
		}
	}
	if first.untrained, err = first.build(); err != nil {
		if !placed.MatchString(err.Error()) {
			err = t.blame("train", err)
		}
		return nil, err
	}
	if first.data, err = digestTrainingData(config); err != nil {
		return nil, t.blame("config", err)
	}
	runs := make([]*run, len(m.seeds))
	for i, seed := range m.seeds {
		runs[i] = new(first)
		runs[i].config = new(*config)
		runs[i].config.Seed = uint64(seed)
	}
	return runs, nil
}

// runConfig changes a preset or a file by the top level's keys, the table's and the grid's.
func runConfig(t *table, name string, choices []choice) (*configs.Run, error) {
	config, err := configs.Load(t.pathOrName("train", name))
	if err != nil {
		return nil, t.blame("train", err)
	}
	changes := slices.Concat(t.top.under("config"), t.under("config"))
	for _, c := range choices {
		if len(c.Path) > 1 {
			changes = append(changes, c.Entry)
		}
	}
	for i, e := range changes {
		if e.Path[0] == "seed" {
			return nil, fmt.Errorf("%s: a run takes its seed from the key seeds", e.Place)
		}
		if data, inFile := e.Value.(string); inFile && slices.Equal(e.Path, []string{"train", "data"}) {
			changes[i].Value = t.pathOrName("train", data)
		}
	}
	return config, config.Apply(lastOfEach(changes)...)
}

// digestTrainingData covers the instances' files and the solutions beside them.
func digestTrainingData(config *configs.Run) (string, error) {
	if !exists(config.Train.Data) {
		return "", nil
	}
	data, err := eval.Open(config.Train.Data, formats.Options{Problem: config.Problem.Name})
	if err != nil {
		return "", err
	}
	files := data.Files
	for _, file := range data.Files {
		if solution, ok := formats.SolutionBeside(file); ok {
			files = append(files, solution)
		}
	}
	return digestFiles(files...)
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
	stepper, err := r.stepper(nn.Compute{Threads: 1})
	if err != nil {
		return nil, err
	}
	stub := &checkpoints.Checkpoint{Path: "the run's result", Config: r.config}
	return &network{Checkpoint: stub, policy: stepper.Policy(), heatmaps: stepper.Heatmaps()}, nil
}

func (r *run) stepper(compute nn.Compute) (*train.Stepper, error) {
	if r.from == nil {
		return train.NewStepper(r.config, compute)
	}
	return train.NewStepperFrom(r.config, compute, r.from.Checkpoint)
}

// key covers all that the run depends on, apart from the program.
func (r *run) key(compute nn.Compute) string {
	from := ""
	if r.from != nil {
		from = r.from.digest
	}
	return digest(r.config.TOML(), from, r.data, fmt.Sprint(compute.Threads, compute.Precision))
}

// validation names the run's problem, and describes its validation instances.
func (r *run) validation() (problem, instances string) {
	p := r.config.Problem
	instances = fmt.Sprintf("%d × %s:%d", r.config.Train.Validation, p.Name, p.Size.Min)
	if p.Size.Max > p.Size.Min {
		instances += fmt.Sprint("-", p.Size.Max)
	}
	for _, key := range slices.Sorted(maps.Keys(p.Keys)) {
		instances += fmt.Sprintf(",%s=%v", key, p.Keys[key])
	}
	if r.config.Train.Data != "" {
		instances = r.config.Train.Data
	}
	if len(p.Variants) > 0 {
		instances += fmt.Sprint(" ", p.Variants)
	}
	return p.Name, instances
}
