package checkpoints

import (
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/safetensors"
	"github.com/x448/float16"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/atomicfile"
)

const (
	version = "1"
	// statePrefix tells the names of State from those of Weights in a file.
	statePrefix = "state/"
	maxHeader   = 16 << 20
)

// Save writes the checkpoint whole or not at all, and refuses one that holds
// NaN or infinity. Equal checkpoints give equal bytes.
func (c *Checkpoint) Save(path string) error {
	return atomicfile.Write(path, func(w io.Writer) error { return c.encode(w, safetensors.F32) })
}

// Export is Save for sharing: it leaves out State and the path of the training
// data, and rounds the weights to 16 bits. A run cannot resume from the file, but
// can start from it.
func (c *Checkpoint) Export(path string) error {
	weights := Checkpoint{Config: new(*c.Config), Weights: c.Weights, Numbers: c.Numbers}
	weights.Config.Train.Data = ""
	return atomicfile.Write(path, func(w io.Writer) error { return weights.encode(w, safetensors.F16) })
}

func (c *Checkpoint) encode(w io.Writer, kind safetensors.DType) error {
	if err := c.checkFinite(); err != nil {
		return err
	}
	numbers, err := json.Marshal(c.Numbers)
	if err != nil {
		return err
	}
	views := map[string]safetensors.TensorView{}
	for prefix, tensors := range map[string]map[string]Tensor{"": c.Weights, statePrefix: c.State} {
		for name, tensor := range tensors {
			if views[prefix+name], err = tensor.view(kind); err != nil {
				return fmt.Errorf("tensor %s: %w", name, err)
			}
		}
	}
	metadata := map[string]string{"wend": version, "config": c.Config.TOML(), "numbers": string(numbers)}
	metadata["checksum"] = checksum(metadata, views)
	return safetensors.SerializeToWriter(views, metadata, w)
}

func decode(data []byte) (*Checkpoint, error) {
	metadata, views, err := open(data)
	if err != nil {
		return nil, err
	}
	c := &Checkpoint{Weights: map[string]Tensor{}, State: map[string]Tensor{}}
	if c.Config, err = configs.Parse("its config", metadata["config"]); err != nil {
		return nil, err
	}
	if err := json.Unmarshal([]byte(metadata["numbers"]), &c.Numbers); err != nil {
		return nil, fmt.Errorf("its numbers: %w", err)
	}
	for name, view := range views {
		if view.DType() != safetensors.F32 && view.DType() != safetensors.F16 {
			return nil, fmt.Errorf("tensor %s is %v, not F32 or F16", name, view.DType())
		}
		if name, isState := strings.CutPrefix(name, statePrefix); isState {
			c.State[name] = tensorOf(view)
		} else {
			c.Weights[name] = tensorOf(view)
		}
	}
	return c, nil
}

// open checks a file's structure, version and checksum.
func open(data []byte) (map[string]string, map[string]safetensors.TensorView, error) {
	if len(data) <= 8 {
		return nil, nil, errors.New("the checkpoint is empty or truncated")
	}
	if data[8] != '{' || binary.LittleEndian.Uint64(data) > maxHeader {
		return nil, nil, errors.New("not a checkpoint: it is neither a safetensors nor a PyTorch file")
	}
	_, header, err := safetensors.ReadMetadata(data)
	if err != nil {
		return nil, nil, fmt.Errorf("the checkpoint is truncated or damaged: %.200s", err.Error())
	}
	metadata := header.Metadata()
	if found, ok := metadata["wend"]; !ok {
		return nil, nil, errors.New("the safetensors file is not a wend checkpoint")
	} else if found != version {
		return nil, nil, fmt.Errorf("the checkpoint has format version %.20q and this wend reads %s; install a newer wend", found, version)
	}
	file, err := safetensors.Deserialize(data)
	if err != nil {
		return nil, nil, err
	}
	views := map[string]safetensors.TensorView{}
	for _, named := range file.Tensors() {
		views[named.Name] = named.TensorView
	}
	if metadata["checksum"] != checksum(metadata, views) {
		return nil, nil, errors.New("the checkpoint is damaged: its checksum does not match")
	}
	return metadata, views, nil
}

// checksum is the CRC-32 of the config, the numbers and the tensors.
func checksum(metadata map[string]string, views map[string]safetensors.TensorView) string {
	sum := crc32.NewIEEE()
	fmt.Fprint(sum, metadata["config"], metadata["numbers"])
	for _, name := range slices.Sorted(maps.Keys(views)) {
		fmt.Fprint(sum, name, views[name].Shape())
		sum.Write(views[name].Data())
	}
	return fmt.Sprintf("%08x", sum.Sum32())
}

// view keeps 32 bits, whatever the kind, for a tensor that would overflow 16.
func (t Tensor) view(kind safetensors.DType) (safetensors.TensorView, error) {
	shape := make([]uint64, len(t.Shape))
	for i, length := range t.Shape {
		shape[i] = uint64(length)
	}
	data := make([]byte, 0, int(kind.Size())*len(t.Data))
	for _, value := range t.Data {
		if kind == safetensors.F32 {
			data = binary.LittleEndian.AppendUint32(data, math.Float32bits(value))
		} else if half := float16.Fromfloat32(value); half.IsFinite() {
			data = binary.LittleEndian.AppendUint16(data, half.Bits())
		} else {
			return t.view(safetensors.F32)
		}
	}
	return safetensors.NewTensorView(kind, shape, data)
}

func tensorOf(view safetensors.TensorView) Tensor {
	data, kind := view.Data(), view.DType()
	t := Tensor{Data: make([]float32, len(data)/int(kind.Size()))}
	for _, length := range view.Shape() {
		t.Shape = append(t.Shape, int(length))
	}
	for i := range t.Data {
		if kind == safetensors.F32 {
			t.Data[i] = math.Float32frombits(binary.LittleEndian.Uint32(data[4*i:]))
		} else {
			t.Data[i] = float16.Frombits(binary.LittleEndian.Uint16(data[2*i:])).Float32()
		}
	}
	return t
}
