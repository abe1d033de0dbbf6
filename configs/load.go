package configs

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"
)

const maxBases = 16

// Load reads a preset or a TOML file over the defaults, and then applies
// settings as [Run.Set] does. A name that ends in .toml is always a file.
func Load(name string, settings ...string) (*Run, error) {
	r := Default()
	if err := r.load(name, "", 0); err != nil {
		return nil, err
	}
	if err := r.Set(settings...); err != nil {
		return nil, err
	}
	return r, nil
}

// Parse reads TOML text over the defaults. Errors call the text by name.
func Parse(name, text string) (*Run, error) {
	r := Default()
	if err := r.parse(name, text, 0); err != nil {
		return nil, err
	}
	if err := r.Check(); err != nil {
		return nil, err
	}
	return r, nil
}

// load applies a preset, or a file whose path is relative to dir.
func (r *Run) load(name, dir string, depth int) error {
	if text, variant, ok := findPreset(name); ok {
		if err := r.parse(presetPlace+name, text, depth); err != nil {
			return err
		}
		return r.apply(variant)
	}
	path := name
	if !filepath.IsAbs(path) {
		path = filepath.Join(dir, name)
	}
	text, err := ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		return unknownPreset(name)
	} else if err != nil {
		return err
	}
	if strings.TrimSpace(text) == "" {
		return fmt.Errorf(`%s is empty; a config needs a line such as base = "quick"`, path)
	}
	return r.parse(path, text, depth)
}

// parse applies a text's base, if it names one, and then its own keys.
func (r *Run) parse(name, text string, depth int) error {
	entries, err := Entries(name, text, 1)
	if err != nil {
		return err
	}
	layer := r.layerOf(entries)
	if i := slices.IndexFunc(layer, func(e entry) bool { return e.key == "base" }); i >= 0 {
		base, ok := layer[i].value.(string)
		if !ok {
			return fmt.Errorf("%s: base must be the name of a preset or a file", layer[i].place)
		}
		if depth == maxBases {
			return fmt.Errorf("%s: more than %d files are each other's base", layer[i].place, maxBases)
		}
		err := r.load(base, filepath.Dir(name), depth+1)
		switch err.(type) { //nolint:errorlint // a wrapped error already has its place
		case nil:
		case *NameError, *fs.PathError:
			return fmt.Errorf("%s: %w", layer[i].place, err)
		default:
			return err
		}
		layer = slices.Delete(layer, i, i+1)
	}
	return r.apply(layer)
}

// layerOf leaves out the config's own tables where they are empty.
func (r *Run) layerOf(entries []Entry) (layer []entry) {
	for _, e := range entries {
		key := strings.Join(e.Path, ".")
		keys, isTable := e.Value.(map[string]any)
		if _, ours := r.table(key); !ours || !isTable || len(keys) > 0 {
			layer = append(layer, entry{key, e.Value, e.Place})
		}
	}
	return layer
}

// Apply sets keys that were read elsewhere as one layer, and checks the result.
func (r *Run) Apply(entries ...Entry) error {
	if err := r.apply(r.layerOf(entries)); err != nil {
		return err
	}
	return r.Check()
}
