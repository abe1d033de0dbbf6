package study

import (
	"context"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"time"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/study/internal/render"
)

// Options are the settings of a study that its file does not hold.
type Options struct {
	// Dir is the study's folder, which all ranks must share.
	Dir string
	// Rerun computes again what is stored.
	Rerun bool
	// Compute is for each cell and run. Its Ranks share those out.
	Compute nn.Compute
	// Progress, if set, is called during the work, one call at a time.
	Progress func(Progress)
}

// Progress is the state of a stage of a study: its training, or its cells.
type Progress struct {
	// Done is the share of the stage that is done, and Remaining a rough time to go.
	Done      float64
	Remaining time.Duration
	// Status names the present run or cell.
	Status string
}

// Run computes what the folder lacks, and writes the tables, plots and report
// there. A method's failure is a result and not an error. When ctx ends, the
// finished cells stay, and so does the state of training. Of several ranks, only
// the first returns a result. A study takes one call at a time.
func (s *Study) Run(ctx context.Context, options Options) (*Result, error) {
	w, err := newWorker(options)
	if err != nil {
		return nil, err
	}
	release, err := s.enter(w)
	defer release()
	if err != nil {
		return nil, err
	}
	if err := w.prepare(ctx, s); err != nil {
		return nil, err
	}
	cells, err := w.evaluate(ctx, s)
	if err != nil {
		return nil, err
	}
	computed, err := w.ranks.Total(w.computed)
	if err != nil || w.ranks.Rank() > 0 {
		return nil, err
	}
	result := &Result{Title: s.keys.Title, Report: filepath.Join(options.Dir, reportFile), Computed: computed, Reused: w.tasks - computed}
	for i, d := range s.datasets {
		result.Tables = append(result.Tables, newTable(d, cells[i], &s.keys))
	}
	return result, s.publish(result, options.Dir, s.facts(result, w.program))
}

// enter has the first rank take the folder, and the others check that they see it.
func (s *Study) enter(w *worker) (release func(), err error) {
	t := tenant{s.name, digest(w.program, s.text, fmt.Sprint(s.settings, w.Rerun, w.Compute.Threads, w.Compute.Precision))}
	if dir, err := filepath.Abs(w.Dir); err == nil && filepath.IsAbs(s.name) {
		if path, err := filepath.Rel(dir, s.name); err == nil {
			t.Study = path
		}
	}
	release = func() {}
	if w.ranks.Rank() == 0 {
		if release, err = claim(w.Dir, s.inputs); err == nil {
			err = t.moveIn(w.Dir)
		}
	}
	if err := w.ranks.Agree(err); err != nil {
		return release, err
	}
	return release, w.ranks.Agree(t.checkShared(w.Dir))
}

// facts say how a result was made.
func (s *Study) facts(result *Result, program string) []render.Fact {
	facts := []render.Fact{{Name: "program", Value: describeProgram(program)}}
	for _, name := range slices.Sorted(maps.Keys(s.networks)) {
		facts = append(facts, render.Fact{Name: "checkpoint", Value: name + ", with the hash " + s.networks[name].digest})
	}
	for _, m := range s.methods {
		for _, r := range m.runs {
			facts = append(facts, render.Fact{Name: "run", Value: fmt.Sprintf("%s, seed %d: %s", m.name, r.config.Seed, r.dir)})
		}
	}
	var machines []string
	for _, t := range result.Tables {
		machines = append(machines, t.machines()...)
	}
	slices.Sort(machines)
	for _, machine := range slices.Compact(machines) {
		facts = append(facts, render.Fact{Name: "machine", Value: machine})
	}
	return append(facts, render.Fact{Name: "written", Value: time.Now().Format(time.RFC3339)})
}
