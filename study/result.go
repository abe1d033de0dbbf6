package study

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
)

// Number is a float64 that is NaN, and null in JSON, where there is no value.
type Number = show.Number

// Result is the figures of a finished study.
type Result struct {
	Title string `json:"title"`
	// Report is the path of the HTML report.
	Report string `json:"report"`
	// Computed and Reused count cells and training runs.
	Computed int      `json:"computed"`
	Reused   int      `json:"reused"`
	Tables   []*Table `json:"tables"`
}

// Table compares the methods on one data set.
type Table struct {
	Data  string `json:"data"`
	Count int    `json:"count"`
	// References counts the instances that have a reference, by its origin.
	References map[eval.Origin]int `json:"references"`
	// Against is the method of the paired tests, and Paired is "cost" or "gap".
	Against string `json:"against"`
	Paired  string `json:"paired"`
	Rows    []*Row `json:"rows"`

	data       *dataset
	columns    []string
	references *references
}

// Row is one method's figures. A mean is NaN unless each of its instances has a
// feasible solution from every seed. Gaps are fractions, and a prize is a
// negative cost.
type Row struct {
	Method string  `json:"method"`
	Seeds  []int64 `json:"seeds"`
	// Runs has the folder of each seed's training run.
	Runs []string `json:"runs,omitempty"`
	// A margin is half the width of the 95% interval, Across "instances" or "seeds".
	MeanCost   Number `json:"mean_cost"`
	CostMargin Number `json:"cost_margin"`
	MeanGap    Number `json:"mean_gap"`
	GapMargin  Number `json:"gap_margin"`
	Across     string `json:"across"`
	// Difference is from the table's Against, and P is that of its t-test.
	Difference Number `json:"difference"`
	P          Number `json:"p_value"`

	// FeasibleShare and the three counts are over instances and seeds.
	FeasibleShare Number `json:"feasible_share"`
	Infeasible    int    `json:"infeasible"`
	Failed        int    `json:"failed"`
	TimedOut      int    `json:"timed_out"`
	// Reason explains the first of those.
	Reason string `json:"reason,omitempty"`
	// SolvedCost and SolvedGap are the means on the instances that every seed solved.
	SolvedCost Number `json:"solved_mean_cost"`
	SolvedGap  Number `json:"solved_mean_gap"`

	// Seconds is one seed's wall-clock time on the whole data set.
	Seconds         Number `json:"seconds"`
	TrainingSeconds Number `json:"training_seconds"`
	WorstGap        Number `json:"worst_gap"`
	// Deviation is the standard deviation of an instance's cost across seeds.
	Deviation Number `json:"deviation"`
	// Distinct and Diversity describe the solutions that the key keep asks for.
	Distinct  Number `json:"distinct"`
	Diversity Number `json:"diversity"`
	// Costs has each instance's mean across seeds.
	Costs []Number `json:"costs"`

	method      *method
	cells       []*cell // by seed
	costs, gaps matrix
	// unpaired is set where its seeds allow no test.
	unpaired bool
}

// newTable takes the cells of each of the data set's methods.
func newTable(d *dataset, cells [][]*cell, keys *topKeys) *Table {
	t := &Table{Data: d.name, Count: len(d.names), Paired: keys.Paired, data: d, columns: keys.Columns}
	t.references, t.References = d.references.orBestFound(slices.Concat(cells...)), map[eval.Origin]int{}
	for _, origin := range t.references.Origins {
		t.References[origin]++
	}
	delete(t.References, "")
	for i, m := range d.methods {
		t.Rows = append(t.Rows, newRow(m, cells[i], t.references.Costs))
	}
	against := t.Rows[0]
	for _, name := range slices.Backward(keys.Against) {
		if i := slices.IndexFunc(t.Rows, func(r *Row) bool { return r.Method == name }); i >= 0 {
			against = t.Rows[i]
		}
	}
	t.Against = against.Method
	for _, r := range t.Rows {
		t.test(r, against)
	}
	return t
}

func newRow(m *method, cells []*cell, references []float64) *Row {
	r := &Row{Method: m.name, Seeds: m.seeds, Across: "instances", method: m, cells: cells}
	if len(m.seeds) > 1 && (m.runs != nil || len(references) == 1) {
		r.Across = "seeds"
	}
	for _, c := range cells {
		gaps := make([]float64, len(references))
		for i, cost := range c.costs() {
			gaps[i] = eval.Gap(cost, references[i])
		}
		r.costs, r.gaps = append(r.costs, c.costs()), append(r.gaps, gaps)
	}
	for _, run := range m.runs {
		r.Runs = append(r.Runs, run.dir)
	}
	r.summarize(references)
	r.countFaults()
	r.Seconds = meanOf(cells, func(c *cell) float64 { return c.outcome.Seconds })
	r.TrainingSeconds = meanOf(m.runs, func(r *run) float64 { return r.record.Seconds })
	r.Distinct = meanOf(cells, func(c *cell) float64 { return stat.Mean(c.outcome.Measures["distinct"], nil) })
	r.Diversity = meanOf(cells, func(c *cell) float64 { return stat.Mean(c.outcome.Measures["diversity"], nil) })
	return r
}

func (r *Row) summarize(references []float64) {
	gaps, costs := r.gaps.where(references), r.costs.means(false)
	r.MeanCost, r.CostMargin = Number(r.costs.mean()), Number(margin(r.costs.means(r.bySeed())))
	r.MeanGap, r.GapMargin = Number(gaps.mean()), Number(margin(gaps.means(r.bySeed())))
	r.SolvedCost, r.SolvedGap = Number(r.costs.where(costs).mean()), Number(r.gaps.where(r.gaps.means(false)).mean())
	r.WorstGap, r.Deviation = Number(gaps.worst()), Number(r.costs.deviation())
	for _, cost := range costs {
		r.Costs = append(r.Costs, Number(cost))
	}
}

func (r *Row) bySeed() bool { return r.Across == "seeds" }

func (r *Row) countFaults() {
	counts := map[string]int{}
	for _, c := range slices.Backward(r.cells) {
		first := math.MaxInt
		for i, f := range c.outcome.Faults {
			if counts[f.Kind]++; i < first {
				first, r.Reason = i, f.Reason
			}
		}
	}
	r.Infeasible, r.Failed, r.TimedOut = counts[infeasible], counts[failed], counts[timedOut]
	all := len(r.cells) * len(r.Costs)
	r.FeasibleShare = Number(all-r.Infeasible-r.Failed-r.TimedOut) / Number(all)
	if r.method.estimate != "" {
		r.FeasibleShare = Number(math.NaN())
	}
}

func meanOf[T any](items []T, value func(T) float64) Number {
	sum := 0.0
	for _, item := range items {
		sum += value(item)
	}
	return Number(sum / float64(len(items)))
}

// test pairs instances, or seeds where either row's interval is across them.
func (t *Table) test(r, against *Row) {
	ours, theirs := r.costs, against.costs
	if t.Paired == "gap" {
		ours, theirs = r.gaps.where(t.references.Costs), against.gaps.where(t.references.Costs)
	}
	bySeed := r.bySeed() || against.bySeed()
	a, b := ours.means(bySeed), theirs.means(bySeed)
	if bySeed {
		a, b = pairSeeds(r.Seeds, against.Seeds, a, b)
	}
	difference, p := pairedTest(a, b)
	if r.unpaired = len(a) == 0 && bySeed; bySeed && constant(a) && constant(b) {
		p = math.NaN() // Seeds that change nothing are one observation.
	}
	r.Difference, r.P = Number(difference), Number(p)
}
