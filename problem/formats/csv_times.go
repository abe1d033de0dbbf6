package formats

import (
	"cmp"
	"math"
	"regexp"
	"slices"
	"strings"
	"time"
)

// windowCell matches both ends of a window, as in 8:00-9:30, 5 to 20 and [5, 20].
var windowCell = regexp.MustCompile(`^(?:\[(.+),(.+)\]|(.+?)(?:-|–| to )(.+))$`)

// clockStart matches a cell that starts as 8:00 or 9 am do, but not "9 Am Markt".
var clockStart = regexp.MustCompile(`(?i)^\d\d?(:\d\d\b|\s*[ap]m\s*($|[-–]|to\b))`)

// readWindows reads a column of openings, of closings, or of whole windows.
func readWindows(t *table, r *record, column int, f field) error {
	if isPlainTour(t.Problem) {
		return nil
	}
	fields := []field{f}
	if f == fieldWindows {
		fields = []field{fieldOpen, fieldClose}
	}
	for end, name := range fields {
		values := make([]float64, len(t.rows))
		for i, node := range t.rows {
			var err error
			if text := node.cell(column); f == fieldWindows && text != "" {
				ends := windowCell.FindStringSubmatch(oneLine(text))
				if ends == nil {
					return t.Errorf(node.line, "the window is %.40q; write both ends, as in 5-20", text)
				}
				node.cells = slices.Clone(node.cells)
				node.cells[column] = strings.TrimSpace(ends[1+end] + ends[3+end])
			}
			if values[i], err = t.time(node, column); err != nil {
				return err
			}
		}
		if err := setColumn(t, r, name, values); err != nil {
			return err
		}
	}
	return nil
}

// time reads an end of a window as a distance, since travel time equals
// distance. It is NaN where there is no limit.
func (t *table) time(r row, column int) (float64, error) {
	text := r.cell(column)
	if text == "" || text == "null" {
		return math.NaN(), nil
	}
	value, err := t.number(r, column)
	if err == nil {
		return value * cmp.Or(t.speed, 1), nil
	}
	hours, isClock := clockHours(text)
	switch {
	case !isClock:
		return 0, err
	case t.speed == 0:
		return 0, t.Errorf(r.line, "%q is a clock time, and travel time equals distance; give the distance covered in an hour with --format csv,speed=NUMBER", text)
	}
	return hours * t.speed, nil
}

// clockHours counts the hours from midnight to a time of day.
func clockHours(text string) (float64, bool) {
	if text == "24:00" || text == "24:00:00" {
		return 24, true
	}
	for _, layout := range []string{"15:04", "15:04:05", "3:04PM", "3:04:05PM", "3PM"} {
		if clock, err := time.Parse(layout, strings.ToUpper(strings.Join(strings.Fields(text), ""))); err == nil {
			return clock.Sub(clock.Truncate(24 * time.Hour)).Hours(), true
		}
	}
	return 0, false
}
