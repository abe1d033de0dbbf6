package eval

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// Origin is the source of a reference. It is empty where there is none.
type Origin string

// The origins, from the first choice to the last.
const (
	FromTable    Origin = "table"
	FromSolution Origin = "solution"
	FromBound    Origin = "bound"
)

// Gap is the share by which a cost exceeds a reference: 0.01 is 1%. Costs may
// be negative, as a prize is. It is NaN where the reference alone is zero.
func Gap(cost, reference float64) float64 {
	switch {
	case math.Abs(cost-reference) <= problem.Tolerance*math.Abs(reference):
		return 0
	case reference == 0:
		return math.NaN()
	}
	return (cost - reference) / math.Abs(reference)
}

// Verdict is the checker's view of a solution file.
type Verdict struct {
	Result
	// Stated is the cost that the file gives, or NaN.
	Stated float64
	// Fault is nil if the solution is feasible and costs what its file says.
	Fault error
}

// Check reads a solution of an instance, and recomputes its cost.
func Check(instance *problem.Instance, path string) (Verdict, error) {
	p, err := problem.Problems.New(instance.Problem, nil)
	if err != nil {
		return Verdict{}, err
	}
	return CheckAs(p, instance, path)
}

// CheckAs is [Check] for a problem whose keys are not its defaults.
func CheckAs(p problem.Problem, instance *problem.Instance, path string) (Verdict, error) {
	began := time.Now()
	answer, err := formats.ReadSolution(path, instance)
	if err != nil {
		return Verdict{}, err
	}
	v := Verdict{Result: Result{Solution: answer.Solution}, Stated: math.NaN()}
	if answer.Stated {
		v.Stated = answer.Cost
	}
	v.Cost, v.Violation = p.Check(instance, answer.Solution)
	v.Feasible, v.Seconds = v.Violation == nil, time.Since(began).Seconds()
	if !v.Feasible {
		v.Cost, v.Fault = math.NaN(), fmt.Errorf("%s is infeasible: %w", path, v.Violation)
	} else if answer.Stated && !answer.Matches(v.Cost) {
		v.Fault = misstated(p, path, v.Stated, v.Cost)
	}
	return v, nil
}

// misstated blames rounding only for a cost, since no distance is part of a prize.
func misstated(p problem.Problem, path string, stated, cost float64) error {
	if gain, ok := p.(problem.Maximizer); ok {
		return fmt.Errorf("%s states a %s of %.10g, but it collects %.10g", path, gain.Maximizes(), 0-stated, 0-cost)
	}
	return fmt.Errorf("%s states a cost of %.10g, but it costs %.10g; the likely cause is other rounding of distances: see --rounding", path, stated, cost)
}

// newEntries gives a chunk's instances their references, before any is solved.
func (e *Evaluation) newEntries(ctx context.Context, first int, chunk []item, threads int) ([]Entry, error) {
	entries := make([]Entry, len(chunk))
	var group errgroup.Group
	group.SetLimit(threads)
	for i, next := range chunk {
		entries[i] = Entry{Index: first + i, Instance: next.instance, Reference: math.NaN()}
		if e.References != nil || e.Bound != nil || next.alone {
			group.Go(func() error { return e.findReference(ctx, &entries[i], next) })
		}
	}
	return entries, cmp.Or(group.Wait(), ctx.Err())
}

// findReference sets an entry's reference from the first source that has one:
// the table, the solution beside the file, the lower bound.
func (e *Evaluation) findReference(ctx context.Context, entry *Entry, from item) error {
	if e.References != nil {
		if cost, ok := e.References.Cost(entry.Index, from.path, entry.Instance); ok {
			if entry.ReferenceFault = checkWhole(entry.Instance, cost); entry.ReferenceFault == nil {
				entry.Reference, entry.Origin = cost, FromTable
			}
			return nil
		}
	}
	if from.path != "" && from.alone {
		if entry.Reference, entry.ReferenceFault = referenceBeside(from); !math.IsNaN(entry.Reference) {
			entry.Origin = FromSolution
			return nil
		}
	}
	if e.Bound == nil {
		return nil
	}
	bound, err := e.Bound(ctx, entry.Instance)
	entry.Reference, entry.Origin = bound, FromBound
	return err
}

// checkWhole refuses a cost with decimals for an instance whose costs are sums
// of whole distances, as the CMT files' published costs are.
func checkWhole(in *problem.Instance, cost float64) error {
	whole := in.Rounding != problem.Unrounded && in.Rounding != problem.Tenths && in.Matrix == nil
	if whole && cost != math.Trunc(cost) && (in.Problem == "tsp" || in.Problem == "cvrp" || in.Problem == "sdvrp") {
		return fmt.Errorf("%v of %s is not used, since that instance's distances are rounded to whole numbers; try --rounding none", cost, in.Name)
	}
	return nil
}

// referenceBeside is the recomputed cost of the solution beside a file, so
// that both sides of a gap are in one metric.
func referenceBeside(from item) (cost float64, fault error) {
	path, ok := formats.SolutionBeside(from.path)
	if !ok {
		return math.NaN(), nil
	}
	verdict, err := Check(from.instance, path)
	if err != nil {
		return math.NaN(), err
	}
	return verdict.Cost, verdict.Fault
}
