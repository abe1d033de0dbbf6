package formats

import (
	"fmt"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("csv", "a table with a row for each node", func() Reader { return new(csvReader) })
}

// tableKeys are the keys of each reader of tables.
type tableKeys struct {
	// Decimal is "point" or "comma", where the table does not tell.
	Decimal string `toml:"decimal"`
}

var decimalMarks = map[string]byte{"point": '.', "comma": ','}

// CheckKeys refuses an unknown decimal mark.
func (k *tableKeys) CheckKeys() error {
	if k.Decimal != "" && decimalMarks[k.Decimal] == 0 {
		return configs.Invalid("decimal", "is point or comma")
	}
	return nil
}

// csvReader's keys replace what the file says.
type csvReader struct {
	tableKeys
	Capacity  *float64 `toml:"capacity"`
	MaxLength *float64 `toml:"max_length"`
	MinPrize  *float64 `toml:"min_prize"`
	Depot     string   `toml:"depot"`
	Metric    string   `toml:"metric"`
	// Speed is the distance covered in an hour. With it, windows are in hours.
	Speed float64 `toml:"speed"`
}

// CheckKeys refuses a negative speed.
func (c *csvReader) CheckKeys() error {
	if c.Speed < 0 {
		return configs.Invalid("speed", "must be above zero")
	}
	return c.tableKeys.CheckKeys()
}

func (*csvReader) Recognize(f *File) bool {
	if isJSON(f) || hasKeywords(f) {
		return false
	}
	if t := findTable(f, hasAxes(2)); t != nil {
		t.peek(t.header.line+1, 1)
		return t.separator != ' ' || len(t.rows) == 1 && len(t.rows[0].cells) == len(t.header.cells)-strings.Count(t.header.cells[0], "#")
	}
	if findBarePoints(f, false) != nil {
		return true
	}
	t := findTable(f, hasAxes(1))
	return t != nil && t.separator != ' ' && findMatrix(f, false) == nil
}

// hasAxes matches a header that names at least count coordinates.
func hasAxes(count int) func([]string) bool {
	return func(cells []string) bool {
		found := 0
		for _, cell := range cells[:min(len(cells), maxColumns)] {
			if f := fieldOf(cell); f == fieldX || f == fieldY || f == fieldLatitude || f == fieldLongitude {
				found++
			}
		}
		return found >= count && len(cells) > 1
	}
}

const maxColumns = 1000

func (c *csvReader) Read(f *File) ([]*problem.Instance, error) {
	t, err := loadPoints(f)
	if err != nil {
		return nil, err
	}
	t.decimal, t.speed = decimalMarks[c.Decimal], c.Speed
	r := newRecord()
	if err := readNodes(t, r, c.Depot); err != nil {
		return nil, err
	}
	for name, value := range map[field]*float64{fieldCapacity: c.Capacity, fieldMaxLength: c.MaxLength, fieldMinPrize: c.MinPrize} {
		if value != nil {
			r.arrays[name] = scalar(*value)
		}
	}
	if c.Metric != "" {
		if r.Metric, err = problem.ParseMetric(c.Metric); err != nil {
			return nil, err
		}
	}
	return single(f, r)
}

// single builds a file's only instance.
func single(f *File, r *record) ([]*problem.Instance, error) {
	in, err := r.instance(f)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	return []*problem.Instance{in}, nil
}

func loadPoints(f *File) (*table, error) {
	for _, count := range []int{2, 1} {
		if t := findTable(f, hasAxes(count)); t != nil {
			if t.separator == ' ' && t.header.cells[0] == "#" { // As NumPy's savetxt writes it.
				t.header.cells = t.header.cells[1:]
			}
			return t, t.loadColumns()
		}
	}
	t := findBarePoints(f, true)
	if t == nil {
		return nil, f.Errorf(0, "no header names the columns x and y, or latitude and longitude; nor is the table a square matrix, "+
			"with any names in its first column and its columns in the order of its rows")
	}
	first := t.header
	t.header = row{first.line - 1, []string{"name", "x", "y"}[3-len(first.cells):]}
	if err := t.loadColumns(); err != nil || len(first.cells) == 2 || !isNumeric(first.cells[0]) {
		return t, err
	}
	for i, r := range t.rows {
		if r.cell(0) != fmt.Sprint(i) && r.cell(0) != fmt.Sprint(i+1) {
			return nil, f.Errorf(r.line, "three columns of numbers need a header, such as id,x,y or x,y,demand")
		}
	}
	return t, nil
}

// findBarePoints finds a table without a header, whose rows are x and y after
// an optional name. Graphs are also lists of whole numbers between spaces, so
// those count only if the user chose this format.
func findBarePoints(f *File, chosen bool) *table {
	t := findTable(f, func(cells []string) bool {
		n := len(cells)
		return (n == 2 || n == 3) && isNumeric(cells[n-1]) && isNumeric(cells[n-2])
	})
	if t == nil || !t.onlyTitlesAbove() {
		return nil
	}
	if x := t.header.cells[len(t.header.cells)-2]; !chosen && t.separator == ' ' && !strings.Contains(x, ".") {
		return nil
	}
	if !chosen && len(t.header.cells) == 3 && findMatrix(f, false) != nil {
		return nil
	}
	return t
}

// onlyTitlesAbove reports whether no row above the first could be data or a header.
func (t *table) onlyTitlesAbove() bool {
	return !slices.ContainsFunc(t.above, func(r row) bool {
		return !strings.HasPrefix(r.cells[0], "#") && (len(r.cells) > 1 || t.separator == ' ')
	})
}
