package cli

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/plot"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// givesHeat reports whether the flags name a heatmap, or a network that makes
// them. A checkpoint that cannot be read is reported by the method that needs it.
func (f *methodFlags) givesHeat() bool {
	if f.heatmap == "" && f.checkpoint != "" {
		f.loaded, _ = checkpoints.Load(f.checkpoint)
	}
	return f.heatmap != "" || f.loaded != nil && f.loaded.Config.Kind == configs.HeatmapRun
}

// readHeatmaps reads the file of --heatmap, if there is one. It must have a
// heatmap for each instance, and may have more for those that --first leaves out.
func readHeatmaps(path string, instances int) ([]*problem.Heatmap, error) {
	if path == "" {
		return nil, nil
	}
	heatmaps, err := formats.ReadHeatmaps(path)
	if err == nil && len(heatmaps) < instances {
		return nil, fmt.Errorf("%s holds %d heatmap(s), and there are %d instances", path, len(heatmaps), instances)
	}
	return heatmaps, err
}

func isNpy(path string) bool { return strings.EqualFold(filepath.Ext(path), ".npy") }

// canSaveHeatmap says why path names no format of saveHeatmap, if so.
func canSaveHeatmap(path string) error {
	if isNpy(path) || plot.CanWrite(path) == nil {
		return nil
	}
	return fmt.Errorf("%s: a heatmap's file must end in .npy, or in .svg, .pdf or .png for a plot", path)
}

// saveHeatmap writes a heatmap's numbers, or draws it.
func saveHeatmap(path string, in *problem.Instance, h *problem.Heatmap) error {
	switch {
	case h == nil:
		return errors.New("cannot write " + path + ": the search ended before the network did")
	case isNpy(path):
		return formats.WriteHeatmap(path, h)
	}
	return plot.WriteHeatmap(path, in, h, in.Name+": heatmap")
}
