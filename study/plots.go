package study

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/wend/wend/internal/plot"
	"github.com/wend/wend/internal/show"
)

// A plotRequest is a [plot.NAME].
type plotRequest struct {
	title string
	table *table
	plotKeys
}

// A quantity is what an axis can show of a row.
type quantity struct {
	label string
	of    func(*Table, *Row) Number
	// margin is nil where there is no interval.
	margin func(*Row) Number
}

var quantities = map[string]quantity{
	"cost": {"", func(t *Table, r *Row) Number {
		_, sign := t.objective()
		return Number(sign) * r.MeanCost
	}, func(r *Row) Number { return r.CostMargin }},
	"gap":       {"gap (%)", func(_ *Table, r *Row) Number { return 100 * r.MeanGap }, func(r *Row) Number { return 100 * r.GapMargin }},
	"worst":     {"worst gap (%)", func(_ *Table, r *Row) Number { return 100 * r.WorstGap }, nil},
	"time":      {"seconds for the data set", func(_ *Table, r *Row) Number { return r.Seconds }, nil},
	"training":  {"seconds of training", func(_ *Table, r *Row) Number { return r.TrainingSeconds }, nil},
	"deviation": {"standard deviation across seeds", func(_ *Table, r *Row) Number { return r.Deviation }, nil},
	"distinct":  {"distinct solutions", func(_ *Table, r *Row) Number { return r.Distinct }, nil},
	"diversity": {"diversity (distinct edges over those of one solution)", func(_ *Table, r *Row) Number { return r.Diversity }, nil},
	"size": {"nodes", func(t *Table, _ *Row) Number {
		return meanOf(t.data.sizes, func(size int) float64 { return float64(size) })
	}, nil},
}

// quantityOf takes any other name for a setting in the methods' grids.
func quantityOf(name string, t *Table) quantity {
	q, ok := quantities[name]
	if !ok {
		return quantity{name, func(_ *Table, r *Row) Number {
			if value, ok := r.method.settings[name]; ok {
				return Number(value)
			}
			return Number(math.NaN())
		}, nil}
	}
	objective, _ := t.objective()
	q.label = cmp.Or(q.label, objective)
	return q
}

func (s *Study) checkPlot(p *plotRequest) error {
	names := slices.Collect(maps.Keys(quantities))
	for _, m := range s.methods {
		names = slices.AppendSeq(names, maps.Keys(m.settings))
	}
	slices.Sort(names)
	names = slices.Compact(names)
	return errors.Join(checkNames(p.table, "x", []string{p.X}, names), checkNames(p.table, "y", []string{p.Y}, names), s.checkOn(p.table, p.On))
}

// noteUnmeasured tells of a column or an axis that no method has a value for.
func (s *Study) noteUnmeasured(t *table, key, name string) {
	needs, has := "keep", func(m *method) bool { return m.keep > 1 }
	switch name {
	case "distinct", "diversity":
	case "training":
		needs, has = "train", func(m *method) bool { return m.runs != nil }
	case "deviation":
		needs, has = "seeds", func(m *method) bool { return len(m.seeds) > 1 }
	default:
		return
	}
	if !slices.ContainsFunc(s.methods, has) {
		s.Notes = append(s.Notes, fmt.Sprintf("%s: %s has no values without the key %s", t.at(key), name, needs))
	}
}

// chart draws y against x. A line joins the methods of one table on one data
// set or, where x is the size, one method on all data sets.
func (p *plotRequest) chart(tables []*Table) *plot.Chart {
	tables = slices.DeleteFunc(slices.Clone(tables), func(t *Table) bool { return !t.data.among(p.On) })
	x, y := quantityOf(p.X, tables[0]), quantityOf(p.Y, tables[0])
	chart := &plot.Chart{Title: p.title, X: x.label, Y: y.label}
	for _, t := range tables {
		for _, r := range t.Rows {
			point := plot.Point{X: float64(x.of(t, r)), Y: float64(y.of(t, r)), Low: math.NaN()}
			if y.margin != nil {
				point.Low, point.High = point.Y-float64(y.margin(r)), point.Y+float64(y.margin(r))
			}
			chart.Add(p.lineName(tables, t, r), point)
		}
	}
	return chart
}

// lineName keeps apart the rows that differ in more than the last axis of their
// grid, or than the axis that is x.
func (p *plotRequest) lineName(tables []*Table, t *Table, r *Row) string {
	if p.X == "size" {
		if slices.ContainsFunc(tables, func(other *Table) bool { return !slices.Equal(other.data.problems(), t.data.problems()) }) {
			return r.Method + " on " + strings.Join(t.data.problems(), ", ")
		}
		return r.Method
	}
	varied := slices.Clone(r.method.varied)
	if i := slices.IndexFunc(varied, func(c choice) bool { return c.key() == p.X }); i >= 0 {
		varied = slices.Delete(varied, i, i+1)
	} else if last := len(varied) - 1; last >= 0 && varied[last].ordered() {
		varied = varied[:last]
	}
	name := nameOf(r.method.table, varied)
	if len(tables) > 1 {
		name += " on " + t.Data
	}
	return name
}

// convergence draws the best cost of each EDA on the table's first instance.
func (t *Table) convergence() *plot.Chart {
	objective, sign := t.objective()
	chart := &plot.Chart{Title: "Convergence on " + t.data.names[0] + ": mean and range across seeds", X: "evaluations", Y: "best " + objective}
	for _, r := range t.Rows {
		var curves []curve
		for _, c := range r.cells {
			curves = append(curves, c.outcome.Convergence)
		}
		addBand(chart, r.Method, curves, sign)
	}
	return chart
}

// learningCurves draws together the runs that share their validation instances.
func learningCurves(methods []*method) (charts []*plot.Chart) {
	byValidation := map[string]int{}
	for _, m := range methods {
		if m.runs == nil {
			continue
		}
		problem, validation := m.runs[0].validation()
		objective, sign := show.Objective(problem)
		first, ok := byValidation[validation]
		if !ok {
			first, byValidation[validation] = len(charts), len(charts)
			for _, effort := range []string{"steps", "seconds"} {
				title := fmt.Sprintf("Learning by %s on %s: mean and range across seeds", effort, validation)
				charts = append(charts, &plot.Chart{Title: title, X: effort, Y: "validation " + objective})
			}
		}
		var bySteps, bySeconds []curve
		for _, r := range m.runs {
			bySteps, bySeconds = append(bySteps, r.record.BySteps), append(bySeconds, r.record.BySeconds)
		}
		addBand(charts[first], m.name, bySteps, sign)
		addBand(charts[first+1], m.name, bySeconds, sign)
	}
	return charts
}
