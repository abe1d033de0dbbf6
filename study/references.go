package study

import (
	"context"
	"errors"
	"math"
	"slices"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
)

// fromBestFound is the origin of references where a data set has no others.
const fromBestFound eval.Origin = "best found"

// references are the costs that gaps are measured to, with an entry for each
// instance. A cost is NaN where its origin is empty.
type references struct {
	Costs   []float64
	Origins []eval.Origin
}

func (r *references) add(entry eval.Entry) {
	r.Costs, r.Origins = append(r.Costs, entry.Reference), append(r.Origins, entry.Origin)
}

// orBestFound takes the cells' best costs if no instance has a reference. A
// mean gap then never mixes the two kinds, and equals that of wend eval.
func (r *references) orBestFound(cells []*cell) *references {
	if slices.Max(r.Origins) != "" {
		return r
	}
	best := &references{slices.Clone(r.Costs), slices.Clone(r.Origins)}
	for _, c := range cells {
		for i, cost := range c.outcome.Costs {
			if !math.IsNaN(cost) && !(best.Costs[i] <= cost) {
				best.Costs[i], best.Origins[i] = cost, fromBestFound
			}
		}
	}
	return best
}

// bounded fills in the missing references with lower bounds.
func (d *dataset) bounded(ctx context.Context, progress func(share float64)) (*references, error) {
	found, survey := new(references), d.survey
	survey.Bound = eval.LowerBound
	survey.Each = func(entry eval.Entry) error {
		found.add(entry)
		progress(float64(len(found.Costs)) / float64(len(d.names)))
		return nil
	}
	return found, survey.Survey(ctx)
}

// checkBound asks for each problem's bound, with no time to find it.
func (d *dataset) checkBound(ctx context.Context) error {
	if !d.Bound {
		return nil
	}
	ctx, cancel := context.WithCancel(ctx)
	cancel()
	for _, name := range d.problems() {
		if _, err := eval.LowerBound(ctx, d.smallest[name]); err != nil && !errors.Is(err, context.Canceled) {
			return err
		}
	}
	return nil
}

// checkReferences refuses a file of costs that serves no instance, and a list
// without names that would serve several data sets.
func (s *Study) checkReferences() error {
	var mistakes []error
	for _, d := range s.datasets {
		if d.Reference == "" {
			continue
		}
		users := []*dataset{d}
		if !d.table.has("reference") {
			users = slices.DeleteFunc(slices.Clone(s.datasets), func(d *dataset) bool { return d.table.has("reference") })
		}
		if _, byPlace := d.survey.References.Cost(0, "", &problem.Instance{}); byPlace && len(users) > 1 {
			mistakes = append(mistakes, d.table.invalid("reference", "lists costs without names, so it belongs in one [dataset.NAME]"))
		}
		if !slices.ContainsFunc(users, func(d *dataset) bool { return slices.Contains(d.known.Origins, eval.FromTable) }) {
			mistakes = append(mistakes, d.table.invalid("reference", "%s names none of the instances", d.Reference))
		}
	}
	return errors.Join(mistakes...)
}
