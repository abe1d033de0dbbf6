package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
)

// evalResult is what eval prints.
type evalResult struct {
	Data            string      `json:"data"`
	Method          string      `json:"method"`
	MeanCost        number      `json:"mean_cost"`
	MeanGap         *number     `json:"mean_gap,omitempty"`
	ReferenceCount  int         `json:"reference_count,omitempty"`
	Count           int         `json:"count"`
	FeasibleCount   int         `json:"feasible_count"`
	Seconds         float64     `json:"seconds"`
	Rate            number      `json:"instances_per_second"`
	Costs           []number    `json:"costs"`
	Files           []fileRow   `json:"files,omitempty"`
	Skipped         []eval.Skip `json:"skipped,omitempty"`
	ReferenceFaults []string    `json:"reference_faults,omitempty"`

	folder            bool
	weights           string
	methods, problems []string
}

// fileRow is one instance of a folder.
type fileRow struct {
	Name      string  `json:"name"`
	Size      int     `json:"size"`
	Cost      number  `json:"cost"`
	Reference number  `json:"reference"`
	Gap       number  `json:"gap"`
	Seconds   float64 `json:"seconds"`
}

func (r *evalResult) add(e eval.Entry) {
	r.Costs = append(r.Costs, number(e.Cost))
	r.methods = appendNew(r.methods, e.Method)
	r.problems = appendNew(r.problems, e.Instance.Problem)
	if e.ReferenceFault != nil {
		r.ReferenceFaults = append(r.ReferenceFaults, e.ReferenceFault.Error())
	}
	if r.folder {
		gap := eval.Gap(e.Cost, e.Reference)
		r.Files = append(r.Files, fileRow{e.Instance.Name, e.Instance.Size(), number(e.Cost), number(e.Reference), number(gap), e.Seconds})
	}
}

func appendNew(names []string, name string) []string {
	if slices.Contains(names, name) {
		return names
	}
	return append(names, name)
}

func (r *evalResult) summarize(s *eval.Summary) {
	r.Method, r.Skipped = strings.Join(r.methods, " or "), s.Skipped
	r.MeanCost, r.Count, r.FeasibleCount = number(s.MeanCost()), len(s.Costs), s.Feasible
	r.Seconds, r.Rate = s.Seconds, number(s.Rate())
	if r.ReferenceCount = len(s.Gaps); r.ReferenceCount > 0 {
		r.MeanGap = new(number(s.MeanGap()))
	}
}

func (r *evalResult) write(w io.Writer) {
	shown := objectiveOf(r.problems...)
	r.writeFiles(w, shown)
	fmt.Fprintf(w, "data\t%s\nmethod\t%s\n", r.Data, r.Method)
	writeWeights(w, r.weights)
	fmt.Fprintf(w, "feasible\t%d of %d\n", r.FeasibleCount, r.Count)
	if r.FeasibleCount == r.Count {
		fmt.Fprintf(w, "mean %s\t%s\n", shown.name, shown.show(float64(r.MeanCost)))
	} else {
		fmt.Fprintf(w, "mean %s\tnone, since not every solution is feasible\n", shown.name)
	}
	if r.ReferenceCount == r.Count {
		fmt.Fprintf(w, "mean gap\t%s\n", show.Gap(float64(*r.MeanGap)))
	} else if r.ReferenceCount > 0 {
		fmt.Fprintf(w, "mean gap\t%s on the %d with a reference\n", show.Gap(float64(*r.MeanGap)), r.ReferenceCount)
	}
	fmt.Fprintf(w, "time\t%.2f s, %s\n", r.Seconds, showRate(float64(r.Rate)))
}

func writeWeights(w io.Writer, weights string) {
	if weights != "" {
		fmt.Fprintf(w, "checkpoint\t%s\n", weights)
	}
}

func (r *evalResult) writeFiles(w io.Writer, shown objective) {
	if !r.folder {
		return
	}
	fmt.Fprintf(w, "name\tsize\t%s\treference\tgap\tseconds\n", shown.name)
	for _, row := range r.Files {
		fmt.Fprintf(w, "%s\t%d\t%s\t%s\t%s\t%.2f\n", row.Name, row.Size,
			shown.showOr(float64(row.Cost), "infeasible"), shown.show(float64(row.Reference)), show.Gap(float64(row.Gap)), row.Seconds)
	}
	names := map[string][]string{}
	for _, skip := range r.Skipped {
		names[skip.Reason] = append(names[skip.Reason], skip.Name)
	}
	for _, reason := range slices.Sorted(maps.Keys(names)) {
		fmt.Fprintf(w, "skipped %s: %s\n", strings.Join(names[reason], ", "), reason)
	}
	fmt.Fprintln(w)
}
