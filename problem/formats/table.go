package formats

import (
	"encoding/csv"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"
)

// A table is delimited text as spreadsheets save it.
type table struct {
	*File
	separator rune
	margin    int   // empty columns at the left, which rows leave out
	above     []row // titles and settings
	header    row
	rows      []row
	// decimal is the decimal mark, where the user gave it.
	decimal byte
	// speed is the distance covered in an hour, where the user gave it.
	speed float64
	marks *marks
}

// A row has trimmed cells, of which the last is not empty.
type row struct {
	line  int
	cells []string
}

func (r row) cell(column int) string {
	if column < 0 || column >= len(r.cells) {
		return ""
	}
	return r.cells[column]
}

// indent is the number of empty cells at the row's start.
func (r row) indent() int {
	return slices.IndexFunc(r.cells, func(cell string) bool { return cell != "" })
}

const (
	headerRows   = 50      // how far down a header may be
	maxLineBytes = 1 << 20 // more than a row of any matrix that fits a file
)

// findTable finds the separator with which some row near the top passes
// isHeader. It returns nil if there is none. Rows are left for load.
func findTable(f *File, isHeader func(cells []string) bool) *table {
	start := top(f.Text(), 2*headerRows)
	for _, separator := range ";\t,| " {
		if !strings.ContainsRune(start, separator) {
			continue
		}
		t := &table{File: f, separator: separator}
		_ = t.scan(true, func(r row) bool {
			if isHeader(r.cells) {
				t.header = r
				return false
			}
			t.above = append(t.above, r)
			return len(t.above) < headerRows
		})
		if t.header.cells != nil {
			return t
		}
	}
	return nil
}

// top is the first lines of a text, or nothing if one is too long for a table.
func top(text string, lines int) string {
	end := 0
	for l := range strings.Lines(text) {
		if len(l) > maxLineBytes {
			return ""
		}
		if end, lines = end+len(l), lines-1; lines == 0 {
			break
		}
	}
	return text[:end]
}

// peek reads a few rows, from the given line on.
func (t *table) peek(from, count int) {
	_ = t.scan(true, func(r row) bool {
		if r.line >= from {
			t.rows = append(t.rows, r)
		}
		return len(t.rows) < count
	})
}

// dropMargin leaves out the columns at the left that are empty in the peeked
// rows, from those and from all that are read later.
func (t *table) dropMargin() {
	t.margin = slices.MinFunc(t.rows, func(a, b row) int { return a.indent() - b.indent() }).indent()
	for _, rows := range [][]row{t.above, t.rows} {
		for i, r := range rows {
			rows[i] = t.withoutMargin(r)
		}
	}
}

func (t *table) withoutMargin(r row) row { return row{r.line, r.cells[min(t.margin, r.indent()):]} }

// load reads the rows below the header. Quotes are strict unless one stands
// inside a cell, since an unclosed one would swallow the rows after it.
func (t *table) load() error {
	keep := func(r row) bool {
		if r.line > t.header.line {
			t.rows = append(t.rows, r)
		}
		return true
	}
	err := t.scan(false, keep)
	if errors.Is(err, csv.ErrBareQuote) {
		t.rows = nil
		err = t.scan(true, keep)
	}
	if fault, ok := errors.AsType[*csv.ParseError](err); ok {
		return t.Errorf(fault.StartLine, "%w", fault.Err)
	}
	return err
}

var errNoRows = errors.New("there are no rows below the header")

// loadColumns is load for a table in which the header names every column.
func (t *table) loadColumns() error {
	if err := t.load(); err != nil {
		return err
	}
	for _, r := range t.rows {
		if len(r.cells) > len(t.header.cells) {
			return t.Errorf(r.line, "the row has %d cells, and the header %d", len(r.cells), len(t.header.cells))
		}
	}
	if len(t.rows) == 0 {
		return t.Errorf(t.header.line, "%w", errNoRows)
	}
	return nil
}

// scan visits the rows that are neither blank nor, below the header, comments.
func (t *table) scan(lazyQuotes bool, visit func(row) bool) error {
	reader := csv.NewReader(strings.NewReader(t.Text()))
	reader.Comma, reader.FieldsPerRecord, reader.LazyQuotes = t.separator, -1, lazyQuotes
	reader.TrimLeadingSpace = t.separator != '\t'
	for {
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			return nil
		} else if err != nil {
			return err
		}
		for i := range cells {
			cells[i] = strings.TrimSpace(cells[i])
		}
		for len(cells) > 0 && cells[len(cells)-1] == "" {
			cells = cells[:len(cells)-1]
		}
		number, _ := reader.FieldPos(0)
		comment := t.header.cells != nil && len(cells) > 0 && strings.HasPrefix(cells[0], "#") && (len(cells) == 1 || cells[0] == "#")
		if len(cells) > 0 && !comment && !visit(t.withoutMargin(row{number, cells})) {
			return nil
		}
	}
}

// column finds the first of some names in the header, or returns -1.
func (t *table) column(names ...string) int { return findColumn(t.header.cells, names...) }

// findColumn finds the first of some plain names among cells, or returns -1.
func findColumn(cells []string, names ...string) int {
	column, rank := -1, len(names)
	for i, cell := range cells[:min(len(cells), maxColumns)] {
		if r := slices.Index(names[:rank], plainName(cell)); r >= 0 {
			column, rank = i, r
		}
	}
	return column
}

// plainName keeps a heading's letters and digits, in lower case and without a
// unit in brackets: "Max. length (km)" becomes "maxlength".
func plainName(heading string) string {
	if unit := strings.IndexAny(heading, "(["); unit > 0 {
		heading = heading[:unit]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, heading)
}

// label is a cell that names a node.
func (t *table) label(r row, column int) (string, error) {
	label := unguard(r.cell(column))
	switch {
	case label == "":
		return "", t.Errorf(r.line, "the node has no name")
	case strings.ContainsRune(label, unicode.ReplacementChar):
		return "", t.Errorf(r.line, "the name %.40q is not UTF-8; save the file as CSV UTF-8", label)
	}
	return label, nil
}

// GuardCell keeps a spreadsheet from running a CSV cell as a formula. The readers undo it.
func GuardCell(text string) string {
	if _, isNumber := parseNumber(text); !isNumber && startsFormula(text) {
		return "'" + text
	}
	return text
}

func unguard(text string) string {
	if startsFormula(text) {
		return strings.TrimPrefix(text, "'")
	}
	return text
}

func startsFormula(text string) bool {
	return strings.IndexAny(strings.TrimLeft(text, "'"), "=+-@\t\r") == 0
}
