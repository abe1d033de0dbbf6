package study

import (
	"cmp"
	"encoding/csv"
	"io"
	"math"
	"strconv"

	"github.com/wend/wend/problem/formats"
)

// writeCSV writes a line for each instance of each cell. Costs keep every digit.
func (r *Result) writeCSV(w io.Writer) error {
	lines := csv.NewWriter(w)
	// A writer keeps its first error for the end.
	_ = lines.Write([]string{"data", "method", "seed", "instance", "size", "cost", "reference", "reference_from", "gap", "seconds", "status", "reason"})
	for _, t := range r.Tables {
		instances := make([][3]string, t.Count)
		for i, name := range t.data.names {
			instances[i] = [3]string{formats.GuardCell(name), strconv.Itoa(t.data.sizes[i]), csvNumber(t.references.Costs[i], -1)}
		}
		for _, row := range t.Rows {
			for s, c := range row.cells {
				data, method, seed := formats.GuardCell(t.Data), formats.GuardCell(row.Method), strconv.FormatInt(c.seed, 10)
				for i, instance := range instances {
					fault := c.outcome.Faults[i]
					if fault.Reason != "" {
						fault.Reason = formats.GuardCell(fault.Reason)
					}
					_ = lines.Write([]string{
						data, method, seed, instance[0], instance[1], csvNumber(row.costs[s][i], -1), instance[2], string(t.references.Origins[i]),
						csvNumber(row.gaps[s][i], -1), csvNumber(c.outcome.Times[i], 4), cmp.Or(fault.Kind, "ok"), fault.Reason,
					})
				}
			}
		}
	}
	lines.Flush()
	return lines.Error()
}

func csvNumber(value float64, digits int) string {
	if math.IsNaN(value) {
		return ""
	}
	return strconv.FormatFloat(value, 'g', digits, 64)
}
