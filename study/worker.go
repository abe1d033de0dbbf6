package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/wend/wend/nn"
)

// A worker is one process's part in a study.
type worker struct {
	Options
	ranks *nn.Ranks
	// compute has this process's threads, where Compute may only say "all".
	compute nn.Compute
	program string
	// tasks counts those of all workers, and computed this one's.
	tasks, computed int
}

func newWorker(options Options) (*worker, error) {
	if options.Dir == "" {
		return nil, errors.New("a study needs a folder")
	}
	w := &worker{Options: options, ranks: options.Compute.Ranks}
	w.compute = nn.Compute{Threads: cmp.Or(options.Compute.Threads, w.ranks.Threads()), Precision: options.Compute.Precision}
	var err error
	w.program, err = digestProgram()
	return w, err
}

func (w *worker) path(folder, key string) string {
	return filepath.Join(w.Dir, folder, digest(w.program, key))
}

// A task computes a record, unless one is stored at its path.
type task[T any] struct {
	name, path string
	compute    func(progress func(share float64)) (*T, error)
	// final, if set, says whether a stored record will do.
	final func(*T) bool
	// into is where every rank receives the record.
	into **T
}

// perform shares tasks out among the ranks. Those with one path are done once.
func perform[T any](ctx context.Context, w *worker, all []task[T]) error {
	var tasks []task[T]
	records := map[string]*T{}
	for _, t := range all {
		if _, seen := records[t.path]; !seen {
			tasks, records[t.path] = append(tasks, t), nil
		}
	}
	w.tasks += len(tasks)
	began, done := time.Now(), 0
	err := w.ranks.Deal(len(tasks), func(i int) (err error) {
		t := tasks[i]
		if stored := fetch[T](t.path); stored != nil && !w.Rerun && (t.final == nil || t.final(stored)) {
			records[t.path] = stored
			return ctx.Err()
		}
		records[t.path], err = t.compute(func(share float64) {
			if worked, left := float64(done)+share, float64(len(tasks)-i)-share; w.Progress != nil && worked > 0 {
				remaining := time.Duration(float64(time.Since(began)) * left / worked / float64(w.ranks.Size()))
				w.Progress(Progress{1 - left/float64(len(tasks)), remaining, t.name})
			}
		})
		if err != nil {
			return err
		}
		done, w.computed = done+1, w.computed+1
		return store(t.path, records[t.path])
	})
	for i := 0; i < len(all) && err == nil; i++ {
		t := all[i]
		if records[t.path] == nil {
			records[t.path] = fetch[T](t.path)
		}
		if *t.into = records[t.path]; *t.into == nil {
			err = fmt.Errorf("%s is not in %s; all ranks need that folder and the same binary", t.name, w.Dir)
		}
	}
	return err
}

// prepare does what the cells and tables need first: the runs and the bounds.
func (w *worker) prepare(ctx context.Context, s *Study) error {
	var runs []task[record]
	for _, m := range s.methods {
		for _, r := range m.runs {
			runs = append(runs, w.training(ctx, m, r))
		}
	}
	if err := perform(ctx, w, runs); err != nil {
		return err
	}
	var bounds []task[references]
	for _, d := range s.datasets {
		if d.Bound {
			bounds = append(bounds, task[references]{
				name: "the bounds of " + d.name, path: w.path(cellsFolder, digest(d.digest, fmt.Sprint(d.known))), into: &d.references,
				compute: func(progress func(float64)) (*references, error) { return d.bounded(ctx, progress) },
			})
		}
	}
	return perform(ctx, w, bounds)
}

func (w *worker) training(ctx context.Context, m *method, r *run) task[record] {
	dir := w.path(runsFolder, r.key(w.Compute))
	r.dir = dir
	return task[record]{
		name: fmt.Sprintf("training %s, seed %d", m.name, r.config.Seed), path: filepath.Join(dir, "record"), into: &r.record,
		final: func(stored *record) bool { return stored.Failure == "" || stored.Diverged },
		compute: func(progress func(float64)) (*record, error) {
			if w.Rerun {
				if err := os.RemoveAll(dir); err != nil {
					return nil, err
				}
			}
			if err := os.MkdirAll(dir, 0o777); err != nil {
				return nil, err
			}
			return r.train(ctx, dir, w.compute, progress)
		},
	}
}

// evaluate returns the cells by data set, method and seed, with their outcomes.
func (w *worker) evaluate(ctx context.Context, s *Study) ([][][]*cell, error) {
	cells, trained := make([][][]*cell, len(s.datasets)), map[*run]*network{}
	var tasks []task[outcome]
	for i, d := range s.datasets {
		cells[i] = make([][]*cell, len(d.methods))
		for j, m := range d.methods {
			for k, seed := range m.seeds {
				c := &cell{method: m, data: d, seed: seed, network: m.network}
				if cells[i][j] = append(cells[i][j], c); m.runs != nil {
					if err := takeWeights(c, m.runs[k], trained); err != nil {
						return nil, err
					}
				}
				if c.outcome == nil {
					tasks = append(tasks, w.evaluation(ctx, c))
				}
			}
		}
	}
	return cells, perform(ctx, w, tasks)
}

// takeWeights gives a cell its run's network, or else its run's failure.
func takeWeights(c *cell, r *run, trained map[*run]*network) (err error) {
	if r.record.Failure != "" {
		c.outcome = failure(len(c.data.names), r.record.Failure)
		return nil
	}
	if trained[r] == nil {
		trained[r], err = loadNetwork(r.dir)
	}
	c.network = trained[r]
	return err
}

func (w *worker) evaluation(ctx context.Context, c *cell) task[outcome] {
	return task[outcome]{
		name: fmt.Sprintf("%s on %s, seed %d", c.method.name, c.data.name, c.seed),
		path: w.path(cellsFolder, c.key(w.Compute)), final: c.final, into: &c.outcome,
		compute: func(progress func(float64)) (*outcome, error) {
			o, err := c.evaluate(ctx, w.compute, func(done int) { progress(float64(done) / float64(len(c.data.names))) })
			if err != nil {
				return nil, err
			}
			o.Machine = describeMachine(w.compute)
			return o, nil
		},
	}
}
