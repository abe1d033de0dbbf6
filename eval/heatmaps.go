package eval

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// heated is a method that asks its Task for a heatmap.
type heated interface{ usesHeatmap() }

func usesHeatmap(chain []stage) bool {
	return slices.ContainsFunc(chain, func(s stage) bool {
		_, ok := s.method.(heated)
		return ok
	})
}

// Heated reports whether the chain uses a heatmap.
func (s *Solver) Heated() bool { return usesHeatmap(s.chain) }

// loadHeatNetwork reads the checkpoint, if that is where the heatmaps come from.
func (s *Solver) loadHeatNetwork() (err error) {
	_, decodes := s.chain[0].method.(learned)
	if o := &s.options; s.Heated() && !decodes && o.Checkpoint != "" && o.HeatNetwork == nil && o.Heatmaps == nil {
		o.HeatNetwork, err = checkpoints.Heatmaps(o.Checkpoint)
	}
	return err
}

// provideHeat gives a job its heatmap or the network that will make it, if it needs one.
func (s *Solver) provideHeat(j *job) (err error) {
	given := s.options.Heatmaps
	switch {
	case !usesHeatmap(j.chain):
		return nil
	case given != nil && j.index >= len(given):
		return fmt.Errorf("there are only %d heatmap(s), and this is instance number %d", len(given), j.index+1)
	case given != nil:
		j.heatmap = given[j.index]
		return j.blame(j.heatmap.Validate(j.instance.Size()))
	}
	if j.heatNetwork = s.options.HeatNetwork; j.heatNetwork == nil {
		if j.heatNetwork, err = s.shippedHeatNetwork(j.instance.Problem); err != nil {
			return err
		}
	}
	if trained := j.heatNetwork.Problem; concreteType(trained) != concreteType(j.problem) {
		return fmt.Errorf("the checkpoint gives heatmaps for %s, and the problem is %s", nameOf(trained), j.instance.Problem)
	}
	return nil
}

func (s *Solver) shippedHeatNetwork(name string) (*heat.Network, error) {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if network := s.heatNetworks[name]; network != nil {
		return network, nil
	}
	shipped, err := checkpoints.LoadShipped("heatmap-" + name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("no heatmap network is shipped for %s: give a heatmap, or use dpdp-cost", name)
	} else if err != nil {
		return nil, err
	}
	s.heatNetworks[name], err = shipped.Heatmaps()
	return s.heatNetworks[name], err
}

// heat runs the network once. If ctx ends first the heatmap is nil, and a method
// finishes as it would have without one.
func (j *job) heat(ctx context.Context) (*problem.Heatmap, error) {
	if j.heatmap != nil {
		return j.heatmap, nil
	}
	switch h, err := j.heatNetwork.Heatmap(ctx, j.instance, j.threads); {
	case err == nil:
		j.heatmap = h
		return h, h.Validate(j.instance.Size())
	case !errors.Is(err, ctx.Err()):
		return nil, err
	}
	return nil, nil
}
