package configs

import (
	"cmp"
	"maps"
	"slices"
)

// The kinds of run.
const (
	PolicyRun  = "policy"
	HeatmapRun = "heatmap"
)

const maxNeighbors = 64

// Heatmap is the [heatmap] table: the graph that a heatmap network sees, and
// the labels that it learns from.
type Heatmap struct {
	// Neighbors is the number of candidate edges that each node chooses.
	Neighbors int `toml:"neighbors"`
	// Teacher is the method that solves the instances which come unsolved.
	Teacher string `toml:"teacher"`
	// Instances is the number that are generated, and then used over and over.
	Instances int `toml:"instances"`
	// Beam is that of the dynamic programming which validates the heatmaps.
	Beam int `toml:"beam"`
}

// CheckKeys reports the first key that is out of range.
func (h *Heatmap) CheckKeys() error {
	return cmp.Or(
		within("neighbors", h.Neighbors, 2, maxNeighbors),
		within("instances", h.Instances, 1, maxInstances),
		within("beam", h.Beam, 1, maxInstances),
	)
}

// uses reports whether a key means anything to the config's kind of run.
func (r *Run) uses(dotted string) bool {
	switch table, key := cutTable(dotted); table {
	case "heatmap":
		return r.Kind == HeatmapRun
	case "model", "rl":
		return r.Kind != HeatmapRun || table == "model" && (key == "width" || key == "layers")
	}
	return true
}

// checkKind refuses keys that the run would ignore.
func (r *Run) checkKind() error {
	if err := oneOf("kind", r.Kind, PolicyRun, HeatmapRun); err != nil {
		return r.Locate("", err)
	}
	for _, dotted := range slices.Sorted(maps.Keys(r.origins)) {
		if table, key := cutTable(dotted); !r.uses(dotted) {
			return r.Locate(table, Invalid(key, "means nothing where kind is %q%s", r.Kind, r.suggest(dotted)))
		}
	}
	return nil
}

// suggest names a key of the run that is near a given one, if there is one.
func (r *Run) suggest(dotted string) string {
	var known []string
	for _, setting := range r.Settings() {
		known = append(known, setting.Key)
	}
	if _, near := nearest(dotted, known); !near {
		return ""
	}
	return Suggest(dotted, known)
}
