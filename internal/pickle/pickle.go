package pickle

import (
	"bytes"
	"fmt"

	"github.com/nlpodyssey/gopickle/pickle"
)

// Value is a Python value: nil, bool, int, float64, string, []byte, a gopickle
// container, an *Object, or what a hook returned.
type Value = any

// Hooks give meaning to the parts of a pickle that a caller knows. Both may be nil.
type Hooks struct {
	// Class returns what stands for a global, usually a Func. Globals for
	// which it reports false become an *Object.
	Class func(module, name string) (Value, bool)
	// Persistent resolves a reference to data outside the pickle.
	Persistent func(id Value) (Value, error)
}

// Func stands for a Python callable.
type Func func(args ...Value) (Value, error)

// Call implements gopickle's Callable.
func (f Func) Call(args ...Value) (Value, error) { return f(args...) }

// Load reads the pickle at the start of data, and returns the bytes after it.
// A panic in a hook, as from a failed type assertion, becomes an error.
func Load(data []byte, hooks Hooks) (value Value, rest []byte, err error) {
	end, err := scan(data)
	if err != nil {
		return nil, nil, err
	}
	defer func() {
		if cause := recover(); cause != nil {
			value, rest, err = nil, nil, fmt.Errorf("damaged pickle: %v", cause)
		}
	}()
	machine := pickle.NewUnpickler(bytes.NewReader(data[:end]))
	machine.PersistentLoad = hooks.Persistent
	machine.FindClass = func(module, name string) (Value, error) {
		if hooks.Class != nil {
			if class, ok := hooks.Class(module, name); ok {
				return class, nil
			}
		}
		return &Object{Module: module, Name: name}, nil
	}
	if value, err = machine.Load(); err != nil {
		return nil, nil, fmt.Errorf("damaged pickle: %.200s", err.Error())
	}
	return value, data[end:], nil
}
