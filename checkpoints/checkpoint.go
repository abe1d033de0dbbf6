package checkpoints

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash"
	"io/fs"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/torch"
)

// The checkpoints in a run's folder.
const (
	// Latest holds all that a run needs to go on.
	Latest = "latest.safetensors"
	// Best holds the weights with the lowest validation cost.
	Best = "best.safetensors"
)

// Checkpoint is a network's weights and their config.
type Checkpoint struct {
	// Path is the file that it was loaded from, or its name if it is shipped.
	Path   string
	Config *configs.Run
	// Weights are the network's tensors, by the names of its parameters.
	Weights map[string]Tensor
	// State and Numbers are what else a run needs to go on: the optimiser's
	// moments, the estimator's networks, the number of steps.
	State   map[string]Tensor
	Numbers map[string]float64
}

// Tensor is an array in row-major order.
type Tensor struct {
	Shape []int
	Data  []float32
}

// Load reads a checkpoint, the latest one in a run's folder, or a PyTorch
// file, of which it runs nothing. Where there is none of these, it takes the
// name of a [Shipped] network. Errors name the file.
func Load(path string) (*Checkpoint, error) {
	file, err := find(path)
	if err != nil {
		if c, missing := LoadShipped(path); !errors.Is(missing, fs.ErrNotExist) {
			return c, missing
		}
		if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(path, `./\`) {
			err = fmt.Errorf("%w; the shipped networks are %s", err, strings.Join(shippedNames(), ", "))
		}
		return nil, err
	}
	data, err := os.ReadFile(file)
	if err != nil {
		return nil, err
	}
	return parse(file, data)
}

func parse(path string, data []byte) (c *Checkpoint, err error) {
	if torch.Recognize(data) {
		c, err = importTorch(data, filepath.Dir(path))
	} else {
		c, err = decode(data)
	}
	if err == nil {
		err = c.checkFinite()
	}
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	c.Path = path
	return c, nil
}

// find takes a folder to its latest checkpoint. In a folder of the Attention
// Model's, that is the last epoch-N.pt.
func find(path string) (string, error) {
	info, err := os.Stat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", fmt.Errorf("checkpoint %s: %w", path, fs.ErrNotExist)
	case err != nil:
		return "", err
	case info.Mode()&fs.ModeDevice != 0:
		return "", fmt.Errorf("%s is a device, not a checkpoint", path)
	case !info.IsDir():
		return path, nil
	}
	entries, err := os.ReadDir(path)
	if err != nil {
		return "", err
	}
	last, lastEpoch := "", -1
	for _, entry := range entries {
		if entry.Name() == Latest {
			return filepath.Join(path, Latest), nil
		}
		var epoch int
		if _, err := fmt.Sscanf(entry.Name(), "epoch-%d.pt\n", &epoch); err == nil && epoch > lastEpoch {
			last, lastEpoch = entry.Name(), epoch
		}
	}
	if last == "" {
		return "", fmt.Errorf("%s is not a run's folder: it has no %s", path, Latest)
	}
	return filepath.Join(path, last), nil
}

// HashWeights adds the weights to a hash, in the order of their names.
func (c *Checkpoint) HashWeights(sum hash.Hash) {
	for _, name := range slices.Sorted(maps.Keys(c.Weights)) {
		_ = binary.Write(sum, binary.LittleEndian, c.Weights[name].Data) // A hash cannot fail.
	}
}

func (c *Checkpoint) checkFinite() error {
	for _, tensors := range []map[string]Tensor{c.Weights, c.State} {
		for _, name := range slices.Sorted(maps.Keys(tensors)) {
			for _, value := range tensors[name].Data {
				if math.IsNaN(float64(value)) || math.IsInf(float64(value), 0) {
					return fmt.Errorf("tensor %s holds %v", name, value)
				}
			}
		}
	}
	return nil
}
