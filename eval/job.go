package eval

import (
	"context"
	"errors"
	"fmt"
	"math"
	"strings"
	"time"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// posing is a method with a key that belongs to the problem, and that the
// checker must therefore know.
type posing interface {
	pose(problem.Problem) (problem.Problem, error)
}

// admitting is a method that can refuse an instance before any work.
type admitting interface{ admit(Task) error }

// job is the work of a chain on one instance.
type job struct {
	options  *Options
	index    int // in the data set
	instance *problem.Instance
	problem  problem.Problem
	chain    []stage
	network  *network // nil unless the chain begins with a learned method
	threads  int
	began    time.Time
	watch    func(eda.Progress) // or nil

	heatNetwork *heat.Network // nil unless it is to make the heatmap
	heatmap     *problem.Heatmap

	result Result
	err    error
}

// newJob settles an instance's problem, unless p gives it, and its methods.
func (s *Solver) newJob(index int, instance *problem.Instance, p problem.Problem) *job {
	j := &job{options: &s.options, index: index, instance: instance, problem: p, threads: 1}
	if j.err = j.prepare(s.chain); j.err == nil {
		j.err = s.provideHeat(j)
	}
	if j.err == nil {
		j.network, j.err = s.networkFor(j)
	}
	return j
}

func (j *job) prepare(chain []stage) (err error) {
	if j.problem == nil {
		if j.problem, err = problem.Problems.New(j.instance.Problem, nil); err != nil {
			return err
		}
	}
	j.chain = resolveAuto(chain, j.problem, j.instance, j.options.Time)
	if head, ok := j.chain[0].method.(posing); ok {
		if j.problem, err = head.pose(j.problem); err != nil {
			return err
		}
	}
	if err := j.problem.Validate(j.instance); err != nil {
		return j.blame(err)
	}
	if err := checkFit(j.chain, j.instance.Problem, j.problem); err != nil {
		return err
	}
	if head, ok := j.chain[0].method.(admitting); ok {
		return j.blame(head.admit(j.task("admit", 0)))
	}
	return nil
}

// solve runs a chain that needs no network.
func (j *job) solve(ctx context.Context) {
	j.began = time.Now()
	j.err = j.timed(ctx, func(ctx context.Context) error {
		if err := ctx.Err(); errors.Is(err, context.Canceled) {
			return err
		}
		head, rest := j.chain[0].method, j.chain[1:]
		constructor, ok := head.(Constructor)
		if !ok {
			constructor, rest = random{}, j.chain
		}
		solution, err := constructor.Solve(ctx, j.task("construct", 0))
		if err != nil {
			return err
		}
		return j.finish(ctx, rest, []decode.Answer{{Solution: solution}})
	})
}

// timed runs work within what is left of the job's time. Any error or panic in
// it becomes an error that names the instance.
func (j *job) timed(ctx context.Context, work func(context.Context) error) (err error) {
	if j.watch != nil {
		ctx = eda.Watch(ctx, j.watch)
	}
	if j.options.Time > 0 {
		var cancel context.CancelFunc
		ctx, cancel = context.WithDeadline(ctx, j.began.Add(j.options.Time))
		defer cancel()
	}
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("%s panicked: %v", specOf(j.chain), cause)
		}
		if j.options.Time > 0 && errors.Is(err, context.DeadlineExceeded) {
			err = &lateError{specOf(j.chain), j.options.Time}
		}
		err = j.blame(err)
	}()
	return work(ctx)
}

// lateError is a [context.DeadlineExceeded] that says whose time ran out.
type lateError struct {
	spec string
	time time.Duration
}

func (e *lateError) Error() string {
	return fmt.Sprintf("%s found no solution in %v; give it more time", e.spec, e.time)
}

func (*lateError) Unwrap() error { return context.DeadlineExceeded }

func (j *job) blame(err error) error {
	if err == nil || j.instance.Name == "" || strings.Contains(err.Error(), "instance "+j.instance.Name+":") {
		return err
	}
	return fmt.Errorf("instance %s: %w", j.instance.Name, err)
}

func (j *job) task(purpose string, place int) Task {
	return Task{
		Problem: j.problem, Instance: j.instance, Threads: j.threads, Time: j.options.Time,
		Rand: stream.New(j.options.Seed, purpose, j.index, place), heat: j.heat,
	}
}

// finish improves each answer, checks it, and makes the best the job's result.
func (j *job) finish(ctx context.Context, improvers []stage, answers []decode.Answer) (err error) {
	for i := range answers {
		a := &answers[i]
		for place, s := range improvers {
			if a.Solution, err = s.method.(Improver).Improve(ctx, j.task("improve", place), a.Solution); err != nil {
				return err
			}
		}
		a.Cost, a.Violation = j.problem.Check(j.instance, a.Solution)
	}
	answers = decode.Merge(j.problem, j.instance, j.options.Keep, answers)
	j.result = j.resultOf(answers[0])
	for _, a := range answers[1:] {
		j.result.Others = append(j.result.Others, j.resultOf(a))
	}
	return nil
}

func (j *job) resultOf(a decode.Answer) Result {
	if a.Violation != nil {
		a.Cost = math.NaN()
	}
	return Result{
		Solution: a.Solution, Cost: a.Cost, Feasible: a.Violation == nil, Violation: a.Violation,
		Seconds: time.Since(j.began).Seconds(), Method: specOf(j.chain), Heatmap: j.heatmap,
	}
}
