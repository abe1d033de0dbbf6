package checkpoints

import (
	"fmt"
	"maps"
	"slices"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
	// A checkpoint may be of any built-in problem.
	_ "github.com/wend/wend/problem/builtin"
)

// Policy loads the policy in a checkpoint, a run's folder or a PyTorch file.
func Policy(path string) (*policy.Policy, error) {
	c, err := Load(path)
	if err != nil {
		return nil, err
	}
	return c.Policy()
}

// Policy builds the network of the checkpoint's config, with its weights. The
// problem and the encoder that the config names must be registered.
func (c *Checkpoint) Policy() (*policy.Policy, error) {
	p, err := c.policy()
	if err != nil {
		return nil, fmt.Errorf("%s: %w", c.Path, err)
	}
	return p, nil
}

func (c *Checkpoint) policy() (*policy.Policy, error) {
	model := c.Config.Model
	least := model.Width * model.Width
	if model.Encoder == "attention" || model.Encoder == "gat" { // Others need not have these layers.
		least += model.Layers * model.Width * (model.Width + model.Hidden)
	}
	if err := c.admit(configs.PolicyRun, least); err != nil {
		return nil, err
	}
	p, err := NewPolicy(c.Config)
	if err != nil {
		return nil, err
	}
	defer p.Model.Changed()
	return p, c.restoreAll(p.Model.Params())
}

// restoreAll refuses weights that are more or fewer than the parameters.
func (c *Checkpoint) restoreAll(params []*nn.Param) error {
	for _, name := range slices.Sorted(maps.Keys(c.Weights)) {
		if !slices.ContainsFunc(params, func(param *nn.Param) bool { return param.Name == name }) {
			return fmt.Errorf("a network for %s has no tensor %.100q", c.Config.Problem.Name, name)
		}
	}
	return Restore(params, c.Weights)
}

// admit refuses another kind of network. It also keeps a small file from having
// a huge one built for it.
func (c *Checkpoint) admit(kind string, least int) error {
	if c.Config.Kind != kind {
		return fmt.Errorf("it holds a %s network, and a %s network is needed", c.Config.Kind, kind)
	}
	stored := 0
	for _, tensor := range c.Weights {
		stored += len(tensor.Data)
	}
	if stored < least {
		return fmt.Errorf("it holds %d weights, too few for the model in its config", stored)
	}
	return nil
}

// NewPolicy builds the untrained policy that a config describes, and completes
// the config with the keys of its problem and its encoder.
func NewPolicy(config *configs.Run) (*policy.Policy, error) {
	posed, err := configs.Resolve(config, "problem", &problem.Problems)
	if err != nil {
		return nil, err
	}
	sequential, ok := posed.(problem.Sequential)
	if !ok {
		return nil, config.Locate("problem", fmt.Errorf("%s is not solved move by move, so it has no policies; that takes the methods of problem.Sequential", config.Problem.Name))
	}
	if _, err := configs.Resolve(config, "model", &nn.Encoders); err != nil {
		return nil, err
	}
	p, err := policy.New(sequential, config.Model, config.Seed)
	if err != nil {
		return nil, config.Locate("model", err)
	}
	return p, nil
}

// Tensors returns the parameters' values by name, without copying them.
func Tensors(params []*nn.Param) map[string]Tensor {
	tensors := make(map[string]Tensor, len(params))
	for _, param := range params {
		tensors[param.Name] = Tensor{param.Shape, param.Value}
	}
	return tensors
}

// Restore sets each parameter to the tensor of its name.
func Restore(params []*nn.Param, tensors map[string]Tensor) error {
	for _, param := range params {
		tensor, ok := tensors[param.Name]
		if !ok {
			return fmt.Errorf("tensor %s is missing", param.Name)
		}
		if !slices.Equal(tensor.Shape, param.Shape) {
			return fmt.Errorf("tensor %s has shape %v, not %v", param.Name, tensor.Shape, param.Shape)
		}
		copy(param.Value, tensor.Data)
	}
	return nil
}
