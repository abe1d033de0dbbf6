package formats

import (
	"cmp"
	"fmt"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/wend/wend/problem"
)

var tsplibKinds = map[string]struct{ name, suffix string }{
	"tsp": {"TSP", ".tsp"}, "atsp": {"ATSP", ".atsp"}, "cvrp": {"CVRP", ".vrp"}, "sdvrp": {"SDVRP", ".vrp"}, "op": {"OP", ".oplib"},
}

// scales are the factors by which TSPLIB's integers keep an instance's precision.
type scales struct{ length, prize float64 }

func scalesOf(in *problem.Instance) scales {
	s := scales{1, 1}
	lengths := in.Matrix
	if lengths == nil && in.Rounding == problem.Unrounded && in.Metric != problem.Geographic {
		for _, p := range in.Points {
			lengths = append(lengths, p.X, p.Y)
		}
	}
	largest := 1.0
	for _, v := range lengths {
		largest = max(largest, math.Abs(v))
	}
	if lengths != nil && (in.Matrix == nil || !allWhole(lengths, 1)) {
		s.length = math.Pow10(max(0, 6-int(math.Floor(math.Log10(largest)))))
	}
	for s.prize < 1e6 && !allWhole(in.Prize, s.prize) {
		s.prize *= 10
	}
	return s
}

func allWhole(values []float64, factor float64) bool {
	return !slices.ContainsFunc(values, func(v float64) bool { return math.Abs(v*factor-math.Round(v*factor)) > 1e-9 })
}

func (s scales) String() string {
	var parts []string
	if s.length != 1 {
		parts = append(parts, "lengths are scaled by "+decimal(s.length))
	}
	if s.prize != 1 {
		parts = append(parts, "prizes are scaled by "+decimal(s.prize))
	}
	return strings.Join(parts, ", and ")
}

func scaledBy(factor float64) func(float64) string {
	if factor == 1 {
		return decimal
	}
	return func(v float64) string { return decimal(math.Round(v * factor)) }
}

// weightTypeOf names the instance's distances, once scaled, in TSPLIB's terms.
func weightTypeOf(in *problem.Instance) (string, error) {
	if in.Matrix != nil {
		return "EXPLICIT\nEDGE_WEIGHT_FORMAT : FULL_MATRIX", nil
	}
	want := weightType{in.Metric, in.Rounding, 2}
	if in.Rounding == problem.Unrounded && in.Metric != problem.Geographic {
		want.rounding = problem.Nearest
	}
	for name, kind := range weightTypes {
		if kind == want && in.Z == nil {
			return name, nil
		}
	}
	return "", fmt.Errorf("tsplib cannot be written with these %s distances; use json", in.Metric)
}

func writeTSPLIB(w io.Writer, in *problem.Instance) error {
	kind, ok := tsplibKinds[in.Problem]
	if !ok {
		return fmt.Errorf("%s is not written as tsplib; use json", in.Problem)
	}
	if err := storesOnly("tsplib", in, fieldPoints, fieldMatrix, fieldFixed, fieldDemand, fieldCapacity, fieldPrize, fieldMaxLength); err != nil {
		return err
	}
	weights, err := weightTypeOf(in)
	if err != nil {
		return err
	}
	scale := scalesOf(in)
	length := scaledBy(scale.length)
	fmt.Fprintln(w, "NAME :", oneLine(in.Name))
	fmt.Fprintln(w, "COMMENT :", cmp.Or(scale.String(), "written by wend")) // HGS-CVRP skips three lines unread.
	fmt.Fprintf(w, "TYPE : %s\nDIMENSION : %d\nEDGE_WEIGHT_TYPE : %s\n", kind.name, in.Size(), weights)
	if in.Capacity != 0 {
		fmt.Fprintln(w, "CAPACITY :", decimal(in.Capacity))
	}
	if in.MaxLength != 0 {
		fmt.Fprintln(w, "COST_LIMIT :", length(in.MaxLength))
	}
	writeDistances(w, in, length)
	writeSection(w, "DEMAND_SECTION", in.Demand, decimal)
	writeSection(w, "NODE_SCORE_SECTION", in.Prize, scaledBy(scale.prize))
	if in.Fixed != nil {
		fmt.Fprintln(w, "FIXED_EDGES_SECTION")
		for _, edge := range in.Fixed {
			fmt.Fprintln(w, edge[0]+1, edge[1]+1)
		}
		fmt.Fprintln(w, -1)
	}
	if hasDepot(in) {
		fmt.Fprintln(w, "DEPOT_SECTION\n1\n-1")
	}
	fmt.Fprintln(w, "EOF")
	return nil
}

func writeDistances(w io.Writer, in *problem.Instance, length func(float64) string) {
	if in.Matrix != nil {
		fmt.Fprintln(w, "EDGE_WEIGHT_SECTION")
		writeMatrix(w, in, length)
		return
	}
	writeSection(w, "NODE_COORD_SECTION", in.Points, func(p problem.Point) string {
		if in.Metric == problem.Geographic {
			p.X, p.Y = p.Y, p.X
		}
		return length(p.X) + " " + length(p.Y)
	})
}

func writeSection[T any](w io.Writer, name string, values []T, text func(T) string) {
	if values != nil {
		fmt.Fprintln(w, name)
	}
	for node, value := range values {
		fmt.Fprintln(w, node+1, text(value))
	}
}
