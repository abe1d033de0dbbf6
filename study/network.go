package study

import (
	"crypto/sha256"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// A network is a checkpoint that is read once, so that its digest stays true
// while a training run replaces the file.
type network struct {
	*checkpoints.Checkpoint
	digest string
	// One of these is set.
	policy   *policy.Policy
	heatmaps *heat.Network
}

func loadNetwork(path string) (*network, error) {
	c, err := checkpoints.Load(path)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	c.HashWeights(sum)
	c.State = nil
	n := &network{Checkpoint: c, digest: digest(c.Config.TOML(), string(sum.Sum(nil)))}
	if c.Config.Kind == configs.HeatmapRun {
		n.heatmaps, err = c.Heatmaps()
	} else {
		n.policy, err = c.Policy()
	}
	return n, err
}

// network loads the checkpoint that a table's key names.
func (s *Study) network(t *table, key, name string) (*network, error) {
	path := t.pathOrName(key, name)
	if s.networks[path] == nil {
		n, err := loadNetwork(path)
		if err != nil {
			return nil, t.blame(key, err)
		}
		s.networks[path], s.inputs = n, append(s.inputs, path)
	}
	return s.networks[path], nil
}

// networkKind is the kind of checkpoint that a spec takes, or empty if it takes
// none. It also reports the spec's mistakes.
func networkKind(spec string) (string, error) {
	// Given its heatmaps, a chain uses a checkpoint only as a policy.
	solver, err := eval.NewSolver(spec, eval.Options{Heatmaps: []*problem.Heatmap{}})
	switch {
	case err != nil:
		return "", err
	case solver.Learned():
		return configs.PolicyRun, nil
	case solver.Heated():
		return configs.HeatmapRun, nil
	}
	return "", nil
}
