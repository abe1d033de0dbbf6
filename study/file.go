package study

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
)

const (
	// tableDepth opens method.NAME.grid.rl.estimator.
	tableDepth = 4
	setPlace   = "--set "
)

// tableKinds are the tables that a study has any number of, each with a name.
var tableKinds = []string{"dataset", "method", "plot"}

// A table is the keys of a [KIND.NAME], or those of the top level.
type table struct {
	kind, name, place string
	// entries have paths that start below the table.
	entries []configs.Entry
	top     *table // nil at the top level
	// dir is the study file's folder.
	dir string
}

// readTables sorts a study's keys into tables, after applying the settings.
func readTables(name, dir, text string, settings []string) (top *table, tables []*table, err error) {
	entries, err := configs.Entries(name, text, tableDepth)
	for i := 0; i < len(settings) && err == nil; i++ {
		entries, err = override(entries, settings[i])
	}
	if err != nil {
		return nil, nil, err
	}
	top = &table{place: name, dir: dir}
	for _, e := range entries {
		if !slices.Contains(tableKinds, e.Path[0]) {
			top.entries = append(top.entries, e)
			continue
		}
		if _, empty := e.Value.(map[string]any); len(e.Path) < 2 || len(e.Path) == 2 && !empty {
			return nil, nil, fmt.Errorf("%s: %s needs a name and keys, as in [%[2]s.NAME]; short lists are data and methods", e.Place, e.Path[0])
		}
		i := slices.IndexFunc(tables, func(t *table) bool { return t.kind == e.Path[0] && t.name == e.Path[1] })
		if i < 0 {
			i, tables = len(tables), append(tables, top.child(e.Path[0], e.Path[1], e.Place))
		}
		if e.Path = e.Path[2:]; len(e.Path) > 0 {
			tables[i].entries = append(tables[i].entries, e)
		}
	}
	return top, tables, nil
}

// override applies a setting such as method.beam.grid.k=[1,10].
func override(entries []configs.Entry, setting string) ([]configs.Entry, error) {
	key, value, hasValue := strings.Cut(setting, "=")
	parsed, _ := configs.Entries("", key+"=0", tableDepth)
	if !hasValue || len(parsed) != 1 {
		return nil, fmt.Errorf("%s%s is not of the form key=value", setPlace, setting)
	}
	e := configs.Entry{Path: parsed[0].Path, Value: configs.Text(strings.TrimSpace(value)), Place: setPlace + setting}
	if i := slices.IndexFunc(entries, func(old configs.Entry) bool { return slices.Equal(old.Path, e.Path) }); i >= 0 {
		entries[i] = e
		return entries, nil
	}
	return append(entries, e), nil
}

func (t *table) child(kind, name, place string) *table {
	return &table{kind: kind, name: name, place: place, top: t, dir: t.dir}
}

// into sets a struct's fields, and reports each key that it refuses. It passes
// over the named tables, which are for [table.under].
func (t *table) into(part any, open ...string) error {
	known := configs.KeysOf(part)
	var mistakes []error
	for _, e := range t.entries {
		key, value := strings.Join(e.Path, "."), e.Value
		if len(e.Path) > 1 && slices.Contains(open, e.Path[0]) {
			continue
		}
		if _, ok := known[key]; !ok {
			mistakes = append(mistakes, t.blame(e.Path[0], t.unknown(e.Path, known, open)))
			continue
		}
		if reflect.TypeOf(known[key]).Kind() == reflect.Slice {
			value = listOf(value)
		}
		if err := (configs.Keys{key: value}).Into(part); err != nil {
			mistakes = append(mistakes, fmt.Errorf("%s: %w", e.Place, err))
		}
	}
	return errors.Join(mistakes...)
}

func (t *table) unknown(path []string, known configs.Keys, open []string) error {
	if _, atTop := configs.KeysOf(&topKeys{})[path[0]]; atTop && len(path) == 1 {
		return configs.Invalid(path[0], "belongs at the top of the file, before any table")
	}
	if len(path) > 1 && t.top == nil {
		return &configs.NameError{Kind: "table", Name: path[0], Known: slices.Concat(tableKinds, open)}
	}
	names := slices.Sorted(maps.Keys(known))
	for _, name := range open {
		names = append(names, name+".KEY")
	}
	return &configs.KeyError{Key: strings.Join(path, "."), Known: names}
}

// listOf lets one value stand for a list of it.
func listOf(value any) []any {
	if text, ok := value.(configs.Text); ok {
		value = string(text)
		if parsed, _ := configs.Entries("", "value="+string(text), 0); len(parsed) == 1 {
			value = parsed[0].Value
		}
	}
	if list, ok := value.([]any); ok {
		return list
	}
	return []any{value}
}

// under lists the entries of an inner table, with paths that start below it.
func (t *table) under(name string) (entries []configs.Entry) {
	for _, e := range t.entries {
		if len(e.Path) > 1 && e.Path[0] == name {
			e.Path = e.Path[1:]
			entries = append(entries, e)
		}
	}
	return entries
}

// find returns the index of a key that the table itself sets, or -1.
func (t *table) find(key string) int {
	return slices.IndexFunc(t.entries, func(e configs.Entry) bool { return e.Path[0] == key })
}

func (t *table) has(key string) bool { return t.find(key) >= 0 }

// at is the place where a key was set, or else that of the table.
func (t *table) at(key string) string {
	if i := t.find(key); i >= 0 {
		return t.entries[i].Place
	}
	if t.top != nil && t.top.has(key) {
		return t.top.at(key)
	}
	return t.place
}

// blame places an error at a key.
func (t *table) blame(key string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("%s: %w", t.at(key), err)
}

func (t *table) invalid(key, reason string, args ...any) error {
	return t.blame(key, configs.Invalid(key, reason, args...))
}

// path takes a key's path from the study file's folder, unless --set gave it.
func (t *table) path(key, path string) string {
	if filepath.IsAbs(path) || strings.HasPrefix(t.at(key), setPlace) {
		return path
	}
	return filepath.Join(t.dir, path)
}

// pathOrName is path for a key that also takes the name of something built in.
func (t *table) pathOrName(key, value string) string {
	if path := t.path(key, value); strings.ContainsAny(value, `/\`) || exists(path) {
		return path
	}
	return value
}
