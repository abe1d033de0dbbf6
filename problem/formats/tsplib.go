package formats

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("tsplib", "TSPLIB, CVRPLIB and OPLib instances", func() Reader { return new(tsplibReader) })
}

type tsplibReader struct {
	// Ignore lists keywords to pass over, joined by +.
	Ignore string `toml:"ignore"`
}

var tourSection = regexp.MustCompile(`(?im)^\s*(TOUR|NODE_SEQUENCE)_SECTION`)

func (*tsplibReader) Recognize(f *File) bool {
	return hasKeywords(f) && !tourSection.MatchString(head(f.Text()))
}

func (r *tsplibReader) Read(f *File) ([]*problem.Instance, error) {
	k, err := parseKeywords(f)
	if err != nil {
		return nil, err
	}
	for keyword := range strings.SplitSeq(strings.ToUpper(r.Ignore), "+") {
		delete(k.entries, keyword)
	}
	t := &tsplib{keywordFile: k, in: new(problem.Instance)}
	for _, step := range []func() error{t.readType, t.readIDs, t.refuseTheRest, t.readDistances, t.readNodeData, t.readFixed, t.readDepot} {
		if err := step(); err != nil {
			return nil, err
		}
	}
	return []*problem.Instance{t.in}, nil
}

// tsplib is an instance being read.
type tsplib struct {
	*keywordFile
	in  *problem.Instance
	ids []float64 // of the nodes, increasing
}

var (
	tsplibTypes = map[string]string{
		"TSP": "tsp", "ATSP": "atsp", "CVRP": "cvrp", "ACVRP": "cvrp", "VRP": "cvrp", "SDVRP": "sdvrp", "OP": "op", "TSPTW": "tsptw",
	}
	nodeSections = []string{"NODE_COORD_SECTION", "DISPLAY_DATA_SECTION", "DEMAND_SECTION", "NODE_SCORE_SECTION", "TIME_WINDOW_SECTION"}
	// otherKeywords are read elsewhere, or say nothing about the problem.
	otherKeywords = []string{
		"NAME", "TYPE", "COMMENT", "DIMENSION", "CAPACITY", "COST_LIMIT", "EDGE_WEIGHT_TYPE", "EDGE_WEIGHT_FORMAT",
		"EDGE_WEIGHT_SECTION", "FIXED_EDGES_SECTION", "DEPOT_SECTION", "NODE_COORD_TYPE", "DISPLAY_DATA_TYPE",
		"EDGE_DATA_FORMAT", "TSP_SOLUTION", "TSPSOL", "BEST_KNOWN", "OPTIMUM",
	}
	unmodelledKeywords = map[string]string{
		"DISTANCE": "a route-length limit", "VEHICLES_MAX_DISTANCE": "a route-length limit",
		"VEHICLES_MAX_DURATION": "a limit on a route's duration",
		"VEHICLES":              "a limit on the fleet", "SALESMEN": "a number of salesmen",
		"SERVICE_TIME": "service times", "SERVICE_TIME_SECTION": "service times",
		"EDGE_DATA_SECTION": "an incomplete graph", "BACKHAUL_SECTION": "backhauls",
		"PICKUP_AND_DELIVERY_SECTION": "pickups", "RELEASE_TIME_SECTION": "release times",
	}
)

// readType refuses a TYPE that the file's own data contradicts, since a TSP
// would pass over that data.
func (t *tsplib) readType() error {
	kind, at := t.word("TYPE")
	t.in.Problem = tsplibTypes[kind]
	switch {
	case t.Problem != "":
		return nil
	case kind != "" && t.in.Problem == "":
		return t.Errorf(at, "TYPE %.40s is not a problem that wend models; it reads TSP, ATSP, CVRP, SDVRP, OP and TSPTW", kind)
	case kind != "" && kind != "TSP" && kind != "ATSP":
		return nil
	}
	t.in.Problem = cmp.Or(t.in.Problem, "tsp")
	for _, keyword := range []string{"DEMAND_SECTION", "CAPACITY", "COST_LIMIT", "TIME_WINDOW_SECTION"} {
		if e := t.entries[keyword]; e != nil {
			return t.Errorf(e.number, "%s has no place in a TSP; give the file its TYPE, or use --problem", keyword)
		}
	}
	return nil
}

// refuseTheRest names the first keyword that could be a constraint, and is not read.
func (t *tsplib) refuseTheRest() error {
	for _, e := range t.order {
		if t.entries[e.keyword] == nil || slices.Contains(nodeSections, e.keyword) || slices.Contains(otherKeywords, e.keyword) {
			continue
		}
		meaning, known := unmodelledKeywords[e.keyword]
		if !known {
			return t.Errorf(e.number, "unknown keyword %.40q; if it is no constraint, use --format tsplib,ignore=%.40[1]s", e.keyword)
		}
		if value, isNumber := parseNumber(e.text); isNumber && !t.binds(e.keyword, value) {
			continue
		}
		return t.Errorf(e.number, "%s states %s, which wend does not model; to solve without it, use --format tsplib,ignore=%[1]s", e.keyword, meaning)
	}
	return nil
}

// binds reports whether a keyword's value changes the problem.
func (t *tsplib) binds(keyword string, value float64) bool {
	if keyword == "VEHICLES" || keyword == "SALESMEN" {
		if oneRoute := !strings.HasSuffix(cmp.Or(t.Problem, t.in.Problem), "vrp"); oneRoute {
			return value > 1
		}
		return 0 < value && value < float64(len(t.ids)-1)
	}
	return value != 0
}

// readIDs takes the nodes' numbers from the first section that lists them.
func (t *tsplib) readIDs() (err error) {
	size := 0
	if e := t.entries["DIMENSION"]; e != nil {
		if size, err = t.nodeCount(e.line); err != nil {
			return err
		}
	}
	if listing := slices.IndexFunc(nodeSections, func(name string) bool { return t.entries[name] != nil }); listing >= 0 {
		err = t.listedIDs(t.entries[nodeSections[listing]], size)
	} else {
		err = t.countedIDs(size)
	}
	t.in.Labels = make([]string, len(t.ids))
	for node, id := range t.ids {
		t.in.Labels[node] = decimal(id)
	}
	return err
}

func (t *tsplib) listedIDs(section *entry, size int) error {
	if len(section.rows) == 0 || size > 0 && len(section.rows) != size {
		return t.Errorf(section.number, "%s has %d nodes, and DIMENSION is %d", section.keyword, len(section.rows), size)
	}
	for _, row := range section.rows {
		for word := range strings.FieldsSeq(row.text) {
			id, ok := parseNumber(word)
			if !ok || !isWhole(id) || id < 0 {
				return t.Errorf(row.number, "%.40q is not a node's number", word)
			}
			t.ids = append(t.ids, id)
			break
		}
	}
	slices.Sort(t.ids)
	return nil
}

func (t *tsplib) countedIDs(size int) error {
	switch {
	case t.entries["EDGE_WEIGHT_SECTION"] == nil:
		return t.Errorf(0, "there is no NODE_COORD_SECTION and no EDGE_WEIGHT_SECTION")
	case size == 0:
		return t.Errorf(0, "DIMENSION is missing")
	}
	for id := range size {
		t.ids = append(t.ids, float64(id+1))
	}
	return nil
}

// columns reads a section with a row for each node, and returns the given
// number of columns that follow the nodes' numbers. They are nil without it.
func (t *tsplib) columns(name string, width int) ([][]float64, error) {
	columns, section := make([][]float64, width), t.entries[name]
	if section == nil {
		return columns, nil
	}
	if len(section.rows) != len(t.ids) {
		return nil, t.Errorf(section.number, "%s has %d nodes, and DIMENSION is %d", name, len(section.rows), len(t.ids))
	}
	for c := range columns {
		columns[c] = make([]float64, len(t.ids))
	}
	lineOf := make([]int, len(t.ids))
	var values []float64
	for _, row := range section.rows {
		var err error
		if values, err = t.numbers(values[:0], row); err != nil {
			return nil, err
		}
		if len(values) != 1+width {
			return nil, t.Errorf(row.number, "a line of %s needs %d numbers, and this has %d", name, 1+width, len(values))
		}
		node, err := t.node(row.number, values[0])
		if err != nil {
			return nil, err
		}
		if lineOf[node] > 0 {
			return nil, t.Errorf(row.number, "node %s is listed twice, first on line %d", t.in.Labels[node], lineOf[node])
		}
		lineOf[node] = row.number
		for c := range columns {
			columns[c][node] = values[1+c]
		}
	}
	return columns, nil
}

func (t *tsplib) node(line int, id float64) (int32, error) {
	node, found := slices.BinarySearch(t.ids, id)
	if !found {
		return 0, t.Errorf(line, "there is no node %v", id)
	}
	return int32(node), nil
}

// nodes reads a section that lists nodes.
func (t *tsplib) nodes(section string) ([]int32, error) {
	var nodes []int32
	for _, word := range slices.Concat(t.lists(section)...) {
		id, err := t.number(word.number, word.text)
		if err != nil {
			return nil, err
		}
		node, err := t.node(word.number, id)
		if err != nil {
			return nil, err
		}
		nodes = append(nodes, node)
	}
	return nodes, nil
}

func (t *tsplib) readNodeData() error {
	demand, demandErr := t.columns("DEMAND_SECTION", 1)
	score, scoreErr := t.columns("NODE_SCORE_SECTION", 1)
	window, windowErr := t.columns("TIME_WINDOW_SECTION", 2)
	capacity, capacityErr := t.value("CAPACITY")
	limit, limitErr := t.value("COST_LIMIT")
	if err := cmp.Or(demandErr, scoreErr, windowErr, capacityErr, limitErr); err != nil {
		return err
	}
	t.in.Demand, t.in.Capacity, t.in.Prize, t.in.MaxLength = demand[0], capacity, score[0], limit
	t.in.Windows = paired(window[0], window[1], newWindow)
	return nil
}

func (t *tsplib) readFixed() error {
	ends, err := t.nodes("FIXED_EDGES_SECTION")
	if len(ends)%2 == 1 {
		return t.Errorf(t.entries["FIXED_EDGES_SECTION"].number, "a fixed edge lacks its second node")
	}
	for edge := range slices.Chunk(ends, 2) {
		t.in.Fixed = append(t.in.Fixed, [2]int32(edge))
	}
	return err
}

func (t *tsplib) readDepot() error {
	depots, err := t.nodes("DEPOT_SECTION")
	if len(depots) > 1 {
		return t.Errorf(t.entries["DEPOT_SECTION"].number, "DEPOT_SECTION lists %d depots, and wend does not model several depots", len(depots))
	}
	if len(depots) == 1 {
		moveDepotFirst(t.in, int(depots[0]))
	}
	return err
}

// paired joins two columns of one length. It returns nil for none.
func paired[T any](first, second []float64, pair func(a, b float64) T) []T {
	pairs := slices.Grow([]T(nil), len(first))
	for i := range first {
		pairs = append(pairs, pair(first[i], second[i]))
	}
	return pairs
}

func newPoint(x, y float64) problem.Point          { return problem.Point{X: x, Y: y} }
func newWindow(from, until float64) problem.Window { return problem.Window{Open: from, Close: until} }
