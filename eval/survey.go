package eval

import (
	"context"
	"errors"
	"runtime"
	"time"

	"github.com/wend/wend/problem"
)

// Survey gives Each every instance with its reference, and solves none. It
// needs no Solver.
func (e *Evaluation) Survey(ctx context.Context) error {
	threads := runtime.GOMAXPROCS(0)
	return e.Data.eachChunk(threads, func(first int, chunk []item) error {
		entries, err := e.newEntries(ctx, first, chunk, threads)
		for i := 0; i < len(entries) && err == nil; i++ {
			err = e.Each(entries[i])
		}
		return err
	})
}

// Vet says why the solver cannot take one of the data's instances, as far as
// that shows when it is given no time to work.
func (e *Evaluation) Vet(instance *problem.Instance) error {
	ctx, cancel := context.WithDeadline(context.Background(), time.Time{})
	defer cancel()
	j := e.Solver.newJob(0, instance, e.Data.problem)
	err := e.Solver.run(ctx, []*job{j}, func(j *job) error { return j.err })
	if errors.Is(err, context.DeadlineExceeded) {
		return nil
	}
	return err
}
