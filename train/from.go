package train

import (
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/rl"
)

// FineTuning returns a config for a run that starts from a checkpoint: the
// checkpoint's own, with a short schedule at a rate that keeps what it has learned.
func FineTuning(from string) (*configs.Run, error) {
	const steps, warmup, slower = 1000, 50, 5
	c, err := checkpoints.Load(from)
	if err != nil {
		return nil, err
	}
	// A shipped policy's own config is that of a short last stage, at a rate that is already low.
	if shipped, err := checkpoints.LoadShipped(from); err == nil && c.Config.Kind != configs.HeatmapRun && fingerprint(shipped) == fingerprint(c) {
		if c.Config, err = configs.Load("local-" + from); err != nil {
			return nil, err
		}
	}
	// The warm-up is for a random policy, whose copy is a poor baseline. It would outlast this run.
	if c.Config.RL.Estimator == "rollout" && c.Config.Kind != configs.HeatmapRun {
		if err := c.Config.Set("rl.warmup=0"); err != nil {
			return nil, err
		}
	}
	t := &c.Config.Train
	t.Steps, t.Time, t.LearningRate = steps, 0, t.LearningRate/slower
	t.Warmup, t.Decay, t.DecayShare, t.Drops = warmup, "linear", 1, nil
	return c.Config, nil
}

// NewStepperFrom starts from given weights, whose model replaces the config's.
// If they are another problem's, the tensors that do not fit stay random.
func NewStepperFrom(given *configs.Run, compute nn.Compute, from *checkpoints.Checkpoint) (*Stepper, error) {
	// Only between problems may a tensor be missing.
	var err error
	if given.Kind == configs.HeatmapRun {
		_, err = from.Heatmaps()
	} else {
		_, err = from.Policy()
	}
	if err != nil {
		return nil, err
	}
	config := new(*given)
	if _, err := configs.Resolve(config, "model", &nn.Encoders); err != nil {
		return nil, err
	}
	if err := config.Inherit(from.Config.Model); err != nil {
		return nil, err
	}
	return newStepper(config, compute, from.Weights)
}

// adopt copies the tensors that fit into a new model. Problems' input maps differ
// in their columns, and share the leading ones, such as those of x and y.
func adopt(model rl.Network, tensors map[string]checkpoints.Tensor) {
	for _, param := range model.Params() {
		if tensor := tensors[param.Name]; slices.Equal(tensor.Shape, param.Shape) {
			copy(param.Value, tensor.Data)
		} else if len(tensor.Shape) == 2 && len(param.Shape) == 2 && tensor.Shape[0] == param.Shape[0] {
			to, from := param.Shape[1], tensor.Shape[1]
			for row := range param.Shape[0] {
				copy(param.Value[row*to:][:to], tensor.Data[row*from:][:from])
			}
		}
	}
	model.Changed()
}

// describeStart says what a stepper took from given weights.
func (s *Stepper) describeStart(from *checkpoints.Checkpoint) string {
	if s.config.Problem.Name == from.Config.Problem.Name {
		return "starting from " + from.Path
	}
	params, fresh := s.networks[0].Params(), 0
	for _, param := range params {
		if !slices.Equal(from.Weights[param.Name].Shape, param.Shape) {
			fresh++
		}
	}
	return fmt.Sprintf("starting from %s, a %s for %s; %d of %d tensors do not fit %s, and start anew in whole or part",
		from.Path, from.Config.Kind, from.Config.Problem.Name, fresh, len(params), s.config.Problem.Name)
}

// fingerprint tells apart the weights that runs start from. It is never 0,
// which stands for random weights.
func fingerprint(c *checkpoints.Checkpoint) float64 {
	sum := crc32.NewIEEE()
	c.HashWeights(sum)
	return float64(sum.Sum32()) + 1
}
