package formats

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("npz", "RL4CO's data sets: a NumPy archive of arrays, an instance a row", func() Reader { return new(npzReader) })
}

type npzReader struct{}

// Recognize looks at the name of the archive's first member.
func (*npzReader) Recognize(f *File) bool {
	return isZip(f.Data) && bytes.Contains(f.Data[:min(len(f.Data), 300)], []byte(".npy"))
}

// An archive may unpack to maxExpansion times its size, or to smallArchive bytes.
const (
	maxExpansion = 20
	smallArchive = 4 << 20
)

func (*npzReader) Read(f *File) ([]*problem.Instance, error) {
	members, err := zip.NewReader(bytes.NewReader(f.Data), int64(len(f.Data)))
	if err != nil {
		return nil, f.Errorf(0, "the archive is damaged or cut short: %w", err)
	}
	room := uint64(min(max(maxExpansion*int64(len(f.Data)), smallArchive), maxFileBytes))
	for _, member := range members.File {
		if member.UncompressedSize64 > room {
			return nil, f.Errorf(0, "the archive unpacks to more than %d times its size, or more than %d MiB; save it uncompressed", maxExpansion, maxFileBytes>>20)
		}
		room -= member.UncompressedSize64
	}
	arrays := map[string]array{}
	for _, member := range members.File {
		name := strings.TrimSuffix(member.Name, ".npy")
		if slices.Contains([]string{"actions", "cost", "costs", "tour", "tours"}, name) {
			continue
		}
		if arrays[name], err = readMember(member); err != nil {
			return nil, f.Errorf(0, "array %.40q: %w", name, err)
		}
	}
	return buildBatch(f, arrays)
}

func readMember(member *zip.File) (array, error) {
	stream, err := member.Open()
	if err != nil {
		return array{}, err
	}
	defer func() { _ = stream.Close() }()
	var content bytes.Buffer
	content.Grow(int(member.UncompressedSize64) + bytes.MinRead)
	if _, err := io.Copy(&content, stream); err != nil { // It fails past the stated size.
		return array{}, err
	}
	return readNpy(&content)
}

func readNpy(content *bytes.Buffer) (array, error) {
	header, err := readNpyHeader(content)
	if err != nil {
		return array{}, err
	}
	return decodeArray(strings.Trim(header.Descr.Type, "'"), header.Descr.Shape, header.Descr.Fortran, content.Bytes())
}

var errNpyHeader = errors.New("its header is damaged")

// readNpyHeader guards npyio, which trusts a header's length and its syntax.
func readNpyHeader(content *bytes.Buffer) (header npy.Header, err error) {
	const version = len(npy.Magic)
	if data := content.Bytes(); len(data) < version+6 || data[version] > 1 && binary.LittleEndian.Uint32(data[version+2:]) > 1<<16 {
		return header, errNpyHeader
	}
	defer func() {
		if recover() != nil {
			err = errNpyHeader
		}
	}()
	reader, err := npy.NewReader(content)
	if err != nil {
		return header, fmt.Errorf("%w: %w", errNpyHeader, err)
	}
	return reader.Header, nil
}
