package formats

import (
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("streets", "a table with a row for each street: its two ends, its length, and perhaps whether it is required",
		func() Reader { return new(streetsReader) })
}

// The headings of a table of streets, as plainName writes them.
var (
	endHeadings = [][2]string{
		{"node1", "node2"}, {"from", "to"}, {"source", "target"}, {"u", "v"}, {"start", "end"},
		{"fromnode", "tonode"}, {"startnode", "endnode"}, {"nodea", "nodeb"}, {"fromid", "toid"},
		{"origin", "destination"}, {"source", "destination"}, {"src", "dst"}, {"tail", "head"},
	}
	lengthHeadings = []string{"distance", "length", "weight", "cost", "dist", "w", "km", "miles", "lengthm", "lengthkm", "distancem", "distancekm"}
	oneWayHeadings = []string{"oneway", "isoneway", "directed", "direction"}
	twoWayHeadings = []string{"twoway", "bidirectional"}
	returnHeadings = []string{"reversecost", "reverselength", "reversedistance"}

	yes    = []string{"1", "yes", "y", "true", "t", "x", "required"}
	no     = []string{"0", "no", "n", "false", "f", "", "optional"}
	twoWay = []string{"0", "no", "n", "false", "", "b", "both", "twoway", "undirected", "bidirectional"}
)

type streetsReader struct {
	tableKeys
	// Length names the column of lengths, where the headings do not tell.
	// With "none" every street is 1 long.
	Length string `toml:"length"`
	// ExactNames lets names that differ only in case be different nodes.
	ExactNames bool `toml:"exact_names"`
}

// findEnds returns the columns of a street's two ends, or -1 twice.
func findEnds(cells []string) (from, to int) {
	names := make([]string, min(len(cells), maxColumns))
	for i := range names {
		names[i] = plainName(cells[i])
	}
	for _, pair := range endHeadings {
		if from, to = slices.Index(names, pair[0]), slices.Index(names, pair[1]); from >= 0 && to >= 0 {
			return from, to
		}
	}
	return -1, -1
}

func findStreets(f *File) *table {
	return findTable(f, func(cells []string) bool {
		from, _ := findEnds(cells)
		return from >= 0
	})
}

// Recognize passes over prose, in which the words "from" and "to" are common.
func (*streetsReader) Recognize(f *File) bool {
	if isJSON(f) || hasKeywords(f) {
		return false
	}
	t := findStreets(f)
	return t != nil && (t.separator != ' ' || len(t.above) == 0 && t.column(lengthHeadings...) == 2)
}

func (s *streetsReader) Read(f *File) ([]*problem.Instance, error) {
	t := findStreets(f)
	if t == nil {
		return nil, f.Errorf(0, "no header names the ends of the streets, as in from,to,length")
	}
	if err := t.loadColumns(); err != nil {
		return nil, err
	}
	t.decimal = decimalMarks[s.Decimal]
	c := streetColumns{
		table: t, required: t.column("required", "isrequired"), nodes: map[string]int32{},
		oneWay: t.column(oneWayHeadings...), twoWay: t.column(twoWayHeadings...), back: t.column(returnHeadings...),
	}
	if !s.ExactNames {
		c.spellings = map[string]string{}
	}
	c.ends[0], c.ends[1] = findEnds(t.header.cells)
	if err := c.findLength(s.Length); err != nil {
		return nil, err
	}
	g := new(problem.Graph)
	for _, r := range t.rows {
		edge, err := c.street(r)
		if err != nil {
			return nil, err
		}
		g.Edges = append(g.Edges, edge)
	}
	g.Vertices = len(c.labels)
	switch {
	case f.Problem == "bisection":
		g.Edges = listedOnce(g.Edges)
	case c.oneWay >= 0 && g.Vertices > 2 && listedBothWays(g.Edges, compareEnds): // as in the export of a directed graph
		return nil, f.Errorf(t.header.line, "every street is listed in both directions, and would be walked twice; "+
			"keep one row of each, or remove the column %.40q if they are parallel streets", t.header.cell(c.oneWay))
	}
	return []*problem.Instance{{Problem: "postman", Labels: c.labels, Graph: g}}, nil
}

// streetColumns reads rows. A column that the table lacks is -1.
type streetColumns struct {
	*table
	ends                                   [2]int
	length, required, oneWay, twoWay, back int

	nodes  map[string]int32
	labels []string // in the order in which they first appear
	// spellings, unless it is nil, finds a label by its folded form.
	spellings map[string]string
}

func (c *streetColumns) findLength(chosen string) error {
	const advice = "name it with --format streets,length=HEADING"
	if chosen != "" {
		if c.length = slices.Index(c.header.cells, chosen); c.length < 0 { // Two headings may differ only in their units.
			c.length = c.column(plainName(chosen))
		}
		if c.length < 0 && chosen != "none" {
			return c.Errorf(c.header.line, "no column is headed %.40q", chosen)
		}
		return nil
	}
	c.length = -1
	unknown := false
	for i, heading := range c.header.cells {
		switch {
		case !slices.Contains(lengthHeadings, plainName(heading)):
			unknown = unknown || !slices.Contains([]int{c.ends[0], c.ends[1], c.required, c.oneWay, c.twoWay}, i)
		case c.length >= 0:
			return c.Errorf(c.header.line, "both %.40q and %.40q may be the length; %s", c.header.cell(c.length), heading, advice)
		default:
			c.length = i
		}
	}
	if c.length < 0 && unknown {
		return c.Errorf(c.header.line, "no column is headed length or distance; %s, or give every street the length 1 with length=none", advice)
	}
	return nil
}

func (c *streetColumns) street(r row) (e problem.Edge, err error) {
	for i, end := range []*int32{&e.From, &e.To} {
		if *end, err = c.node(r, c.ends[i]); err != nil {
			return e, err
		}
	}
	if e.Weight = 1; c.length >= 0 {
		if e.Weight, err = c.number(r, c.length); err != nil {
			return e, err
		}
	}
	if err := checkLength(c.File, r.line, e.Weight); err != nil {
		return e, err
	}
	e.Required = c.required < 0 || says(r.cell(c.required), yes)
	if !e.Required && !says(r.cell(c.required), no) {
		return e, c.Errorf(r.line, "required is %.40q; write 1 or 0, yes or no", r.cell(c.required))
	}
	return e, c.checkTwoWay(r, e.Weight)
}

// node numbers the node that a cell names. Two spellings of one junction would
// silently cut it in two, but single letters often differ by case on purpose.
func (c *streetColumns) node(r row, column int) (int32, error) {
	label, err := c.label(r, column)
	if node, known := c.nodes[label]; known || err != nil {
		return node, err
	}
	if folded := strings.TrimSuffix(strings.ToLower(norm.NFKC.String(label)), "."); c.spellings != nil && utf8.RuneCountInString(label) > 1 {
		if other, alike := c.spellings[folded]; alike {
			return 0, c.Errorf(r.line, "%.40q may be the same node as %.40q; spell them alike, or keep them apart with --format streets,exact_names=true", label, other)
		}
		c.spellings[folded] = label
	}
	c.nodes[label], c.labels = int32(len(c.labels)), append(c.labels, label)
	return c.nodes[label], nil
}

// says reports whether a cell is one of some words, in any case. A number that
// a spreadsheet gave decimals, such as 1.0, counts as the whole number.
func says(cell string, words []string) bool {
	if value, ok := parseNumber(strings.Replace(cell, ",", ".", 1)); ok {
		return slices.Contains(words, decimal(value))
	}
	return slices.Contains(words, plainName(cell))
}

func (c *streetColumns) checkTwoWay(r row, length float64) error {
	column := -1
	switch {
	case !says(r.cell(c.oneWay), twoWay):
		column = c.oneWay
	case c.twoWay >= 0 && !says(r.cell(c.twoWay), yes):
		column = c.twoWay
	case c.back >= 0:
		if back, err := c.number(r, c.back); err != nil || back != length {
			column = c.back
		}
	}
	if column >= 0 {
		return c.Errorf(r.line, "%.40s is %.40q: %s", c.header.cell(column), r.cell(column), noOneWay)
	}
	return nil
}

const noOneWay = "one-way streets are not supported; every street must have one length, in both directions"

func checkLength(f *File, line int, length float64) error {
	if length < 0 {
		return f.Errorf(line, "the street has the negative length %v", length)
	}
	return nil
}
