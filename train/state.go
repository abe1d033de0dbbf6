package train

import (
	"strings"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/rl"
)

// estimatorPrefix starts the names of the estimator's tensors and numbers.
const estimatorPrefix = "estimator/"

// weights is a checkpoint of the trained network alone, whose memory it shares.
func (s *Stepper) weights() *checkpoints.Checkpoint {
	return &checkpoints.Checkpoint{
		Config:  s.config,
		Weights: checkpoints.Tensors(s.networks[0].Params()),
		Numbers: map[string]float64{"steps": float64(s.steps)},
	}
}

// checkpoint adds all that later steps depend on. Random streams need no
// state, since they derive from the seed and the step.
func (s *Stepper) checkpoint() *checkpoints.Checkpoint {
	c := s.weights()
	c.State = checkpoints.Tensors(s.state())
	estimator := s.course.Save()
	for name, values := range estimator.Tensors {
		c.State[estimatorPrefix+name] = checkpoints.Tensor{Shape: []int{len(values)}, Data: values}
	}
	for name, value := range estimator.Numbers {
		c.Numbers[estimatorPrefix+name] = value
	}
	// The clock stays out of a run in steps, whose bytes are reproducible.
	if s.config.Train.Time > 0 {
		c.Numbers["nanoseconds"] = float64(s.elapsed)
	}
	return c
}

// restore undoes checkpoint.
func (s *Stepper) restore(c *checkpoints.Checkpoint) error {
	if err := checkpoints.Restore(s.networks[0].Params(), c.Weights); err != nil {
		return err
	}
	if err := checkpoints.Restore(s.state(), c.State); err != nil {
		return err
	}
	for _, n := range s.networks {
		n.Changed()
	}
	estimator := rl.State{Numbers: map[string]float64{}, Tensors: map[string][]float32{}}
	for name, tensor := range c.State {
		if name, ok := strings.CutPrefix(name, estimatorPrefix); ok {
			estimator.Tensors[name] = tensor.Data
		}
	}
	for name, value := range c.Numbers {
		if name, ok := strings.CutPrefix(name, estimatorPrefix); ok {
			estimator.Numbers[name] = value
		}
	}
	s.steps, s.elapsed = int(c.Numbers["steps"]), time.Duration(c.Numbers["nanoseconds"])
	return s.course.Restore(estimator)
}

// state lists each network's moments, and the weights of all but the first.
func (s *Stepper) state() []*nn.Param {
	var state []*nn.Param
	for i, n := range s.networks {
		params := n.optimizer.moments()
		if i > 0 {
			params = append(params, n.Params()...)
		}
		for _, param := range params {
			state = append(state, &nn.Param{Name: n.name + "/" + param.Name, Shape: param.Shape, Value: param.Value})
		}
	}
	return state
}
