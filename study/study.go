package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// Study is a comparison in which no mistake was found.
type Study struct {
	// Notes are what a user should know, though it stops nothing.
	Notes []string

	// name is a preset's, or a file's absolute path.
	name     string
	keys     topKeys
	text     string
	settings []string
	datasets []*dataset
	methods  []*method
	plots    []*plotRequest
	networks map[string]*network // by the checkpoint's name
	// inputs are the files that no output may replace.
	inputs []string
	held   int // bytes of instances
}

// Load reads a preset or a TOML file, and applies settings such as "first=100".
// It reads all the data and weights, and tries each method on each data set.
// The error joins the mistakes that it finds, each with its file and line.
func Load(ctx context.Context, name string, settings ...string) (*Study, error) {
	text, dir, err := readStudy(name)
	if err != nil {
		return nil, err
	}
	top, tables, err := readTables(name, dir, text, settings)
	if err != nil {
		return nil, err
	}
	go digestProgram() //nolint:errcheck // It is ready, with its error, when Run asks.
	s := &Study{text: text, settings: settings, networks: map[string]*network{}, inputs: []string{name}}
	if s.name = name; dir != "" {
		if s.name, err = filepath.Abs(name); err != nil {
			return nil, err
		}
	}
	s.keys = topKeys{Title: strings.TrimSuffix(filepath.Base(name), ".toml"), Paired: "cost", methodDefaults: methodDefaults{Seeds: []int64{0}}}
	mistakes := []error{top.into(&s.keys, "config"), s.checkTop(top)}
	for _, t := range slices.Concat(listed(top, "data", "dataset", s.keys.Data), listed(top, "methods", "method", s.keys.Methods), tables) {
		mistakes = append(mistakes, s.add(ctx, t))
	}
	// A table that was refused would make false mistakes of the names of it.
	complete := errors.Join(mistakes...) == nil
	for _, m := range s.methods {
		mistakes = append(mistakes, s.assign(m, complete))
	}
	if complete {
		mistakes = append(mistakes, s.checkWhole(top))
	}
	if err := cmp.Or(ctx.Err(), joinDistinct(mistakes)); err != nil {
		return nil, err
	}
	s.methods = slices.DeleteFunc(s.methods, func(m *method) bool { return s.idle(m.table, m.on) })
	s.plots = slices.DeleteFunc(s.plots, func(p *plotRequest) bool { return s.idle(p.table, p.On) })
	s.Notes = slices.Compact(s.Notes)
	return s, nil
}

// idle reports, and notes, that a table is only on problems which the data lack.
func (s *Study) idle(t *table, on []string) bool {
	if slices.ContainsFunc(s.datasets, func(d *dataset) bool { return d.among(on) }) {
		return false
	}
	s.Notes = append(s.Notes, fmt.Sprintf("%s: %s is on none of the data sets", t.at("on"), t.name))
	return true
}

// listed makes a table of each name in a top-level list.
func listed(top *table, key, kind string, names []string) (tables []*table) {
	for _, name := range names {
		tables = append(tables, top.child(kind, name, top.at(key)))
	}
	return tables
}

func (s *Study) add(ctx context.Context, t *table) error {
	switch {
	case strings.TrimSpace(t.name) == "":
		return fmt.Errorf("%s: a %s's name is empty", t.place, t.kind)
	case t.kind == "dataset":
		return s.addDataset(ctx, t)
	case t.kind == "method":
		return s.addMethods(t)
	}
	p := &plotRequest{title: t.name, table: t, plotKeys: plotKeys{X: "time", Y: "gap"}}
	s.plots = append(s.plots, p)
	return t.into(&p.plotKeys)
}

func (s *Study) checkTop(top *table) error {
	mistakes := []error{checkNames(top, "columns", s.keys.Columns, slices.Sorted(maps.Keys(extraColumns)))}
	mistakes = append(mistakes, checkNames(top, "paired", []string{s.keys.Paired}, []string{"cost", "gap"}))
	for _, name := range s.keys.Checkpoint {
		_, err := s.network(top, "checkpoint", name)
		mistakes = append(mistakes, err)
	}
	return errors.Join(mistakes...)
}

// checkWhole finds the mistakes that no one table has.
func (s *Study) checkWhole(top *table) error {
	if len(s.datasets) == 0 || len(s.methods) == 0 {
		return fmt.Errorf(`%s: a study needs data and methods, as in data = ["tsp:20"] and methods = ["2opt"]`, top.place)
	}
	var names []string
	for _, m := range s.methods {
		names = append(names, m.name)
	}
	mistakes := []error{checkNames(top, "against", s.keys.Against, names), s.checkReferences()}
	for _, d := range s.datasets {
		if !slices.ContainsFunc(s.methods, func(m *method) bool { return d.among(m.on) }) {
			mistakes = append(mistakes, fmt.Errorf("%s: no method is on %s", d.table.place, d.name))
		}
	}
	if top.has("config") && !slices.ContainsFunc(s.methods, func(m *method) bool { return m.runs != nil }) {
		mistakes = append(mistakes, top.invalid("config", "is for training, and no method has the key train"))
	}
	for _, name := range s.keys.Checkpoint {
		if n, _ := s.network(top, "checkpoint", name); !slices.ContainsFunc(s.methods, func(m *method) bool { return m.network == n }) {
			s.Notes = append(s.Notes, top.at("checkpoint")+": no method uses "+name)
		}
	}
	for _, column := range s.keys.Columns {
		s.noteUnmeasured(top, "columns", column)
	}
	for _, p := range s.plots {
		s.noteUnmeasured(p.table, "x", p.X)
		s.noteUnmeasured(p.table, "y", p.Y)
		mistakes = append(mistakes, s.checkPlot(p))
	}
	return errors.Join(mistakes...)
}

// assign gives a method to its data sets, after trying it on each.
func (s *Study) assign(m *method, complete bool) error {
	var mistakes []error
	if complete {
		mistakes = append(mistakes, s.checkOn(m.table, m.on))
	}
	for _, d := range s.datasets {
		if !d.among(m.on) {
			continue
		}
		if err := m.vet(d); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %s cannot run on %s (the key on chooses a method's data): %w", m.table.place, m.table.name, d.name, err))
		} else if d.largest != d.smallest[d.largest.Problem] {
			if err := m.try(d, d.largest); err != nil {
				s.Notes = append(s.Notes, fmt.Sprintf("%s: %s will fail on some of %s: %v", m.table.place, m.table.name, d.name, err))
			}
		}
		d.methods = append(d.methods, m)
	}
	return errors.Join(mistakes...)
}

// checkOn refuses a name that is neither a data set's nor a problem's.
func (s *Study) checkOn(t *table, on []string) error {
	known := problem.Problems.Names()
	for _, d := range s.datasets {
		known = append(known, d.name)
	}
	slices.Sort(known)
	return checkNames(t, "on", on, slices.Compact(known))
}

func checkNames(t *table, key string, names, known []string) error {
	for _, name := range names {
		if !slices.Contains(known, name) {
			return t.invalid(key, "cannot be %q%s", name, configs.Suggest(name, known))
		}
	}
	return nil
}

// joinDistinct reports once what a grid, or a top-level key, has repeated.
func joinDistinct(mistakes []error) error {
	var distinct []error
	seen := map[string]bool{}
	for len(mistakes) > 0 {
		err, rest := mistakes[0], mistakes[1:]
		if joined, ok := err.(interface{ Unwrap() []error }); ok {
			rest = slices.Concat(joined.Unwrap(), rest)
		} else if err != nil && !seen[err.Error()] {
			distinct, seen[err.Error()] = append(distinct, err), true
		}
		mistakes = rest
	}
	return errors.Join(distinct...)
}
