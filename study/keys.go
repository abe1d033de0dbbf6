package study

import (
	"slices"

	"github.com/wend/wend/configs"
)

// topKeys are the keys outside any table.
type topKeys struct {
	Title string `toml:"title"`
	// Data and Methods each stand for a table with only a source or a spec.
	Data    []string `toml:"data"`
	Methods []string `toml:"methods"`
	// Against names the method of the paired tests: in each data set, the
	// first of these that it has.
	Against []string `toml:"against"`
	Paired  string   `toml:"paired"`
	Columns []string `toml:"columns"`
	dataDefaults
	methodDefaults
}

// dataDefaults are the keys that a [dataset.NAME] takes from the top level.
type dataDefaults struct {
	First     int    `toml:"first"`
	Reference string `toml:"reference"`
	Bound     bool   `toml:"bound"`
	Problem   string `toml:"problem"`
	Rounding  string `toml:"rounding"`
	Format    string `toml:"format"`
}

type dataKeys struct {
	Source string `toml:"source"`
	dataDefaults
}

// methodDefaults are the keys that a [method.NAME] takes from the top level.
type methodDefaults struct {
	Seeds      []int64  `toml:"seeds"`
	Time       []string `toml:"time"`
	Checkpoint []string `toml:"checkpoint"`
	Keep       int      `toml:"keep"`
}

// methodKeys leaves out grid.* and config.*, whose keys belong to others.
type methodKeys struct {
	Spec string   `toml:"spec"`
	On   []string `toml:"on"`

	Train string `toml:"train"`
	From  string `toml:"from"`

	Command    []string `toml:"command"`
	Parameters string   `toml:"parameters"`
	Writes     string   `toml:"writes"`
	Timeout    string   `toml:"timeout"`

	Estimate string `toml:"estimate"`
	Samples  []int  `toml:"samples"`
	methodDefaults
}

type plotKeys struct {
	X  string   `toml:"x"`
	Y  string   `toml:"y"`
	On []string `toml:"on"`
}

// keyNeeds says which keys have a meaning only beside another.
var keyNeeds = [][2]string{
	{"from", "train"}, {"config", "train"}, {"samples", "estimate"}, {"estimate", "samples"},
	{"parameters", "command"}, {"writes", "command"}, {"timeout", "command"},
}

// keyExcludes says which keys cannot be in one table.
var keyExcludes = [][2]string{
	{"train", "checkpoint"}, {"estimate", "spec"}, {"estimate", "time"}, {"estimate", "keep"},
	{"command", "spec"}, {"command", "train"}, {"command", "checkpoint"}, {"command", "estimate"}, {"command", "grid"}, {"command", "keep"},
}

func (k *methodKeys) check(t *table) error {
	for _, pair := range keyNeeds {
		if t.has(pair[0]) && !t.has(pair[1]) {
			return t.invalid(pair[0], "needs the key %s beside it", pair[1])
		}
	}
	for _, pair := range keyExcludes {
		if t.has(pair[0]) && t.has(pair[1]) {
			return t.invalid(pair[1], "cannot be in one table with %s", pair[0])
		}
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(k.Seeds)))
	switch {
	case len(sorted) == 0 || len(sorted) < len(k.Seeds) || sorted[0] < 0:
		return t.invalid("seeds", "must be different numbers from 0 up, not %v", k.Seeds)
	case k.Keep < 0:
		return t.invalid("keep", "must be positive, not %d", k.Keep)
	case t.has("estimate"):
		return k.checkEstimate(t)
	}
	return nil
}

// kind is that of the network which a table's methods take, or empty.
func (k *methodKeys) kind(t *table) (kind string, err error) {
	switch {
	case t.has("estimate"):
		return configs.PolicyRun, nil
	case t.has("command"):
		return "", nil
	}
	if kind, err = networkKind(k.Spec); err != nil {
		return "", t.blame("spec", err)
	}
	for _, key := range []string{"checkpoint", "train"} {
		if t.has(key) && kind == "" {
			return "", t.invalid(key, "has no use, since %s needs no network", k.Spec)
		}
	}
	return kind, nil
}
