package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// maxHeld bounds the bytes of instances that stay in memory. Each cell reads or
// draws the others anew.
const maxHeld = 128 << 20

// A dataset is some instances, with what a pass over them has found.
type dataset struct {
	name  string
	table *table
	dataKeys
	// survey has the data and its table of references.
	survey  eval.Evaluation
	digest  string
	methods []*method

	// names and sizes have an entry for each instance.
	names []string
	sizes []int
	// references are the known ones, and the bounds once those are computed.
	known      references
	references *references

	first, largest *problem.Instance
	// smallest has an instance of each problem, to try methods on.
	smallest map[string]*problem.Instance
}

func (s *Study) addDataset(ctx context.Context, t *table) error {
	d := &dataset{name: t.name, table: t, dataKeys: dataKeys{t.name, s.keys.dataDefaults}, smallest: map[string]*problem.Instance{}}
	d.references = &d.known
	if err := t.into(&d.dataKeys); err != nil {
		return err
	}
	if slices.ContainsFunc(s.datasets, func(other *dataset) bool { return other.name == d.name }) {
		return fmt.Errorf("%s: two data sets are named %s", t.place, d.name)
	}
	if err := errors.Join(d.open(), d.readReferences()); err != nil {
		return err
	}
	s.held += d.survey.Data.Hold(maxHeld - s.held)
	d.survey.Each = func(entry eval.Entry) error {
		if entry.ReferenceFault != nil {
			s.Notes = append(s.Notes, "the reference "+entry.ReferenceFault.Error())
		}
		d.add(entry)
		return nil
	}
	if err := d.survey.Survey(ctx); err != nil {
		return t.blame("source", err)
	}
	if unknown := d.survey.Data.Unknown; len(unknown) > 0 {
		s.Notes = append(s.Notes, fmt.Sprintf("%s leaves out %s in no known format, such as %s", d.name, show.Count(len(unknown), "file"), unknown[0]))
	}
	s.datasets, s.inputs = append(s.datasets, d), append(s.inputs, d.Source, d.Reference)
	return t.blame("bound", d.checkBound(ctx))
}

// open finds the instances, and what identifies them.
func (d *dataset) open() error {
	if (d.table.has("first") || d.table.top.has("first")) && d.First < 1 {
		return d.table.invalid("first", "must be positive, not %d", d.First)
	}
	if path := d.table.path("source", d.Source); exists(path) || !problem.IsSet(d.Source) {
		d.Source = path
	} else {
		for key, value := range map[string]*string{"problem": &d.Problem, "rounding": &d.Rounding, "format": &d.Format} {
			if !d.table.has(key) { // At the top, it is meant for files.
				*value = ""
			}
		}
	}
	reading := formats.Options{Problem: d.Problem, Rounding: d.Rounding, Format: d.Format}
	data, err := eval.Open(d.Source, reading)
	if err != nil {
		return d.table.blame("source", err)
	}
	if len(data.Unreadable) > 0 {
		return d.table.blame("source", errors.New(data.Unreadable[0].Reason))
	}
	data.Count = min(data.Count, cmp.Or(d.First, data.Count))
	content := d.Source
	if data.Files != nil {
		content, err = digestFiles(data.Files...)
	}
	d.survey.Data, d.digest = data, digest(content, fmt.Sprint(data.Count), reading.Problem, reading.Rounding, reading.Format)
	return d.table.blame("source", err)
}

func (d *dataset) readReferences() (err error) {
	if d.Reference != "" {
		d.Reference = d.table.path("reference", d.Reference)
		d.survey.References, err = formats.ReadReferences(d.Reference)
	}
	return d.table.blame("reference", err)
}

func (d *dataset) add(entry eval.Entry) {
	in := entry.Instance
	d.names, d.sizes = append(d.names, in.Name), append(d.sizes, in.Size())
	d.known.add(entry)
	if d.first = cmp.Or(d.first, in); d.largest == nil || in.Size() > d.largest.Size() {
		d.largest = in
	}
	if least := d.smallest[in.Problem]; least == nil || in.Size() < least.Size() {
		d.smallest[in.Problem] = in
	}
}

func (d *dataset) problems() []string { return slices.Sorted(maps.Keys(d.smallest)) }

// among reports whether a list is empty, or names the data set or a problem in it.
func (d *dataset) among(on []string) bool {
	return len(on) == 0 || slices.ContainsFunc(on, func(name string) bool { return name == d.name || d.smallest[name] != nil })
}
