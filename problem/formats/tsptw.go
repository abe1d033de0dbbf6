package formats

import (
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("tsptw", "the size, a matrix of travel times, then a window for each node",
		func() Reader { return new(tsptwReader) })
}

// tsptwReader reads the collection of López-Ibáñez and Blum.
type tsptwReader struct{}

// Recognize looks for a count, and then two rows of about that many numbers.
func (*tsptwReader) Recognize(f *File) bool {
	size, rows := 0, 0
	for l := range f.content() {
		if len(l.text) > maxLineBytes {
			return false
		}
		values, err := f.numbers(nil, l)
		if err != nil || rows == 0 && (len(values) != 1 || !isWhole(values[0])) {
			return false
		}
		if rows == 0 {
			size = int(values[0])
		} else if len(values) < min(size, 3) {
			return false
		}
		if rows++; rows == 3 {
			return size > 1 || len(values) == 2
		}
	}
	return false
}

func (*tsptwReader) Read(f *File) ([]*problem.Instance, error) {
	lines := slices.Collect(f.content())
	if len(lines) == 0 {
		return nil, nil
	}
	n, err := f.nodeCount(lines[0])
	if err != nil {
		return nil, err
	}
	values, err := f.numbers(make([]float64, 0, min(n*n+2*n, len(f.Data)/2)), lines[1:]...)
	if err != nil {
		return nil, err
	}
	if len(values) != n*n+2*n {
		return nil, f.Errorf(lines[0].number, "%d nodes need %d travel times and %d ends of windows, and the file has %d numbers", n, n*n, 2*n, len(values))
	}
	ends := array{[]int{n, 2}, values[n*n:]}
	in := &problem.Instance{Problem: "tsptw", Matrix: values[: n*n : n*n], Windows: paired(ends.column(0), ends.column(1), newWindow)}
	return []*problem.Instance{in}, nil
}

// maxTSPTWNodes keeps a written matrix, at 20 bytes a number, within maxFileBytes.
const maxTSPTWNodes = 7000

func writeTSPTW(w io.Writer, in *problem.Instance) error {
	if in.Problem != "tsptw" {
		return fmt.Errorf("the tsptw format cannot hold an instance of %s", in.Problem)
	}
	if in.Size() > maxTSPTWNodes {
		return fmt.Errorf("the tsptw format lists every travel time, so it holds at most %d nodes; use json or csv", maxTSPTWNodes)
	}
	fmt.Fprintln(w, in.Size())
	writeMatrix(w, in, decimal)
	for _, window := range in.Windows {
		fmt.Fprintln(w, decimal(window.Open), decimal(window.Close))
	}
	return nil
}

func writeMatrix(w io.Writer, in *problem.Instance, text func(float64) string) {
	row := make([]string, in.Size())
	for i := range row {
		for j := range row {
			row[j] = text(in.Dist(int32(i), int32(j)))
		}
		fmt.Fprintln(w, strings.Join(row, " "))
	}
}
