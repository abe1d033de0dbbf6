package formats

import (
	"math"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wend/wend/problem"
)

// References are the best known costs of some instances.
type References struct {
	inOrder []float64
	// byName has each cost under the stem of its name, and then under the whole
	// name. Both are in lower case, with slashes.
	byName map[string]map[string]float64
}

var (
	referenceNames = []string{"file", "filename", "path", "instance", "name"}
	referenceCosts = []string{"value", "cost", "bestknown", "bks", "best", "optimum", "optimal", "opt", "objective", "length", "prize", "score", "ub"}
)

// ReadReferences reads a table with a column of names and one of costs, or
// lines of a name and a cost, or one cost a line in the order of a set.
func ReadReferences(path string) (*References, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	return readReferences(f)
}

func readReferences(f *File) (_ *References, err error) {
	r := &References{byName: map[string]map[string]float64{}}
	if t := findTable(f, isReferenceHeader); t != nil {
		err = r.readTable(t)
	} else {
		err = r.readLines(f)
	}
	if err == nil && len(r.inOrder)+len(r.byName) == 0 {
		err = f.Errorf(0, "the file holds no costs")
	}
	if err != nil {
		return nil, err
	}
	return r, nil
}

func isReferenceHeader(cells []string) bool {
	return findColumn(cells, referenceNames...) >= 0 && findColumn(cells, referenceCosts...) >= 0
}

func (r *References) readTable(t *table) error {
	if err := t.loadColumns(); err != nil {
		return err
	}
	name, column := t.column(referenceNames...), t.column(referenceCosts...)
	for _, row := range t.rows {
		if row.cell(column) == "" {
			continue
		}
		cost, err := t.number(row, column)
		if err != nil {
			return err
		}
		if err := r.add(t.File, line{row.line, row.cell(name)}, cost); err != nil {
			return err
		}
	}
	return nil
}

func (r *References) readLines(f *File) error {
	t := &table{File: f, separator: ';'} // One column, so that a comma can be a decimal mark.
	var names []line
	for l := range f.content() {
		name, cost := "", strings.TrimSpace(l.text)
		if len(t.rows) == 0 && slices.Contains(referenceCosts, plainName(cost)) {
			continue
		}
		if !isNumeric(cost) || strings.Contains(cost, " ") {
			fields := strings.FieldsFunc(cost, func(r rune) bool { return strings.ContainsRune(" \t,;:", r) })
			if len(fields) < 2 || len(fields) > 2 && !strings.HasPrefix(fields[2], "(") { // TSPLIB's list has remarks in brackets.
				return f.Errorf(l.number, "%.40q is neither a cost, nor a name and a cost", cost)
			}
			name, cost = fields[0], fields[1]
		}
		t.rows, names = append(t.rows, row{l.number, []string{cost}}), append(names, line{l.number, name})
	}
	for i, row := range t.rows {
		cost, err := t.number(row, 0)
		if err != nil {
			return err
		}
		if err := r.add(f, names[i], cost); err != nil {
			return err
		}
	}
	return nil
}

func (r *References) add(f *File, name line, cost float64) error {
	if math.IsInf(cost, 0) {
		return f.Errorf(name.number, "the cost is infinite")
	}
	if name.text == "" {
		r.inOrder = append(r.inOrder, cost)
	} else {
		whole := path.Clean(strings.ToLower(strings.ReplaceAll(name.text, `\`, "/")))
		key := stem(whole)
		if old, twice := r.byName[key][whole]; twice && old != cost {
			return f.Errorf(name.number, "%.40q has two different costs", name.text)
		}
		r.byName[key] = with(r.byName[key], whole, cost)
	}
	if len(r.inOrder) > 0 && len(r.byName) > 0 {
		return f.Errorf(name.number, "some costs have a name, and some have none")
	}
	return nil
}

// Cost finds the reference of the instance that has the given index in its set
// and came from the given file, if any. A prize comes back negative.
func (r *References) Cost(index int, instancePath string, in *problem.Instance) (cost float64, found bool) {
	if 0 <= index && index < len(r.inOrder) {
		cost, found = r.inOrder[index], true
	} else if cost, found = r.ofFile(instancePath); !found || in.Name != stem(instancePath) && len(r.byName[strings.ToLower(in.Name)]) > 0 {
		cost, found = r.ofFile(in.Name)
	}
	if in.Problem == "op" {
		cost = -math.Abs(cost)
	}
	return cost, found
}

// ofFile takes the entry that has most of the path's end in common with it.
// Equally good entries that disagree give none.
func (r *References) ofFile(file string) (cost float64, found bool) {
	if full, err := filepath.Abs(file); err == nil {
		file = full
	}
	file = strings.ToLower(filepath.ToSlash(file))
	best := -1
	for name, given := range r.byName[stem(file)] {
		if base := path.Base(name); base != path.Base(file) && base != stem(file) && path.Base(file) != stem(file) {
			continue // att48.tsp says nothing of att48.vrp.
		}
		switch shared := sharedEnd(file, "/"+name); {
		case shared > best:
			best, cost, found = shared, given, true
		case shared == best && given != cost:
			found = false
		}
	}
	return cost, found
}

// sharedEnd counts the last elements that two paths have in common.
func sharedEnd(a, b string) (count int) {
	for ; a != "/" && a != "." && path.Base(a) == path.Base(b); count++ {
		a, b = path.Dir(a), path.Dir(b)
	}
	return count
}
