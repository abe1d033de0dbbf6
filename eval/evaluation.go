package eval

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// chunkWeight bounds the instances held at once, in nodes. It is large enough
// that threads seldom wait for each other.
const chunkWeight = 100_000

// Evaluation measures one solver on one data set.
type Evaluation struct {
	Solver *Solver
	Data   *Data
	// References, if set, comes before the solutions that lie beside files.
	References *formats.References
	// Bound, if set, computes the reference where there is no other.
	Bound func(context.Context, *problem.Instance) (float64, error)
	// Progress, if set, is told the number of instances done, one call at a time.
	Progress func(done int)
	// Each, if set, is given every solved instance, in order.
	Each func(Entry) error
	// Failed, if set, is given each instance that the solver could not solve,
	// in order, and the evaluation goes on.
	Failed func(index int, err error)
	// Watch, if set, follows an EDA's generations on the first instance.
	Watch func(eda.Progress)
}

// Entry is the outcome on one instance.
type Entry struct {
	Result
	Index    int
	Instance *problem.Instance
	// Reference is the cost to measure a Gap against, or NaN.
	Reference float64
	// Origin says where the Reference is from.
	Origin Origin
	// ReferenceFault says what is wrong with the table's cost, or with the solution beside the file.
	ReferenceFault error
}

// Run solves every instance. If ctx ends first, it returns ctx's error with
// the summary of the leading instances that had finished.
func (e *Evaluation) Run(ctx context.Context) (*Summary, error) {
	summary := &Summary{Skipped: append([]Skip(nil), e.Data.Unreadable...)}
	err := e.Data.eachChunk(e.Solver.options.Threads, func(first int, chunk []item) error {
		return e.runChunk(ctx, first, chunk, summary)
	})
	if last := len(summary.Skipped) - 1; err == nil && e.Failed == nil && len(summary.Costs) == 0 && last >= 0 {
		err = fmt.Errorf("every file of %s was skipped: %s", e.Data.Name, summary.Skipped[last].Reason)
	}
	return summary, err
}

// eachChunk visits the instances in chunks that give the threads equal numbers.
func (d *Data) eachChunk(threads int, visit func(first int, chunk []item) error) error {
	var chunk []item
	first, weight := 0, 0
	for next, err := range d.prefix() {
		if err != nil {
			return err
		}
		chunk = append(chunk, next)
		weight += weightOf(next.instance)
		if weight < chunkWeight || len(chunk)%threads != 0 {
			continue
		}
		if err := visit(first, chunk); err != nil {
			return err
		}
		first, weight, chunk = first+len(chunk), 0, nil
	}
	return visit(first, chunk)
}

func weightOf(instance *problem.Instance) int {
	const overhead, entriesPerNode = 10, 100
	return overhead + instance.Size() + len(instance.Matrix)/entriesPerNode
}

// runChunk solves the instances from index first on, and adds them to summary.
func (e *Evaluation) runChunk(ctx context.Context, first int, chunk []item, summary *Summary) error {
	entries, err := e.newEntries(ctx, first, chunk, e.Solver.options.Threads)
	if err != nil {
		return err
	}
	began := time.Now()
	jobs, err := e.solveChunk(ctx, first, chunk)
	summary.Seconds += time.Since(began).Seconds()
	if err != nil && ctx.Err() == nil {
		return err
	}
	for i, j := range jobs {
		if j.err != nil {
			summary.Skipped = append(summary.Skipped, Skip{j.instance.Name, j.err.Error()})
			if e.Failed != nil {
				e.Failed(j.index, j.err)
			}
			continue
		}
		entries[i].Result = j.result
		summary.add(entries[i])
		if e.Each != nil {
			if err := e.Each(entries[i]); err != nil {
				return err
			}
		}
	}
	return ctx.Err()
}

// solveChunk returns the leading jobs that ran to their end.
func (e *Evaluation) solveChunk(ctx context.Context, first int, chunk []item) ([]*job, error) {
	jobs := make([]*job, len(chunk))
	for i, next := range chunk {
		jobs[i] = e.Solver.newJob(first+i, next.instance, e.Data.problem)
	}
	if first == 0 && len(jobs) > 0 {
		jobs[0].watch = e.Watch
	}
	var mutex sync.Mutex
	ended, done := make([]bool, len(jobs)), first
	err := e.Solver.run(ctx, jobs, func(j *job) error {
		if ctx.Err() != nil || j.err != nil && !e.Data.Folder && e.Failed == nil {
			return cmp.Or(ctx.Err(), j.err)
		}
		mutex.Lock()
		defer mutex.Unlock()
		ended[j.index-first] = true
		if done++; e.Progress != nil {
			e.Progress(done)
		}
		return nil
	})
	for i := range jobs {
		if !ended[i] {
			return jobs[:i], err
		}
	}
	return jobs, err
}
