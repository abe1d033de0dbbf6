package checkpoints

import (
	"fmt"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// Heatmaps loads the heatmap network that [Load] finds.
func Heatmaps(path string) (*heat.Network, error) {
	c, err := Load(path)
	if err != nil {
		return nil, err
	}
	return c.Heatmaps()
}

// Heatmaps builds the heatmap network of the checkpoint's config, with its weights.
func (c *Checkpoint) Heatmaps() (*heat.Network, error) {
	n, err := c.heatmaps()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	return n, nil
}

func (c *Checkpoint) heatmaps() (*heat.Network, error) {
	model := c.Config.Model
	if err := c.admit(configs.HeatmapRun, (1+4*model.Layers)*model.Width*model.Width); err != nil {
		return nil, err
	}
	n, err := NewHeatmaps(c.Config)
	if err != nil {
		return nil, err
	}
	defer n.Model.Changed()
	return n, c.restoreAll(n.Model.Params())
}

// NewHeatmaps builds the untrained heatmap network that a config describes, and
// completes the config with the keys of its problem.
func NewHeatmaps(config *configs.Run) (*heat.Network, error) {
	posed, err := configs.Resolve(config, "problem", &problem.Problems)
	if err != nil {
		return nil, err
	}
	n, err := heat.New(posed, config.Model, config.Heatmap.Neighbors, config.Seed)
	if err != nil {
		return nil, config.Locate("problem", err)
	}
	return n, nil
}
