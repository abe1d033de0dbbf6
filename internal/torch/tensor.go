package torch

import (
	"encoding/binary"
	"errors"
	"math"

	"github.com/nlpodyssey/gopickle/pytorch"
	"github.com/nlpodyssey/gopickle/types"

	"github.com/wend/wend/internal/pickle"
)

const maxAxes = 16

// kind is a type of element. Those that are not floating-point have no decode.
type kind struct {
	size   int
	decode func([]byte) float32
}

var kinds = map[string]kind{
	"DoubleStorage":   {8, func(b []byte) float32 { return float32(math.Float64frombits(binary.LittleEndian.Uint64(b))) }},
	"FloatStorage":    {4, func(b []byte) float32 { return math.Float32frombits(binary.LittleEndian.Uint32(b)) }},
	"BFloat16Storage": {2, func(b []byte) float32 { return math.Float32frombits(uint32(binary.LittleEndian.Uint16(b)) << 16) }},
	"HalfStorage": {2, func(b []byte) float32 {
		return math.Float32frombits(pytorch.FloatBits16to32(binary.LittleEndian.Uint16(b)))
	}},
	"LongStorage": {size: 8}, "IntStorage": {size: 4}, "ShortStorage": {size: 2},
	"CharStorage": {size: 1}, "ByteStorage": {size: 1}, "BoolStorage": {size: 1},
}

// storage is the memory that tensors are views of.
type storage struct {
	kind kind
	data []byte
	// load, if set, fetches data on first use.
	load func() ([]byte, error)
}

// storageView is a reference to a storage. Early versions of PyTorch could
// refer to a part of one, which no network's weights do.
type storageView struct {
	*storage
	partial bool
}

// Tensor is a strided view of a storage.
type Tensor struct {
	Shape []int

	file    *file
	storage storageView
	offset  int
	strides []int
}

// rebuild stands for _rebuild_tensor(storage, offset, shape, strides, ...).
func (f *file) rebuild(args ...pickle.Value) (pickle.Value, error) {
	t := &Tensor{file: f, storage: args[0].(storageView), offset: args[1].(int)}
	shape, strides := *args[2].(*types.Tuple), *args[3].(*types.Tuple)
	if len(shape) > maxAxes {
		return nil, errors.New("a tensor has too many axes")
	}
	for axis := range shape {
		t.Shape, t.strides = append(t.Shape, shape[axis].(int)), append(t.strides, strides[axis].(int))
	}
	return t, nil
}

// Floats decodes the elements in row-major order.
func (t *Tensor) Floats() ([]float32, error) {
	s := t.storage
	if s.kind.decode == nil || s.partial {
		return nil, errors.New("it is not a plain tensor of floating-point numbers")
	}
	if s.data == nil && s.load != nil {
		var err error
		if s.data, err = s.load(); err != nil {
			return nil, err
		}
	}
	count := 1.0 // A float cannot overflow.
	for _, length := range t.Shape {
		if length < 1 {
			return nil, errors.New("it is empty")
		}
		count *= float64(length)
	}
	if err := t.file.spend(int(min(count, float64(t.file.budget+1))), 4); err != nil {
		return nil, err
	}
	values := make([]float32, int(count))
	for i := range values {
		at := t.position(i)
		if at < 0 || at >= len(s.data)/s.kind.size {
			return nil, errors.New("it reaches past the end of its storage")
		}
		values[i] = s.kind.decode(s.data[at*s.kind.size:])
	}
	return values, nil
}

// position finds the element with row-major index i in the storage.
func (t *Tensor) position(i int) int {
	at := t.offset
	for axis := len(t.Shape) - 1; axis >= 0 && i > 0; axis-- {
		at += i % t.Shape[axis] * t.strides[axis]
		i /= t.Shape[axis]
	}
	return at
}
