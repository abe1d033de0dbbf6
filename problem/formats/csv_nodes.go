package formats

import (
	"math"
	"slices"
	"strings"
)

// readNodes reads a table with a row for each node into r.
func readNodes(t *table, r *record, depot string) (err error) {
	if len(t.header.cells) > maxColumns {
		return t.Errorf(t.header.line, "there are more than %d columns", maxColumns)
	}
	if last := t.rows[len(t.rows)-1]; findColumn(last.cells[:min(len(last.cells), 2)], "total", "totals", "sum", "grandtotal") >= 0 {
		return t.Errorf(last.line, "the last row looks like a total, not a node; remove it or rename it")
	}
	named, err := readSettings(t, r)
	if err != nil {
		return err
	}
	if r.Labels, err = readLabels(t); err != nil {
		return err
	}
	if depot == "" {
		depot = named
	}
	if r.depot, err = findDepot(t, r.Labels, depot); err != nil {
		return err
	}
	for column, heading := range t.header.cells {
		if err := readColumn(t, r, column, heading); err != nil {
			return err
		}
	}
	return nil
}

func isLimit(f field) bool { return f == fieldCapacity || f == fieldMaxLength || f == fieldMinPrize }

// readSettings reads rows above the header such as "capacity: 30", and returns
// the depot's name if one gives it.
func readSettings(t *table, r *record) (depot string, err error) {
	for _, setting := range t.above {
		if setting.cells = setting.cells[setting.indent():]; len(setting.cells) == 1 {
			key, value, _ := strings.Cut(strings.Replace(setting.cells[0], "=", ":", 1), ":")
			setting.cells = []string{key, strings.TrimSpace(value)}
		}
		key := setting.cells[0]
		switch f := fieldOf(key); {
		case f == fieldDepot:
			depot = unguard(setting.cells[1])
		case isLimit(f) || isConstraint(key) && setting.cells[len(setting.cells)-1] != "": // With no value it is a title.
			value, err := t.number(setting, 1)
			if err != nil {
				return "", t.Errorf(setting.line, "%.40s is %.40q, not a plain number", key, setting.cells[1])
			}
			if !isLimit(f) {
				r.Constants = with(r.Constants, plainName(key), value)
			} else if err := r.set(key, scalar(value)); err != nil {
				return "", t.Errorf(setting.line, "%w", err)
			}
		}
	}
	return depot, nil
}

func with[T any](m map[string]T, key string, value T) map[string]T {
	if m == nil {
		m = map[string]T{}
	}
	m[key] = value
	return m
}

// readColumn reads a field, or keeps a column of other numbers for users' problems.
func readColumn(t *table, r *record, column int, heading string) error {
	f := fieldOf(heading)
	if f == fieldDepot || plainName(heading) == "" || slices.Contains(labelHeadings, plainName(heading)) {
		return nil
	}
	if f == fieldOpen || f == fieldClose || f == fieldWindows {
		return readWindows(t, r, column, f)
	}
	if hint := t.hint(column); f == "" && hint != "" {
		r.doubtful = append(r.doubtful, doubt{heading, hint})
	}
	if f == fieldPoints || f == fieldEdges || f == fieldFixed || f == fieldMatrix {
		f = "" // A column so named means something else.
	}
	coordinate := slices.Contains([]field{fieldX, fieldY, fieldZ, fieldLatitude, fieldLongitude}, f)
	constraint := isConstraint(heading)
	var values []float64
	for i, row := range t.rows {
		value, err := math.NaN(), error(nil)
		switch optional := i == r.depot && !coordinate; {
		case row.cell(column) == "" && isLimit(f):
			continue
		case row.cell(column) == "" && constraint:
			value = 0
		case row.cell(column) != "" || !optional:
			value, err = t.number(row, column)
		}
		switch {
		case err != nil && f == "" && !constraint:
			return nil // It is a column of text.
		case err != nil:
			return err
		case !isLimit(f) || values == nil:
			values = append(values, value)
		case value != values[0] && value*values[0] != 0:
			return t.Errorf(row.line, "%s is %v here and %v above, and wend models only one", f, value, values[0])
		default:
			values[0] = max(values[0], value)
		}
	}
	if f == "" {
		r.Columns = with(r.Columns, strings.ToLower(heading), values)
		return nil
	}
	return setColumn(t, r, f, values)
}

func setColumn(t *table, r *record, f field, values []float64) error {
	if values == nil {
		return nil
	}
	if err := r.set(string(f), vector(values)); err != nil {
		return t.Errorf(t.header.line, "%w", err)
	}
	return nil
}

// hint is the field that a column with some number may mean, by its heading or
// because that number is a time of day.
func (t *table) hint(column int) field {
	first := slices.IndexFunc(t.rows, func(r row) bool { return strings.IndexAny(r.cell(column), "0123456789") == 0 })
	if first < 0 {
		return ""
	}
	hint := hintOf(t.header.cell(column))
	if hint == "" && clockStart.MatchString(t.rows[first].cell(column)) {
		return fieldClose
	}
	return hint
}
