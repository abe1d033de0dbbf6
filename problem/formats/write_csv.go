package formats

import (
	"encoding/csv"
	"fmt"
	"io"
	"slices"

	"github.com/wend/wend/problem"
)

// writeCSV writes a row for each node, with each limit in the first, or a matrix.
func writeCSV(w io.Writer, in *problem.Instance) error {
	if in.Matrix != nil {
		return writeCSVMatrix(w, in)
	}
	err := storesOnly("csv", in, fieldPoints, fieldWindows, fieldDemand, fieldPrize, fieldRealPrize, fieldPenalty, fieldCapacity, fieldMaxLength, fieldMinPrize)
	if err != nil {
		return err
	}
	headings := map[field][]string{fieldPoints: {"x", "y", "z"}, fieldWindows: {"open", "close"}}
	if in.Metric == problem.GreatCircle {
		headings[fieldPoints] = []string{"longitude", "latitude", "z"}
	} else if in.Metric != problem.Euclidean || in.Rounding != problem.Unrounded {
		return fmt.Errorf("csv has no place for %s distances with the rounding %s; use json", in.Metric, in.Rounding)
	}
	rows := labelRows(in)
	for _, entry := range arraysOf(in) {
		width, names := 1, []string{string(entry.name)}
		if len(entry.shape) == 2 {
			width, names = entry.shape[1], headings[entry.name]
		}
		rows[0] = append(rows[0], names[:width]...)
		for i := range in.Size() * width {
			cell := ""
			if i < len(entry.values) {
				cell = decimal(entry.values[i])
			}
			rows[1+i/width] = append(rows[1+i/width], cell)
		}
	}
	if in.Prize != nil && in.Prize[0] != 0 { // Another node without a prize would pass for the depot.
		rows = slices.Insert(rows, 0, []string{string(fieldDepot), GuardCell(in.Label(0))})
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// labelRows is a table whose only column names the nodes.
func labelRows(in *problem.Instance) [][]string {
	rows := [][]string{{"name"}}
	for _, label := range byLabel(in) {
		rows = append(rows, []string{GuardCell(label)})
	}
	return rows
}

func writeCSVMatrix(w io.Writer, in *problem.Instance) error {
	if err := storesOnly("a csv matrix", in, fieldMatrix, fieldPoints); err != nil {
		return err
	}
	rows := labelRows(in)
	rows[0] = slices.Concat(rows...)
	rows[0][0] = ""
	for i := range int32(in.Size()) {
		for j := range int32(in.Size()) {
			rows[1+i] = append(rows[1+i], decimal(in.Dist(i, j)))
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
