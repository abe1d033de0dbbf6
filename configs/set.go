package configs

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// origin is where a key was set.
type origin struct {
	// place is a file and line, or a setting.
	place string
	// part is the part that the key was written for, if it is a part's key.
	part string
}

// entry is one key of a layer, by its dotted name.
type entry struct {
	key   string
	value any
	place string
}

// Set applies settings such as "train.batch=64" as one layer, and checks the
// result. A budget in steps replaces one in time, and the other way round.
func (r *Run) Set(settings ...string) error {
	layer := make([]entry, len(settings))
	for i, setting := range settings {
		key, value, err := cutSetting(setting)
		if err != nil {
			return err
		}
		layer[i] = entry{key, value, "--set " + setting}
	}
	if err := r.apply(layer); err != nil {
		return err
	}
	return r.Check()
}

// Inherit replaces the [model] table with that of given weights. It refuses to
// override a key that a file or a setting gave another value; presets give way.
// Call [Resolve] for the table first, which also refuses its unknown keys.
func (r *Run) Inherit(model Model) error {
	inherited := *r
	inherited.Model = model
	for _, d := range r.Differences(&inherited) {
		if from, ok := r.origins[d.Key]; ok && !strings.HasPrefix(from.place, presetPlace) {
			return fmt.Errorf("%s: %s is %s, but %s in the weights to start from", from.place, d.Key, d.Here, d.There)
		}
	}
	r.Model = model
	return nil
}

func (r *Run) apply(layer []entry) error {
	if r.origins == nil {
		r.origins = map[string]origin{}
	}
	if slices.ContainsFunc(layer, func(e entry) bool { return e.key == "train.steps" || e.key == "train.time" }) {
		r.Train.Steps, r.Train.Time = 0, 0
	}
	for _, e := range layer {
		r.origins[e.key] = origin{place: e.place}
		if err := r.set(e.key, e.value); err != nil {
			return fmt.Errorf("%s: %w", e.place, err)
		}
	}
	for _, e := range layer {
		name, _ := cutTable(e.key)
		t, _ := r.table(name)
		r.origins[e.key] = origin{e.place, t.part}
	}
	return nil
}

func (r *Run) set(dotted string, value any) error {
	name, key := cutTable(dotted)
	t, _ := r.table(name)
	if field, ok := maps.Collect(fields(t.fixed))[key]; ok {
		return assign(dotted, field, value)
	}
	if t.keys == nil {
		return r.unknown(dotted, nil)
	}
	*t.keys = with(*t.keys, key, value)
	return nil
}

// with copies the keys, since copies of a config share their maps.
func with(keys Keys, key string, value any) Keys {
	changed := Keys{}
	maps.Copy(changed, keys)
	changed[key] = value
	return changed
}

func (r *Run) table(name string) (table, bool) {
	for _, t := range r.tables() {
		if t.name == name {
			return t, true
		}
	}
	return table{}, false
}

// unknown is the error for a key that neither the config nor a part has. It
// suggests a near key of any table, or else lists those of the key's own.
func (r *Run) unknown(dotted string, partKeys []string) error {
	name, _ := cutTable(dotted)
	var known, own []string
	for _, key := range partKeys {
		known = append(known, joinTable(name, key))
	}
	for _, setting := range r.Settings() {
		if setting.Key != dotted {
			known = append(known, setting.Key)
		}
	}
	if _, near := nearest(dotted, known); near {
		return &KeyError{Key: dotted, Known: known}
	}
	t, ok := r.table(name)
	if !ok || name == "" {
		return &KeyError{Key: dotted, Known: []string{"seed", "problem.*", "model.*", "rl.*", "heatmap.*", "train.*"}}
	}
	for key := range fields(t.fixed) {
		own = append(own, key)
	}
	return &KeyError{Key: dotted, Known: append(own, partKeys...)}
}

// Locate rewrites an error about a key of the named table, or about the name
// of that table's part, to say where the key was set.
func (r *Run) Locate(tableName string, err error) error {
	t, _ := r.table(tableName)
	dotted := joinTable(tableName, t.selector)
	if refused, ok := errors.AsType[*KeyError](err); ok {
		dotted = joinTable(tableName, refused.Key)
		if refused.Reason == "" {
			err = r.unknown(dotted, refused.Known)
		} else {
			err = &KeyError{Key: dotted, Reason: refused.Reason}
		}
	}
	if from, ok := r.origins[dotted]; ok && err != nil {
		return fmt.Errorf("%s: %w", from.place, err)
	}
	return err
}

// Resolve builds the part that the table "problem", "model" or "rl" names, and
// completes the table's Keys with the part's defaults.
//
// Keys that an earlier layer wrote for another part carry over where this one
// takes them, so one setting can change a preset's estimator or problem.
func Resolve[T any](r *Run, tableName string, registry *Registry[T]) (T, error) {
	t, _ := r.table(tableName)
	keys := maps.Clone(*t.keys)
	for {
		part, err := registry.New(t.part, keys)
		if err == nil {
			*t.keys = KeysOf(part)
			return part, nil
		}
		refused, ok := errors.AsType[*KeyError](err)
		if !ok {
			return part, r.Locate(tableName, err)
		}
		_, given := keys[refused.Key]
		from, known := r.origins[joinTable(tableName, refused.Key)]
		if !given || !known || from.part == t.part {
			return part, r.Locate(tableName, err)
		}
		delete(keys, refused.Key)
	}
}
