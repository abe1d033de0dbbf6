package formats

import (
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/nlpodyssey/gopickle/types"
	"github.com/x448/float16"

	"github.com/wend/wend/internal/pickle"
)

// decodeArray reads NumPy's raw bytes, given a type such as "<f4".
func decodeArray(dtype string, shape []int, fortran bool, data []byte) (array, error) {
	var order binary.ByteOrder = binary.LittleEndian
	if strings.HasPrefix(dtype, ">") {
		order = binary.BigEndian
	}
	dtype = strings.TrimLeft(dtype, "<>|=")
	decode := decoders[dtype]
	if decode == nil {
		return array{}, fmt.Errorf("its type %.20q is not a float or an integer that wend reads", dtype)
	}
	if len(shape) > maxAxes {
		return array{}, errTooDeep
	}
	width, count := int(dtype[1]-'0'), 1.0
	for _, side := range shape {
		if count *= float64(side); side < 1 {
			return array{}, errors.New("it is empty")
		}
	}
	if count*float64(width) != float64(len(data)) {
		return array{}, fmt.Errorf("its shape %v does not fit its %d bytes", shape, len(data))
	}
	a := array{shape, make([]float64, int(count))}
	for i := range a.values {
		at := i
		if fortran {
			at = columnMajor(i, shape)
		}
		a.values[i] = decode(order, data[at*width:])
	}
	return a, nil
}

// columnMajor converts a position in row-major order.
func columnMajor(position int, shape []int) (converted int) {
	for _, side := range slices.Backward(shape) {
		converted, position = converted*side+position%side, position/side
	}
	return converted
}

var decoders = map[string]func(binary.ByteOrder, []byte) float64{
	"f8": func(o binary.ByteOrder, b []byte) float64 { return math.Float64frombits(o.Uint64(b)) },
	"f4": func(o binary.ByteOrder, b []byte) float64 { return float64(math.Float32frombits(o.Uint32(b))) },
	"f2": func(o binary.ByteOrder, b []byte) float64 { return float64(float16.Frombits(o.Uint16(b)).Float32()) },
	"i8": func(o binary.ByteOrder, b []byte) float64 { return float64(int64(o.Uint64(b))) },
	"i4": func(o binary.ByteOrder, b []byte) float64 { return float64(int32(o.Uint32(b))) },
	"i2": func(o binary.ByteOrder, b []byte) float64 { return float64(int16(o.Uint16(b))) },
	"i1": func(_ binary.ByteOrder, b []byte) float64 { return float64(int8(b[0])) },
	"u8": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint64(b)) },
	"u4": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint32(b)) },
	"u2": func(o binary.ByteOrder, b []byte) float64 { return float64(o.Uint16(b)) },
	"u1": func(_ binary.ByteOrder, b []byte) float64 { return float64(b[0]) },
	"b1": func(_ binary.ByteOrder, b []byte) float64 { return float64(min(b[0], 1)) },
}

// rawArray is a pickled NumPy array or scalar. Its dtype is empty for anything else.
type rawArray struct {
	dtype   string
	shape   []int
	fortran bool
	data    []byte
}

// numpyParts takes apart the three calls by which NumPy pickles its values.
func numpyParts(value pickle.Value) (raw rawArray) {
	object, ok := value.(*pickle.Object)
	if !ok || !strings.HasPrefix(object.Module, "numpy") {
		return raw
	}
	var dtype, shape, data pickle.Value
	switch state, _ := items(object.State); {
	case object.Name == "_reconstruct" && len(state) == 5:
		shape, dtype, raw.fortran, data = state[1], state[2], state[3] == true, state[4]
	case object.Name == "_frombuffer" && len(object.Args) == 4:
		data, dtype, shape, raw.fortran = object.Args[0], object.Args[1], object.Args[2], object.Args[3] == "F"
	case object.Name == "scalar" && len(object.Args) == 2:
		dtype, data = object.Args[0], object.Args[1]
	}
	sides, _ := items(shape)
	for _, side := range sides[:min(len(sides), maxAxes+1)] {
		length, _ := side.(int)
		raw.shape = append(raw.shape, length)
	}
	raw.dtype, raw.data = dtypeOf(dtype), bytesOf(data)
	return raw
}

func dtypeOf(value pickle.Value) string {
	if object, ok := value.(*pickle.Object); ok && len(object.Args) > 0 {
		if state, _ := items(object.State); len(state) > 1 {
			order, _ := state[1].(string)
			kind, _ := object.Args[0].(string)
			return order + kind
		}
	}
	return ""
}

func bytesOf(value pickle.Value) (data []byte) {
	switch v := value.(type) {
	case []byte:
		return v
	case *types.ByteArray:
		return *v
	case *pickle.Object: // Protocol 2 writes bytes as _codecs.encode(text, "latin1").
		if v.Name == "encode" && len(v.Args) > 0 {
			text, _ := v.Args[0].(string)
			for _, r := range text {
				data = append(data, byte(r))
			}
		}
	}
	return data
}
