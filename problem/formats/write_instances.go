package formats

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/problem"
)

// An instanceWriter has one of its two functions.
type instanceWriter struct {
	all    func(io.Writer, []*problem.Instance) error
	one    func(io.Writer, *problem.Instance) error
	suffix string // of the files that one writes
}

var instanceWriters = map[string]instanceWriter{
	"json": {all: writeJSON}, "jsonl": {all: writeJSONLines}, "pkl": {all: writePkl}, "npz": {all: writeNpz},
	"tsplib": {one: writeTSPLIB}, "tsp": {one: writeTSPLIB}, "atsp": {one: writeTSPLIB}, "vrp": {one: writeTSPLIB}, "oplib": {one: writeTSPLIB},
	"csv": {one: writeCSV, suffix: ".csv"}, "matrix": {one: writeCSV, suffix: ".csv"},
	"tsptw": {one: writeTSPTW, suffix: ".txt"}, "txt": {one: writeTSPTW, suffix: ".txt"},
}

// WriteInstances writes instances in the named format, or else in the one that
// the path's suffix names. The formats json, jsonl, pkl and npz hold a set in
// one file. With tsplib, tsptw and csv, several instances make path a folder
// with a file for each. So does a path without a suffix, which by default gets
// the problem's customary format. The note says what the format loses.
func WriteInstances(path string, instances []*problem.Instance, format string) (note string, err error) {
	if len(instances) == 0 {
		return "", errors.New("there are no instances to write")
	}
	info, _ := os.Stat(path)
	folder := info != nil && info.IsDir() || info == nil && suffix(path) == ""
	format = strings.ToLower(format)
	if !folder {
		format = cmp.Or(format, strings.TrimPrefix(suffix(path), "."))
	}
	writer, known := instanceWriters[format]
	switch {
	case format == "":
		writer = customaryWriter(slices.MaxFunc(instances, func(a, b *problem.Instance) int { return a.Size() - b.Size() }))
	case !known:
		return "", fmt.Errorf("%s: cannot write the format %q%s", path, format, configs.Suggest(format, slices.Sorted(maps.Keys(instanceWriters))))
	case writer.all != nil:
		if folder && (info != nil || os.IsPathSeparator(path[len(path)-1])) {
			if err := os.MkdirAll(path, 0o777); err != nil {
				return "", err
			}
			path = filepath.Join(path, fileStem(instances)+"."+format)
		}
		return losses(format, instances[0]), atomicfile.Write(path, func(w io.Writer) error { return writer.all(w, instances) })
	}
	if note = losses(cmp.Or(strings.TrimPrefix(writer.suffix, "."), "tsplib"), instances[0]); writer.suffix == "" {
		writer.suffix = tsplibKinds[instances[0].Problem].suffix
	}
	if folder || len(instances) > 1 {
		return note, writer.fill(path, instances)
	}
	return note, atomicfile.Write(path, func(w io.Writer) error { return writer.one(w, instances[0]) })
}

// losses says how an instance will differ when it is read back from a format.
func losses(format string, in *problem.Instance) string {
	var notes []string
	switch format {
	case "json", "jsonl":
		return ""
	case "npz":
		notes = append(notes, "numbers are rounded to float32, as RL4CO expects")
	case "tsplib":
		notes = append(notes, scalesOf(in).String())
	}
	if format != "tsplib" && (in.Problem == "sdvrp" || in.Problem == "spctsp") {
		notes = append(notes, fmt.Sprintf("%s does not store the problem, so read it with --problem %s", format, in.Problem))
	}
	first := 0
	if format == "tsplib" {
		first = 1
	}
	if format != "csv" && in.Labels != nil && !slices.Equal(byLabel(in), byIndex(in, first)) {
		notes = append(notes, fmt.Sprint("the nodes lose their names, and are numbered from ", first))
	}
	return strings.Join(slices.DeleteFunc(notes, func(note string) bool { return note == "" }), "; ")
}

func customaryWriter(in *problem.Instance) instanceWriter {
	if _, ok := tsplibKinds[in.Problem]; ok {
		return instanceWriters["tsplib"]
	}
	if in.Problem == "tsptw" && in.Size() <= maxTSPTWNodes {
		return instanceWriters["tsptw"]
	}
	return instanceWriter{suffix: ".json", one: func(w io.Writer, in *problem.Instance) error {
		return writeJSON(w, []*problem.Instance{in})
	}}
}

// fileStem names a set's files after its problem and, if it has only one, its
// size without a depot.
func fileStem(instances []*problem.Instance) string {
	name, size := plainName(instances[0].Problem), instances[0].Size()
	if slices.ContainsFunc(instances, func(in *problem.Instance) bool { return in.Size() != size }) {
		return name
	}
	if hasDepot(instances[0]) {
		size--
	}
	return fmt.Sprint(name, size)
}

// fill writes files whose names sort in the order of the instances.
func (iw instanceWriter) fill(folder string, instances []*problem.Instance) error {
	if err := iw.one(io.Discard, instances[0]); err != nil { // A refusal leaves no folder behind.
		return fmt.Errorf("cannot write %s: %w", folder, err)
	}
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	prefix, digits := fileStem(instances), max(4, len(fmt.Sprint(len(instances)-1)))
	name := func(i int) string { return fmt.Sprintf("%s-%0*d%s", prefix, digits, i, iw.suffix) }
	old, _ := fs.Glob(os.DirFS(folder), prefix+"-[0-9][0-9][0-9][0-9]*"+iw.suffix)
	for _, file := range old {
		if len(file) != len(name(0)) || file > name(len(instances)-1) {
			return fmt.Errorf("%s would be left among the new instances; remove the old ones, or choose another folder", filepath.Join(folder, file))
		}
	}
	var files errgroup.Group
	files.SetLimit(16) // Each spends its time waiting for the disk.
	for i, in := range instances {
		path := filepath.Join(folder, name(i))
		files.Go(func() error { return atomicfile.Write(path, func(w io.Writer) error { return iw.one(w, in) }) })
	}
	return files.Wait()
}

// storesOnly refuses an instance with data that a format has no place for.
func storesOnly(format string, in *problem.Instance, stored ...field) error {
	for _, entry := range arraysOf(in) {
		if !slices.Contains(stored, entry.name) {
			return fmt.Errorf("%s has no place for the %s of this %s instance; use json", format, entry.name, in.Problem)
		}
	}
	if own := slices.Concat(slices.Sorted(maps.Keys(in.Columns)), slices.Sorted(maps.Keys(in.Constants))); len(own) > 0 {
		return fmt.Errorf("%s has no place for %.40q; use json", format, own[0])
	}
	return nil
}

// isPlain reports whether distances are those that a file implies by default.
func isPlain(in *problem.Instance) bool {
	return in.Metric == problem.Euclidean && in.Rounding == problem.Unrounded && in.Z == nil
}

type namedArray struct {
	name field
	array
}

// arraysOf is the inverse of record.instance.
func arraysOf(in *problem.Instance) (all []namedArray) {
	table := func(name field, rows, width int, row func(i int) [4]float64) {
		if rows > 0 {
			values := make([]float64, 0, rows*width)
			for i := range rows {
				cells := row(i)
				values = append(values, cells[:width]...)
			}
			all = append(all, namedArray{name, array{[]int{rows, width}, values}})
		}
	}
	if in.Z == nil {
		table(fieldPoints, len(in.Points), 2, func(i int) [4]float64 { return [4]float64{in.Points[i].X, in.Points[i].Y} })
	} else {
		table(fieldPoints, len(in.Points), 3, func(i int) [4]float64 { return [4]float64{in.Points[i].X, in.Points[i].Y, in.Z[i]} })
	}
	if in.Matrix != nil {
		all = append(all, namedArray{fieldMatrix, array{[]int{in.Size(), in.Size()}, in.Matrix}})
	}
	table(fieldWindows, len(in.Windows), 2, func(i int) [4]float64 { return [4]float64{in.Windows[i].Open, in.Windows[i].Close} })
	table(fieldFixed, len(in.Fixed), 2, func(i int) [4]float64 { return [4]float64{float64(in.Fixed[i][0]), float64(in.Fixed[i][1])} })
	columns := nodeColumns(in)
	if g := in.Graph; g != nil {
		all, columns = append(all, namedArray{fieldVertices, scalar(float64(g.Vertices))}), append(columns, slot[[]float64]{fieldWeights, &g.VertexWeights})
		table(fieldEdges, len(g.Edges), 4, func(i int) [4]float64 { return edgeRow(g.Edges[i]) })
	}
	for _, c := range columns {
		if *c.values != nil {
			all = append(all, namedArray{c.name, vector(*c.values)})
		}
	}
	for _, limit := range limits(in) {
		if *limit.values != 0 || needs[in.Problem] == limit.name {
			all = append(all, namedArray{limit.name, scalar(*limit.values)})
		}
	}
	return all
}

func edgeRow(e problem.Edge) [4]float64 {
	row := [4]float64{float64(e.From), float64(e.To), e.Weight}
	if e.Required {
		row[3] = 1
	}
	return row
}
