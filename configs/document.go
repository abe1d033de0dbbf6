package configs

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const maxFileBytes = 16 << 10

// Entry is one key of a TOML text.
type Entry struct {
	// Path names the tables around the key, and then the key.
	Path []string
	// Value is a map for an empty table, and for one too deep to be opened.
	Value any
	// Place is where the key was set, such as "run.toml:9".
	Place string
}

// ReadFile reads enough of a file for [Entries] to take it or to refuse it. The
// file is UTF-8, or UTF-16 with a byte-order mark.
func ReadFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	decoded := transform.NewReader(file, unicode.BOMOverride(transform.Nop))
	text, err := io.ReadAll(io.LimitReader(decoded, maxFileBytes+1))
	return string(text), err
}

// Entries lists a text's keys in their order, with tables opened to the given
// depth. Places and errors call the text by name.
func Entries(name, text string, depth int) ([]Entry, error) {
	if len(text) > maxFileBytes {
		return nil, fmt.Errorf("%s: a config is at most %d KiB", name, maxFileBytes>>10)
	}
	var top map[string]toml.Primitive
	meta, err := decodeTOML(text, &top)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		return nil, fmt.Errorf("%s:%d: %s", name, syntax.Position.Line, syntax.Message)
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", name, err)
	}
	found := open(&meta, nil, top, depth)
	slices.SortFunc(found, func(a, b located) int {
		return cmp.Or(cmp.Compare(a.at.Line, b.at.Line), cmp.Compare(a.at.Start, b.at.Start), slices.Compare(a.path, b.path))
	})
	entries := make([]Entry, len(found))
	for i, key := range found {
		entries[i] = Entry{key.path, key.value, fmt.Sprintf("%s:%d", name, key.at.Line)}
	}
	return entries, nil
}

// located is a value with its place in the text.
type located struct {
	path  []string
	value any
	at    toml.Position
}

// UnmarshalTOML keeps the value and fails, since the TOML package tells a key's
// line only in an error.
func (l *located) UnmarshalTOML(value any) error {
	l.value = value
	return errors.ErrUnsupported
}

func open(meta *toml.MetaData, path []string, table map[string]toml.Primitive, depth int) (found []located) {
	for name, primitive := range table {
		key := located{path: append(slices.Clip(path), name)}
		failure, _ := errors.AsType[toml.ParseError](meta.PrimitiveDecode(primitive, &key))
		key.at = failure.Position
		var inner map[string]toml.Primitive
		if keys, _ := key.value.(map[string]any); len(keys) > 0 && depth > 0 && meta.PrimitiveDecode(primitive, &inner) == nil {
			found = append(found, open(meta, key.path, inner, depth-1)...)
		} else {
			found = append(found, key)
		}
	}
	return found
}
