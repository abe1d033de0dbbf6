package formats

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("edges", "a graph to bisect, a line for each edge: its two ends, and perhaps a weight",
		func() Reader { return &edgeListReader{Counts: "auto"} })
}

// edgeListReader reads the bare lists of SNAP, networkx and Gset.
type edgeListReader struct {
	// Counts says whether the first line has the numbers of vertices and edges.
	Counts string `toml:"counts"`
}

func (r *edgeListReader) CheckKeys() error {
	if !slices.Contains([]string{"auto", "yes", "no"}, r.Counts) {
		return configs.Invalid("counts", "must be auto, yes or no, not %q", r.Counts)
	}
	return nil
}

// edgeRows splits the lines into two or three cells. All have the same number,
// except that the first may have two.
func edgeRows(f *File) (rows []row, err error) {
	for l := range f.content() {
		if len(l.text) > maxLineBytes {
			return nil, f.Errorf(l.number, "the line is too long to be an edge")
		}
		cells := strings.FieldsFunc(l.text, func(c rune) bool { return unicode.IsSpace(c) || c == ',' || c == ';' })
		switch { // networkx writes an edge's data as a dictionary.
		case len(cells) == 3 && cells[2] == "{}":
			cells = cells[:2]
		case len(cells) == 4 && cells[2] == "{'weight':":
			cells = append(cells[:2], strings.TrimSuffix(cells[3], "}"))
		}
		switch n := len(cells); {
		case n == 0 || cells[0][0] == '%':
			continue
		case n != 2 && n != 3:
			return nil, f.Errorf(l.number, "%.40q is not two vertices and perhaps a weight", l.text)
		case len(rows) > 0 && n < len(rows[len(rows)-1].cells) || len(rows) > 1 && n > len(rows[1].cells):
			return nil, f.Errorf(l.number, "some edges have a weight, and others have none")
		}
		rows = append(rows, row{l.number, cells})
	}
	return rows, nil
}

// numberedEdge starts a line whose two vertices are numbers between spaces.
var numberedEdge = regexp.MustCompile(`^\d+\s+\d+(\s|$)`)

// Recognize is wary, as a list of points looks the same. Unless the user asks for
// a problem on graphs, it wants numbered vertices and enough edges to connect them.
// A file that the csv reader takes too is claimed, so that the user must choose.
func (*edgeListReader) Recognize(f *File) bool {
	first, asked := graphLines(f, 1), f.Problem == "bisection" || f.Problem == "postman"
	if !asked && (f.Problem != "" || first == nil || !numberedEdge.MatchString(first[0].text)) {
		return false
	}
	rows, _ := edgeRows(f)
	switch {
	case len(rows) == 0 || new(metisReader).Recognize(f):
		return false
	case !asked:
		return len(vertexNames(rows)) <= len(rows)+1 && (!likePoints(f, rows) || new(csvReader).Recognize(f))
	}
	return isCount(rows[0].cells[0]) || !new(csvReader).Recognize(f) && !new(streetsReader).Recognize(f)
}

// likePoints reports whether rows of numbers are likelier "x y" or "id x y" than edges.
func likePoints(f *File, rows []row) bool {
	if countedVertices(f, rows[0], rows[1:]) != nil {
		return false
	}
	firsts, seconds, ascending := map[string]bool{}, map[string]bool{}, true
	for _, r := range rows {
		if r.cells[0] == r.cells[1] {
			return true
		}
		firsts[r.cells[0]], seconds[r.cells[1]] = true, true
		ascending = ascending && compareCounts(r.cells[0], r.cells[1]) < 0
	}
	names := vertexNames(rows)
	hasGaps := compareCounts(names[len(names)-1], strconv.Itoa(len(names))) > 0
	hasIDs := len(rows[0].cells) == 3 && len(firsts) == len(rows) && len(seconds) < len(rows)
	return !ascending && (hasGaps || hasIDs)
}

// compareCounts orders whole numbers by their text.
func compareCounts(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), cmp.Compare(a, b)) }

func isCount(text string) bool {
	_, err := strconv.ParseUint(text, 10, 63)
	return err == nil
}

// vertexNames are in the order of their values if they are numbers, and
// otherwise in the order in which they first appear.
func vertexNames(rows []row) []string {
	place, numbered := map[string]int{}, true
	for _, r := range rows {
		for _, name := range r.cells[:2] {
			if _, seen := place[name]; !seen {
				place[name], numbered = len(place), numbered && isCount(name)
			}
		}
	}
	return slices.SortedFunc(maps.Keys(place), func(a, b string) int {
		if numbered {
			return compareCounts(a, b)
		}
		return cmp.Compare(place[a], place[b])
	})
}

func (r *edgeListReader) Read(f *File) ([]*problem.Instance, error) {
	rows, err := edgeRows(f)
	if err != nil || len(rows) == 0 {
		return nil, err
	}
	in := &problem.Instance{Problem: "bisection", Graph: new(problem.Graph)}
	if in.Labels, rows, err = r.vertices(f, withoutHeader(rows)); err != nil {
		return nil, err
	}
	in.Graph.Vertices = len(in.Labels)
	index := make(map[string]int32, len(in.Labels))
	for v, name := range in.Labels {
		index[name] = int32(v)
	}
	for _, edge := range rows {
		weight, err := f.number(edge.line, cmp.Or(edge.cell(2), "1"))
		if err != nil {
			return nil, err
		}
		in.Graph.Edges = append(in.Graph.Edges, problem.Edge{From: index[edge.cells[0]], To: index[edge.cells[1]], Weight: weight, Required: true})
	}
	if f.Problem != "postman" { // A postman walks parallel streets one by one.
		in.Graph.Edges = listedOnce(in.Graph.Edges)
	}
	return []*problem.Instance{in}, nil
}

// withoutHeader drops a first row of words above numbered vertices, or one such as
// "source target" that names no other edge's vertex.
func withoutHeader(rows []row) []row {
	first := rows[0].cells[:2]
	if len(rows) == 1 || slices.ContainsFunc(first, isCount) {
		return rows
	}
	from, _ := findEnds(first)
	for _, name := range vertexNames(rows[1:]) {
		if slices.Contains(first, name) || from < 0 && !isCount(name) {
			return rows
		}
	}
	return rows[1:]
}

// vertices names the vertices, and returns the rows that are edges.
func (r *edgeListReader) vertices(f *File, rows []row) (names []string, edges []row, err error) {
	first, rest := rows[0], rows[1:]
	counted := countedVertices(f, first, rest)
	narrow := len(rest) > 0 && len(first.cells) < len(rest[0].cells)
	switch {
	case counted == nil && (narrow || r.Counts == "yes"):
		return nil, nil, f.Errorf(first.line, "the line is not the numbers of vertices and edges; %d edges follow, on %d vertices", len(rest), len(vertexNames(rest)))
	case counted == nil || r.Counts == "no" && !narrow:
		return vertexNames(rows), rows, nil
	case narrow || r.Counts == "yes" || len(rest) >= len(counted):
		return counted, rest, nil
	}
	return nil, nil, f.Errorf(first.line, "the line may be an edge, or the numbers of vertices and edges; say which with --format edges,counts=no or counts=yes")
}

// countedVertices numbers the vertices from 1, or from 0 if an edge has it. It is
// nil unless the first row is true as the counts of vertices and edges.
func countedVertices(f *File, first row, edges []row) []string {
	n, err := strconv.Atoi(first.cells[0])
	if err != nil || n < 1 || f.admit(float64(n)) != nil || len(first.cells) != 2 || first.cells[1] != strconv.Itoa(len(edges)) {
		return nil
	}
	used, from := vertexNames(edges), 1
	if slices.Contains(used, "0") {
		from = 0
	}
	for _, name := range used {
		if v, err := strconv.Atoi(name); err != nil || v < 0 || v >= from+n || strconv.Itoa(v) != name {
			return nil
		}
	}
	return byIndex(&problem.Instance{Graph: &problem.Graph{Vertices: n}}, from)
}

// listedOnce drops the way back if every edge is listed in both directions.
func listedOnce(edges []problem.Edge) []problem.Edge {
	if !listedBothWays(edges, compareEdges) {
		return edges
	}
	return slices.DeleteFunc(edges, func(e problem.Edge) bool { return e.From > e.To })
}

// listedBothWays reports whether turning every edge round leaves the same list.
func listedBothWays(edges []problem.Edge, compare func(a, b problem.Edge) int) bool {
	back := make([]problem.Edge, len(edges))
	for i, e := range edges {
		e.From, e.To = e.To, e.From
		back[i] = e
	}
	slices.SortFunc(back, compare)
	return slices.CompareFunc(back, slices.SortedFunc(slices.Values(edges), compare), compare) == 0
}
