package formats

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

// A record is an instance as named arrays: what CSV, JSON, pickles and NumPy
// archives have in common.
type record struct {
	problem.Instance
	arrays map[field]array
	depot  int
	// depotApart is set where the depot's point was given beside the others.
	depotApart bool
	doubtful   []doubt
}

// A doubt is a column whose heading names no field, and the field that it hints at.
type doubt struct {
	heading string
	hint    field
}

func newRecord() *record { return &record{arrays: map[field]array{}} }

func (r *record) has(f field) bool {
	_, ok := r.arrays[f]
	return ok
}

// set adds the array that a file calls name.
func (r *record) set(name string, a array) error {
	f := fieldOf(name)
	switch {
	case f == "":
		return fmt.Errorf("%.40q is not data that wend models", name)
	case r.has(f):
		return fmt.Errorf("%s is given twice", f)
	}
	r.arrays[f] = a
	return nil
}

// instance checks the arrays' shapes, and builds the instance. The problem
// that the user asked for, if any, replaces the one that the data implies.
func (r *record) instance(f *File) (*problem.Instance, error) {
	r.Problem = cmp.Or(f.Problem, r.Problem)
	if vertices := r.arrays[fieldVertices].values; len(vertices) == 1 {
		if err := f.admit(vertices[0]); err != nil {
			return nil, err
		}
	}
	for _, step := range []func() error{r.takePoints, r.takeMatrix, r.takeGraph, r.takeColumns, r.takeWindows, r.takeFixed, r.takeLimits, r.pose} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	in := r.Instance
	moveDepotFirst(&in, r.depot)
	return &in, nil
}

// axes returns each coordinate of the points: none, two or three.
func (r *record) axes() (axes [][]float64, err error) {
	names := []field{fieldX, fieldY}
	onEarth, inPlane := r.has(fieldLatitude) || r.has(fieldLongitude), r.has(fieldX) || r.has(fieldY)
	points, listed := r.arrays[fieldPoints]
	switch {
	case onEarth && inPlane || listed && (onEarth || inPlane):
		return nil, errors.New("there are two kinds of coordinates; keep x and y, or latitude and longitude")
	case listed && !points.hasColumns(2, 3):
		return nil, fmt.Errorf("points has the shape %v; it must be a list of [x, y]", points.shape)
	case listed:
		for c := range points.shape[1] {
			axes = append(axes, points.column(c))
		}
		return axes, nil
	case onEarth:
		names, r.Metric = []field{fieldLongitude, fieldLatitude}, cmp.Or(r.Metric, problem.GreatCircle)
	case !inPlane:
		return nil, nil
	case r.has(fieldZ):
		names = append(names, fieldZ)
	}
	for _, name := range names {
		if !r.has(name) {
			return nil, fmt.Errorf("the coordinate %s is missing", name)
		}
		if axes = append(axes, r.arrays[name].values); len(r.arrays[name].values) != len(axes[0]) {
			return nil, fmt.Errorf("%s and %s differ in length", names[0], name)
		}
	}
	return axes, nil
}

func (r *record) takePoints() error {
	axes, err := r.axes()
	if err != nil {
		return err
	}
	if depot, ok := r.arrays[fieldDepot]; ok {
		if len(depot.values) != len(axes) || axes == nil {
			return fmt.Errorf("depot has the shape %v; it must be one point, as wend does not model several depots", depot.shape)
		}
		for c := range axes {
			axes[c] = slices.Concat(depot.values[c:c+1], axes[c])
		}
		r.depotApart = true
	}
	if axes != nil {
		r.Points = paired(axes[0], axes[1], newPoint)
	}
	if len(axes) == 3 {
		r.Z = axes[2]
	}
	return nil
}

func (r *record) takeMatrix() error {
	matrix, ok := r.arrays[fieldMatrix]
	if !ok {
		return nil
	}
	if len(matrix.shape) != 2 || matrix.shape[0] != matrix.shape[1] {
		return fmt.Errorf("matrix has the shape %v; it must be square", matrix.shape)
	}
	n := matrix.shape[0]
	if r.Points != nil && len(r.Points) != n {
		return fmt.Errorf("matrix has %d rows, for %d points", n, len(r.Points))
	}
	r.Matrix = matrix.values
	for i := range n {
		r.Matrix[i*n+i] = 0
	}
	return nil
}

func (r *record) takeGraph() error {
	edges, vertices := r.arrays[fieldEdges], r.arrays[fieldVertices].values
	isGraph := r.has(fieldEdges) || r.has(fieldVertices) && r.arrays[fieldVertices].shape == nil
	switch {
	case !isGraph && r.Size() == 0:
		return errors.New("there are no points and no matrix")
	case !isGraph:
		return nil
	case len(vertices) != 1 || !isWhole(vertices[0]) || vertices[0] < 1:
		return errors.New("a graph's vertices must be a whole number from 1")
	case r.Points != nil && len(r.Points) != int(vertices[0]) || r.Matrix != nil:
		return errors.New("a graph has no matrix, and a point for each vertex or for none")
	case len(edges.values) > 0 && !edges.hasColumns(3, 4):
		return errors.New("edges must be a list of [from, to, weight]")
	}
	r.Graph = &problem.Graph{Vertices: int(vertices[0]), VertexWeights: r.arrays[fieldWeights].values}
	for i := 0; len(edges.values) > 0 && i < edges.shape[0]; i++ {
		e := edges.row(i).values
		ends, err := r.ends(fieldEdges, e)
		if err != nil {
			return err
		}
		r.Graph.Edges = append(r.Graph.Edges, problem.Edge{From: ends[0], To: ends[1], Weight: e[2], Required: len(e) == 3 || e[3] != 0})
	}
	return nil
}

// ends reads the two positions at the start of an edge.
func (r *record) ends(name field, edge []float64) ([2]int32, error) {
	for _, end := range edge[:2] {
		if !isWhole(end) || end < 0 || end >= float64(r.Size()) {
			return [2]int32{}, fmt.Errorf("%s names position %v, and the nodes' positions are 0 to %d", name, end, r.Size()-1)
		}
	}
	return [2]int32{int32(edge[0]), int32(edge[1])}, nil
}

// perNode gives the depot a missing value where the file lists it apart.
func (r *record) perNode(name string, values []float64) ([]float64, error) {
	if r.depotApart && len(values) == r.Size()-1 {
		return slices.Concat([]float64{math.NaN()}, values), nil
	}
	if len(values) != r.Size() {
		return nil, fmt.Errorf("%.40s has %d values, for %d nodes", name, len(values), r.Size())
	}
	return values, nil
}

func (r *record) takeColumns() (err error) {
	if r.Labels != nil && len(r.Labels) != r.Size() {
		return fmt.Errorf("there are %d labels for %d nodes", len(r.Labels), r.Size())
	}
	if r.depot >= r.Size() {
		return fmt.Errorf("the depot is node %d, and there are %d nodes from 0", r.depot, r.Size())
	}
	for _, c := range nodeColumns(&r.Instance) {
		if r.has(c.name) {
			if *c.values, err = r.perNode(string(c.name), r.arrays[c.name].values); err != nil {
				return err
			}
			(*c.values)[r.depot] = or((*c.values)[r.depot], 0)
		}
	}
	for name, values := range r.Columns {
		if values, err = r.perNode(name, values); err != nil {
			return err
		}
		r.Columns[name], values[r.depot] = values, or(values[r.depot], 0)
	}
	return nil
}

// or replaces a missing number.
func or(value, fallback float64) float64 {
	if math.IsNaN(value) {
		return fallback
	}
	return value
}

func (r *record) takeWindows() (err error) {
	opens, closes := r.arrays[fieldOpen].values, r.arrays[fieldClose].values
	switch windows, listed := r.arrays[fieldWindows]; {
	case listed && (!windows.hasColumns(2) || opens != nil || closes != nil):
		return errors.New("give windows as one list of [open, close], or as the two columns open and close")
	case listed:
		opens, closes = windows.column(0), windows.column(1)
	case opens == nil && closes == nil:
		return nil
	case closes == nil:
		return errors.New("the time windows open, and nothing says when they close; add close")
	case opens == nil:
		opens = make([]float64, len(closes))
	}
	if opens, err = r.perNode(string(fieldOpen), opens); err != nil {
		return err
	}
	if closes, err = r.perNode(string(fieldClose), closes); err != nil {
		return err
	}
	r.Windows = paired(opens, closes, func(from, until float64) problem.Window { return newWindow(or(from, 0), or(until, math.Inf(1))) })
	return nil
}

func (r *record) takeFixed() error {
	fixed := r.arrays[fieldFixed]
	if len(fixed.values) > 0 && !fixed.hasColumns(2) {
		return errors.New("fixed must be a list of [from, to]")
	}
	for edge := range slices.Chunk(fixed.values, 2) {
		ends, err := r.ends(fieldFixed, edge)
		if err != nil {
			return err
		}
		r.Fixed = append(r.Fixed, ends)
	}
	return nil
}

func (r *record) takeLimits() error {
	for _, limit := range limits(&r.Instance) {
		if a, ok := r.arrays[limit.name]; ok {
			if len(a.values) != 1 || math.IsNaN(a.values[0]) {
				return fmt.Errorf("%s must be one number", limit.name)
			}
			*limit.values = a.values[0]
		}
	}
	return nil
}

// A slot is where an instance keeps a field.
type slot[T any] struct {
	name   field
	values *T
}

func nodeColumns(in *problem.Instance) []slot[[]float64] {
	return []slot[[]float64]{{fieldDemand, &in.Demand}, {fieldPrize, &in.Prize}, {fieldRealPrize, &in.RealPrize}, {fieldPenalty, &in.Penalty}}
}

func limits(in *problem.Instance) []slot[float64] {
	return []slot[float64]{{fieldCapacity, &in.Capacity}, {fieldMaxLength, &in.MaxLength}, {fieldMinPrize, &in.MinPrize}}
}
