package study

import (
	"crypto/sha256"
	"encoding/binary"
	"maps"
	"slices"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/eval"
)

// A network is a checkpoint that is read once, so that its digest stays true
// while a training run replaces the file.
type network struct {
	*checkpoints.Checkpoint
	digest string
}

func loadNetwork(path string) (*network, error) {
	c, err := checkpoints.Load(path)
	if err != nil {
		return nil, err
	}
	sum := sha256.New()
	for _, name := range slices.Sorted(maps.Keys(c.Weights)) {
		_ = binary.Write(sum, binary.LittleEndian, c.Weights[name].Data) // A hash cannot fail.
	}
	c.State = nil
	return &network{c, digest(c.Config.TOML(), string(sum.Sum(nil)))}, nil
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

// equip gives a solver's options the network, unless that is nil.
func (n *network) equip(options *eval.Options) (err error) {
	if n != nil {
		options.Policy, err = n.Policy()
	}
	return err
}

// needsNetwork also reports a spec's mistakes.
func needsNetwork(spec string) (bool, error) {
	solver, err := eval.NewSolver(spec, eval.Options{})
	return err == nil && solver.Learned(), err
}
