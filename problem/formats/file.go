package formats

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"iter"
	"math"
	"os"
	"strconv"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxFileBytes   = 1 << 30
	maxStreamBytes = 1 << 27 // of a pipe, whose size is known only at its end
	maxNodes       = 10_000_000
	// smallGraph is how many nodes a file of any size may claim. A vertex with
	// no edges needs no bytes.
	smallGraph = 100_000
)

// File is a file's content, as a [Reader] is given it.
type File struct {
	Path string
	Data []byte
	// Problem is the problem that the user asked for, if any.
	Problem string

	text string
}

func open(path string) (*File, error) {
	info, err := os.Stat(path)
	f := &File{Path: path}
	switch {
	case err != nil:
		return nil, f.Errorf(0, "%w", errors.Unwrap(err))
	case info.IsDir():
		return nil, f.Errorf(0, "this is a folder, not a file")
	case !info.Mode().IsRegular():
		err = f.readStream()
	case info.Size() > maxFileBytes:
		return nil, f.Errorf(0, "the file is larger than the limit of %d MiB", maxFileBytes>>20)
	default:
		f.Data, err = os.ReadFile(path)
	}
	return f, err
}

func (f *File) readStream() error {
	stream, err := os.Open(f.Path)
	if err != nil {
		return err
	}
	defer func() { _ = stream.Close() }()
	if f.Data, err = io.ReadAll(io.LimitReader(stream, maxStreamBytes+1)); len(f.Data) > maxStreamBytes {
		return f.Errorf(0, "the stream is longer than the limit of %d MiB; save it as a file", maxStreamBytes>>20)
	}
	return err
}

// Text is the content as UTF-8, with no byte-order mark and with lines that
// end in a line feed. It is empty for a binary file.
func (f *File) Text() string {
	if f.text == "" && !isBinary(f.Data) {
		decoded, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), f.Data) // Bad bytes become U+FFFD.
		f.text = strings.ReplaceAll(strings.ReplaceAll(string(decoded), "\r\n", "\n"), "\r", "\n")
	}
	return f.text
}

// isBinary takes three zero bytes, which text lacks even as UTF-16, for the count
// that starts a file such as a checkpoint.
func isBinary(data []byte) bool {
	return isPickle(data) || isZip(data) || bytes.Contains(data[:min(len(data), 16)], make([]byte, 3))
}

func isPickle(data []byte) bool { return len(data) > 1 && data[0] == 0x80 }
func isZip(data []byte) bool    { return len(data) > 3 && string(data[:4]) == "PK\x03\x04" }

// Lines yields each line of the text, blank ones too, with its number from 1
// and without the space around it.
func (f *File) Lines() iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		number := 0
		for line := range strings.Lines(f.Text()) {
			if number++; !yield(number, strings.TrimSpace(line)) {
				return
			}
		}
	}
}

// Errorf returns an error that starts with the path and, unless it is 0, the line.
func (f *File) Errorf(line int, format string, args ...any) error {
	if line == 0 {
		return fmt.Errorf("%s: %w", f.Path, fmt.Errorf(format, args...))
	}
	return fmt.Errorf("%s:%d: %w", f.Path, line, fmt.Errorf(format, args...))
}

// A line is text with its place in a file.
type line struct {
	number int
	text   string
}

// content yields the lines that hold more than a comment, without the comment.
func (f *File) content() iter.Seq[line] {
	return func(yield func(line) bool) {
		for number, text := range f.Lines() {
			text, _, _ = strings.Cut(text, "#")
			if text != "" && !yield(line{number, text}) {
				return
			}
		}
	}
}

// number reads a number, which may be infinite.
func (f *File) number(line int, text string) (float64, error) {
	value, ok := parseNumber(text)
	if !ok {
		return 0, f.Errorf(line, "%.40q is not a number", text)
	}
	return value, nil
}

// numbers appends the numbers on some lines.
func (f *File) numbers(into []float64, lines ...line) ([]float64, error) {
	for _, l := range lines {
		for field := range strings.FieldsSeq(l.text) {
			value, err := f.number(l.number, field)
			if err != nil {
				return nil, err
			}
			into = append(into, value)
		}
	}
	return into, nil
}

// nodeCount reads how many nodes a file claims to have.
func (f *File) nodeCount(l line) (int, error) {
	n, ok := parseNumber(strings.TrimSpace(l.text))
	if !ok || !isWhole(n) || n < 1 {
		return 0, f.Errorf(l.number, "%.40q is not a number of nodes", l.text)
	}
	if err := f.admit(n); err != nil {
		return 0, f.Errorf(l.number, "%w", err)
	}
	return int(n), nil
}

// admit keeps a small file from claiming a large instance.
func (f *File) admit(nodes float64) error {
	if limit := min(max(len(f.Data), smallGraph), maxNodes); nodes > float64(limit) {
		return fmt.Errorf("%.15g nodes are more than the limit of %d for a file of %d bytes", nodes, limit, len(f.Data))
	}
	return nil
}

func parseNumber(text string) (float64, bool) {
	value, err := strconv.ParseFloat(text, 64)
	return value, err == nil && !math.IsNaN(value)
}

func isWhole(v float64) bool { return v == math.Trunc(v) && math.Abs(v) < 1<<53 }

// decimal writes the shortest digits that read back as v, with no exponent.
func decimal(v float64) string { return strconv.FormatFloat(v, 'f', -1, 64) }
