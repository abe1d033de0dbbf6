package checkpoints

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/torch"
)

// importTorch tells the code that wrote a PyTorch file by its tensors' names.
func importTorch(data []byte, dir string) (*Checkpoint, error) {
	root, err := torch.Read(data)
	if err != nil {
		return nil, err
	}
	// Training scripts save the weights under a key; people also save them bare.
	for _, weights := range []torch.Value{root.Get("model"), root.Get("model_state_dict"), root.Get("state_dict"), root} {
		m := newImporter(weights)
		switch {
		case m.has("project_step_context.weight"):
			err = m.attentionModel(filepath.Join(dir, "args.json"))
		case m.has("decoder.Wq_last.weight"):
			err = m.pomo(filepath.Join(dir, "args.json"))
		case m.has("decoder.project_node_embeddings.weight"):
			err = m.rl4co(root.Get("hyper_parameters"))
		default:
			continue
		}
		if err := cmp.Or(m.err, err, m.leftOver(), m.config.Check()); err != nil {
			return nil, err
		}
		return &Checkpoint{Config: m.config, Weights: m.weights}, nil
	}
	return nil, errors.New("the PyTorch file holds no weights of the Attention Model, POMO or RL4CO's attention policy")
}

// importer moves tensors from another code's names and layouts to ours.
type importer struct {
	// source holds the tensors that have not been taken yet.
	source  map[string]*torch.Tensor
	config  *configs.Run
	model   *configs.Model
	weights map[string]Tensor
	// err is the first failure. After one, nothing more is read or stored.
	err error
}

func newImporter(weights torch.Value) *importer {
	m := &importer{source: map[string]*torch.Tensor{}, config: configs.Default(), weights: map[string]Tensor{}}
	m.model = &m.config.Model
	for name, value := range weights.Items() {
		tensor, ok := torch.As[*torch.Tensor](value)
		if !ok || strings.HasPrefix(name, "baseline.") || strings.HasSuffix(name, ".num_batches_tracked") {
			continue
		}
		// Lightning, torch.compile and DataParallel each wrap the network.
		for _, wrapper := range []string{"policy.", "_orig_mod.", "module."} {
			name = strings.TrimPrefix(name, wrapper)
		}
		m.source[name] = tensor
	}
	return m
}

func (m *importer) fail(format string, args ...any) {
	m.err = cmp.Or(m.err, fmt.Errorf(format, args...))
}

func (m *importer) has(name string) bool { return m.source[name] != nil }

// length returns the length of a tensor along one axis.
func (m *importer) length(name string, axis int) int {
	if !m.has(name) || axis >= len(m.source[name].Shape) || m.source[name].Shape[axis] < 1 {
		m.fail("tensor %s is missing or has the wrong shape", name)
		return 1
	}
	return m.source[name].Shape[axis]
}

// take removes a tensor of the given shape from the source.
func (m *importer) take(name string, shape ...int) Tensor {
	tensor := m.source[name]
	delete(m.source, name)
	if tensor == nil {
		m.fail("tensor %s is missing", name)
	} else if !slices.Equal(tensor.Shape, shape) {
		m.fail("tensor %s has shape %v, not %v", name, tensor.Shape, shape)
	}
	if m.err != nil {
		return Tensor{}
	}
	data, err := tensor.Floats()
	if err != nil {
		m.fail("tensor %s: %w", name, err)
	}
	return Tensor{shape, data}
}

// linear moves a linear map's weight, and its bias if it has one.
func (m *importer) linear(to, from string, out, in int) (biased bool) {
	m.weights[to+".weight"] = m.take(from+".weight", out, in)
	if biased = m.has(from + ".bias"); biased {
		m.weights[to+".bias"] = m.take(from+".bias", out)
	}
	return biased
}

// inputs moves the input maps, and sets the model's width from them.
func (m *importer) inputs(node, depot string) {
	m.model.Width = m.length(node+".weight", 0)
	m.linear("embed.node", node, m.model.Width, m.length(node+".weight", 1))
	if m.has(depot + ".weight") {
		m.linear("embed.depot", depot, m.model.Width, 2)
	}
}

// layers calls move for each encoder layer that has the tensor marker, with our
// prefix and theirs, and sets the model's depth.
func (m *importer) layers(prefix, marker string, move func(to, from string)) {
	for m.model.Layers = 0; m.err == nil; m.model.Layers++ {
		from := fmt.Sprintf("%s%d.", prefix, m.model.Layers)
		if !m.has(from + marker) {
			return
		}
		move(fmt.Sprintf("encoder.%d.", m.model.Layers), from)
	}
}

// norm moves a normalisation, which is over the batch if it has statistics.
func (m *importer) norm(to, from string) {
	width := m.model.Width
	m.weights[to+".scale"], m.weights[to+".shift"] = m.take(from+".weight", width), m.take(from+".bias", width)
	m.model.Normalization = "instance"
	if m.has(from + ".running_mean") {
		m.model.Normalization = "batch"
		m.weights[to+".mean"], m.weights[to+".variance"] = m.take(from+".running_mean", width), m.take(from+".running_var", width)
	}
}

func (m *importer) feedForward(to, up, down string) {
	m.model.Hidden = m.length(up+".weight", 0)
	m.linear(to+"feed_forward.up", up, m.model.Hidden, m.model.Width)
	m.linear(to+"feed_forward.down", down, m.model.Width, m.model.Hidden)
}

// context splits the map of a step's context into ours of its parts: the first
// and last node where a start vector is given, else the last node and a scalar.
func (m *importer) context(from, start string, out int) {
	width := m.model.Width
	if m.has(start) {
		m.weights["decoder.start"] = m.take(start, 2*width)
		if both := m.take(from, out, 2*width); m.err == nil {
			m.weights["decoder.first.weight"], m.weights["decoder.last.weight"] = both.columns(0, width), both.columns(width, 2*width)
		}
	} else if both := m.take(from, out, width+1); m.err == nil {
		m.weights["decoder.last.weight"], m.weights["decoder.scalars.weight"] = both.columns(0, width), both.columns(width, width+1)
	}
}

// leftOver refuses a network with parts that ours lacks, which would otherwise
// give other answers without a word.
func (m *importer) leftOver() error {
	if len(m.source) == 0 {
		return nil
	}
	return fmt.Errorf("the network has a tensor %.100q that wend's model has no place for", slices.Min(slices.Collect(maps.Keys(m.source))))
}

// readSettings reads the JSON file beside a PyTorch file, if there is one.
func readSettings[T any](path string, settings *T) error {
	text, err := configs.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return nil
	} else if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(text), settings); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return nil
}
