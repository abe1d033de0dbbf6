package formats

import (
	"encoding/csv"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/problem"
)

var solutionWriters = map[string]func(io.Writer, *problem.Instance, problem.Solution, Report) error{
	".tour": writeTourAnswer, ".sol": writeSolAnswer, ".json": writeJSONAnswer, ".csv": writeCSVAnswer,
}

func suffix(path string) string { return strings.ToLower(filepath.Ext(path)) }

// CanWriteSolution says why path names no format of [WriteSolution], if so.
func CanWriteSolution(path string) error {
	if solutionWriters[suffix(path)] == nil {
		return fmt.Errorf("%s: a solution's file must end in .tour, .sol, .json or .csv", path)
	}
	return nil
}

// WriteSolution writes a solution, with its report from [NewReport], in the
// format that the path's suffix names: .tour, .sol, .json or .csv.
func WriteSolution(path string, in *problem.Instance, s problem.Solution, report Report) error {
	if err := CanWriteSolution(path); err != nil {
		return err
	}
	if slices.ContainsFunc(slices.Concat(s.Routes...), func(node int32) bool { return node < 0 || int(node) >= in.Size() }) {
		return fmt.Errorf("cannot write %s: the solution has a node that the instance lacks", path)
	}
	return atomicfile.Write(path, func(w io.Writer) error { return solutionWriters[suffix(path)](w, in, s, report) })
}

func writeJSONAnswer(w io.Writer, _ *problem.Instance, _ problem.Solution, report Report) error {
	return json.NewEncoder(w).Encode(report)
}

// writeTourAnswer writes each route as a tour, from the depot if there is one.
func writeTourAnswer(w io.Writer, in *problem.Instance, s problem.Solution, report Report) error {
	if s.Amounts != nil || s.Edges != nil || s.Parts != nil {
		return errors.New("a .tour holds only the order of nodes; use .json or .csv")
	}
	fmt.Fprintf(w, "NAME : %s.tour\n", oneLine(in.Name))
	if report.Cost != nil {
		fmt.Fprintln(w, "COMMENT : Length =", decimal(*report.Cost))
	}
	fmt.Fprintf(w, "TYPE : TOUR\nDIMENSION : %d\nTOUR_SECTION\n", in.Size())
	names, depot := tourNumbering(in), hasDepot(in)
	for _, route := range s.Routes {
		if depot {
			route = slices.Concat([]int32{0}, route)
		}
		fmt.Fprintln(w, strings.Join(append(names.of(route), "-1"), "\n"))
	}
	if len(s.Routes) != 1 {
		fmt.Fprintln(w, "-1")
	}
	fmt.Fprintln(w, "EOF")
	return nil
}

func oneLine(text string) string { return strings.Join(strings.Fields(text), " ") }

func writeSolAnswer(w io.Writer, in *problem.Instance, s problem.Solution, report Report) error {
	if s.Edges != nil || s.Parts != nil {
		return errors.New("a .sol holds no edges or parts; use .json or .csv")
	}
	names := byPlace(in, 0)
	for r, route := range s.Routes {
		fmt.Fprintf(w, "Route #%d: %s\n", r+1, strings.Join(names.of(route), " "))
	}
	for r, amounts := range s.Amounts {
		fmt.Fprintf(w, "Amounts #%d:", r+1)
		for _, amount := range amounts {
			fmt.Fprint(w, " ", decimal(amount))
		}
		fmt.Fprintln(w)
	}
	if report.Cost != nil {
		fmt.Fprintln(w, "Cost", decimal(*report.Cost))
	}
	return nil
}

// writeCSVAnswer writes a row for each visit, or for each vertex of a partition.
func writeCSVAnswer(w io.Writer, in *problem.Instance, s problem.Solution, _ Report) error {
	rows := [][]string{{"route", "stop", "node"}}
	switch {
	case s.Parts != nil:
		rows[0] = []string{"node", "part"}
	case s.Amounts != nil:
		rows[0] = append(rows[0], "amount")
	case s.Edges != nil:
		rows[0] = append(rows[0], "edge")
	}
	for node, part := range s.Parts {
		rows = append(rows, []string{GuardCell(in.Label(int32(node))), strconv.Itoa(int(part))})
	}
	for r, route := range s.Routes {
		for i, node := range route {
			cells := []string{strconv.Itoa(r + 1), strconv.Itoa(i + 1), GuardCell(in.Label(node)), ""}
			if r < len(s.Amounts) && i < len(s.Amounts[r]) {
				cells[3] = decimal(s.Amounts[r][i])
			} else if 0 < i && i <= len(s.Edges) { // The edge that leads here.
				cells[3] = strconv.Itoa(int(s.Edges[i-1]))
			}
			rows = append(rows, cells[:len(rows[0])])
		}
	}
	return csv.NewWriter(w).WriteAll(rows)
}
