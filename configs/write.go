package configs

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/BurntSushi/toml"
)

// Settings lists every key that the config's kind of run uses, by its dotted name.
func (r *Run) Settings() []Setting {
	var settings []Setting
	for _, t := range r.tables() {
		for _, s := range Settings(t.fixed) {
			settings = append(settings, Setting{joinTable(t.name, s.Key), s.Value})
		}
		if t.keys == nil {
			continue
		}
		for _, key := range slices.Sorted(maps.Keys(*t.keys)) {
			settings = append(settings, Setting{joinTable(t.name, key), literal((*t.keys)[key])})
		}
	}
	return slices.DeleteFunc(settings, func(s Setting) bool { return !r.uses(s.Key) })
}

// Difference is a key with its values in two configs.
type Difference struct{ Key, Here, There string }

// unset stands for the value of a part's key that a config lacks.
const unset = "unset"

// Differences lists the keys with unequal values. A key that only one config has
// counts where both name the same part, so [Resolve] both first.
func (r *Run) Differences(other *Run) []Difference {
	var keys []string
	values := map[string][2]string{}
	for side, run := range []*Run{r, other} {
		for _, s := range run.Settings() {
			pair, seen := values[s.Key]
			if !seen {
				keys, pair = append(keys, s.Key), [2]string{unset, unset}
			}
			pair[side] = s.Value
			values[s.Key] = pair
		}
	}
	var differences []Difference
	for _, key := range keys {
		name, _ := cutTable(key)
		ours, _ := r.table(name)
		theirs, _ := other.table(name)
		if pair := values[key]; pair[0] != pair[1] && (ours.part == theirs.part || !slices.Contains(pair[:], unset)) {
			differences = append(differences, Difference{key, pair[0], pair[1]})
		}
	}
	return differences
}

// TOML writes every key, so that [Parse] gives the same config whatever the
// defaults and presets become. Call [Resolve] first to type the parts' keys.
func (r *Run) TOML() string {
	var text strings.Builder
	open := ""
	for _, s := range r.Settings() {
		name, key := cutTable(s.Key)
		if name != open {
			fmt.Fprintf(&text, "\n[%s]\n", name)
			open = name
		}
		fmt.Fprintf(&text, "%s = %s\n", toml.Key{key}, s.Value)
	}
	return text.String()
}
