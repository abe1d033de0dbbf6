package study

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/study/internal/render"
)

// maxListed is the most instances of a folder that get a line each.
const maxListed = 200

// extraColumns are those that the key columns can add.
var extraColumns = map[string]func(*Row) string{
	"worst":     func(r *Row) string { return show.Gap(float64(r.WorstGap)) },
	"deviation": func(r *Row) string { return format("%.3g", r.Deviation) },
	"distinct":  func(r *Row) string { return format("%.1f", r.Distinct) },
	"diversity": func(r *Row) string { return format("%.3f", r.Diversity) },
	"training":  func(r *Row) string { return showSeconds(r.TrainingSeconds) },
}

// WriteText prints the tables in aligned columns.
func (r *Result) WriteText(w io.Writer) {
	for _, t := range r.Tables {
		t.summary().Text(w)
	}
}

// objective is the name of what the table shows, which is sign × cost.
func (t *Table) objective() (name string, sign float64) { return show.Objective(t.data.problems()...) }

func (t *Table) summary() render.Table {
	objective, _ := t.objective()
	shown := render.Table{
		Title:  fmt.Sprintf("%s, %s", t.Data, show.Count(t.Count, "instance")),
		Header: slices.Concat([]string{"method", objective, "gap", "difference", "p", "feasible", "time"}, t.columns),
		Notes:  []string{t.describeReferences() + " " + t.describeStatistics()},
	}
	for _, r := range t.Rows {
		shown.Rows = append(shown.Rows, t.line(r))
		if r.Reason != "" {
			shown.Notes = append(shown.Notes, t.describeFaults(r))
		}
		if r.unpaired {
			shown.Notes = append(shown.Notes, fmt.Sprintf("%s has no test, since its seeds are not those of %s.", r.Method, t.Against))
		}
	}
	if machines := t.machines(); len(machines) > 1 {
		shown.Notes = append(shown.Notes, "The times do not compare, as they are from "+strings.Join(machines, " and from ")+".")
	}
	return shown
}

// machines describes those that computed the table's cells.
func (t *Table) machines() (machines []string) {
	for _, r := range t.Rows {
		for _, c := range r.cells {
			if machine := c.outcome.Machine; machine != "" && !slices.Contains(machines, machine) {
				machines = append(machines, machine)
			}
		}
	}
	return machines
}

func (t *Table) line(r *Row) []string {
	objective, sign := t.objective()
	mean := show.Value(sign*float64(r.MeanCost), cmp.Or(r.fault(), "no "+objective))
	_, fraction, _ := strings.Cut(mean, ".")
	decimals := max(len(fraction), 2)
	difference := format(fmt.Sprintf("%%+.%df", decimals), Number(sign)*r.Difference+0)
	if r.Method == t.Against {
		difference = "-"
	} else if t.Paired == "gap" {
		difference = format("%+.3f%%", 100*r.Difference)
	}
	line := []string{
		r.Method, mean + plusMinus(r.CostMargin, decimals), show.Gap(float64(r.MeanGap)) + plusMinus(100*r.GapMargin, 3),
		difference, showP(r.P), format("%.4g%%", Number(math.Floor(1e4*float64(r.FeasibleShare)+1e-9)/100)), showSeconds(r.Seconds),
	}
	for _, column := range t.columns {
		line = append(line, extraColumns[column](r))
	}
	return line
}

// fault is the gravest kind that the row has.
func (r *Row) fault() string {
	switch {
	case r.Failed > 0:
		return failed
	case r.TimedOut > 0:
		return timedOut
	case r.Infeasible > 0:
		return infeasible
	}
	return ""
}

func (t *Table) describeReferences() string {
	phrases := []struct {
		origin eval.Origin
		text   string
	}{
		{eval.FromTable, "the costs in " + filepath.Base(t.data.Reference)}, {eval.FromSolution, "the solutions beside the files"},
		{eval.FromBound, "the Held-Karp lower bound"}, {fromBestFound, "the best solution found in this study"},
	}
	var parts []string
	for _, phrase := range phrases {
		if count := t.References[phrase.origin]; count == t.Count {
			parts = append(parts, phrase.text)
		} else if count > 0 {
			parts = append(parts, fmt.Sprintf("%s (%d of %d instances)", phrase.text, count, t.Count))
		}
	}
	if parts == nil {
		return "There is nothing to measure a gap to."
	}
	return "Gaps are to " + strings.Join(parts, " and ") + "."
}

func (t *Table) describeStatistics() string {
	across := t.Rows[0].Across
	if slices.ContainsFunc(t.Rows, func(r *Row) bool { return r.Across != across }) {
		across = "instances, or seeds where runs were trained"
		if t.Count == 1 {
			across = "seeds"
		}
	}
	paired, _ := t.objective()
	if t.Paired == "gap" {
		paired = t.Paired
	}
	text := fmt.Sprintf("± is the 95%% interval, and p a paired t-test of the %s against %s, across %s.", paired, t.Against, across)
	if slices.ContainsFunc(t.Rows, func(r *Row) bool { return len(r.method.runs) == 1 }) {
		text += " With one seed, both leave out the noise of training."
	}
	return text
}

func (t *Table) describeFaults(r *Row) string {
	var counts []string
	for i, count := range []int{r.Failed, r.TimedOut, r.Infeasible} {
		if count > 0 {
			counts = append(counts, fmt.Sprint(count, " ", []string{failed, timedOut, infeasible}[i]))
		}
	}
	text := fmt.Sprintf("%s: of %s, %s (%s).", r.Method, show.Count(len(r.Seeds)*t.Count, "attempt"), strings.Join(counts, ", "), r.Reason)
	if objective, sign := t.objective(); !math.IsNaN(float64(r.SolvedCost)) {
		text += fmt.Sprintf(" On the instances that it solved, its %s is %s and its gap %s.",
			objective, show.Value(sign*float64(r.SolvedCost), ""), show.Gap(float64(r.SolvedGap)))
	}
	return text
}

// layout is the summary and, for a small folder, each instance's results.
func (t *Table) layout() []render.Table {
	if !t.data.survey.Data.Folder || t.Count > maxListed {
		return []render.Table{t.summary()}
	}
	objective, sign := t.objective()
	listing := render.Table{
		Title: t.Data + ", by instance", Header: []string{"instance", "size", "reference"},
		Notes: []string{"Each entry is the mean gap across seeds, or the " + objective + " where there is no reference."},
	}
	for i, name := range t.data.names {
		listing.Rows = append(listing.Rows, []string{name, strconv.Itoa(t.data.sizes[i]), show.Value(sign*t.references.Costs[i], "-")})
	}
	for _, r := range t.Rows {
		listing.Header = append(listing.Header, r.Method)
		for i, gap := range r.gaps.means(false) {
			entry := show.Gap(gap)
			if math.IsNaN(gap) {
				entry = show.Value(sign*float64(r.Costs[i]), r.faultAt(i))
			}
			listing.Rows[i] = append(listing.Rows[i], entry)
		}
	}
	return []render.Table{t.summary(), listing}
}

func (r *Row) faultAt(instance int) (kind string) {
	for _, c := range r.cells {
		kind = cmp.Or(kind, c.outcome.Faults[instance].Kind)
	}
	return kind
}

func format(layout string, value Number) string {
	if math.IsNaN(float64(value)) {
		return "-"
	}
	return fmt.Sprintf(layout, float64(value))
}

func plusMinus(margin Number, decimals int) string {
	if math.IsNaN(float64(margin)) {
		return ""
	}
	return fmt.Sprintf(" ± %.*f", decimals, float64(margin))
}

func showP(p Number) string {
	if p < 0.001 {
		return "<0.001"
	}
	return format("%.3f", p)
}

func showSeconds(seconds Number) string {
	switch {
	case seconds < 0.1:
		return format("%.3g ms", 1000*seconds)
	case seconds < 100:
		return format("%.3g s", seconds)
	}
	return format("%.0f s", seconds)
}
