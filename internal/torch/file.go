package torch

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path"

	"github.com/nlpodyssey/gopickle/types"

	"github.com/wend/wend/internal/pickle"
)

const (
	zipMagic = "PK\x03\x04"
	// legacyMagic is the number that the older format's first pickle holds.
	legacyMagic = "\x8a\x0a\x6c\xfc\x9c\x46\xf9\x20\x6a\xa8\x50\x19"
	// expansion bounds the bytes unpacked and decoded, per byte of the file.
	expansion = 16
	// A pickle, whose values take far more memory than its bytes, may unpack to
	// the file's size or to smallPickle bytes.
	smallPickle = 1 << 20
)

var errTruncated = errors.New("the file is cut short")

// Recognize reports whether data starts as a PyTorch file does.
func Recognize(data []byte) bool {
	return bytes.HasPrefix(data, []byte(zipMagic)) ||
		bytes.HasPrefix(data, []byte{0x80}) && bytes.Contains(data[:min(len(data), 32)], []byte(legacyMagic))
}

// file is the storage behind the tensors of one file.
type file struct {
	storages map[string]*storage
	// budget is the number of bytes that may still be allocated.
	budget int
}

// Read returns the saved object.
func Read(data []byte) (Value, error) {
	f := &file{storages: map[string]*storage{}, budget: expansion * len(data)}
	read := f.readLegacy
	if bytes.HasPrefix(data, []byte(zipMagic)) {
		read = f.readZip
	}
	root, err := read(data)
	return Value{root}, err
}

func (f *file) spend(count, size int) error {
	if count < 0 || count > f.budget/size {
		return fmt.Errorf("the file claims over %d times its own size", expansion)
	}
	f.budget -= count * size
	return nil
}

// readZip reads NAME/data.pkl, whose storages are the entries NAME/data/KEY.
func (f *file) readZip(data []byte) (pickle.Value, error) {
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, fmt.Errorf("the file is cut short or damaged: %w", err)
	}
	entries := map[string]*zip.File{}
	for _, entry := range archive.File {
		entries[path.Base(entry.Name)] = entry
	}
	if order, err := f.unpack(entries["byteorder"]); err == nil && string(order) != "little" {
		return nil, errors.New("the file is big-endian")
	}
	if main := entries["data.pkl"]; main != nil && main.UncompressedSize64 > uint64(max(len(data), smallPickle)) {
		return nil, errors.New("data.pkl unpacks to more than the whole file's size; save it uncompressed")
	}
	main, err := f.unpack(entries["data.pkl"])
	if err != nil {
		return nil, fmt.Errorf("data.pkl: %w", err)
	}
	root, _, err := pickle.Load(main, f.hooks())
	for key, s := range f.storages {
		s.load = func() ([]byte, error) { return f.unpack(entries[key]) }
	}
	return root, err
}

func (f *file) unpack(entry *zip.File) ([]byte, error) {
	if entry == nil {
		return nil, errors.New("the archive has no such entry")
	}
	// The zip package fails a read that goes past the stated size.
	if err := f.spend(int(entry.UncompressedSize64), 1); err != nil {
		return nil, err
	}
	reader, err := entry.Open()
	if err != nil {
		return nil, err
	}
	defer func() { _ = reader.Close() }()
	return io.ReadAll(reader)
}

// readLegacy reads five pickles (a magic number, a version, the machine's
// traits, the object, the storages' keys), and then each storage after its length.
func (f *file) readLegacy(data []byte) (pickle.Value, error) {
	var pickles [5]pickle.Value
	for i := range pickles {
		var err error
		if pickles[i], data, err = pickle.Load(data, f.hooks()); err != nil {
			return nil, err
		}
	}
	if little, ok := As[bool](Value{pickles[2]}.Get("little_endian")); ok && !little {
		return nil, errors.New("the file is big-endian")
	}
	keys, ok := pickles[4].(*types.List)
	if !ok {
		return nil, errors.New("the file has no list of storages")
	}
	for _, key := range *keys {
		name, _ := key.(string)
		s := f.storages[name]
		if s == nil || s.kind.size == 0 {
			return nil, errors.New("the file has a storage of an unknown type")
		}
		if len(data) < 8 || binary.LittleEndian.Uint64(data) > uint64((len(data)-8)/s.kind.size) {
			return nil, errTruncated
		}
		end := 8 + int(binary.LittleEndian.Uint64(data))*s.kind.size
		s.data, data = data[8:end], data[end:]
	}
	return pickles[3], nil
}

func (f *file) hooks() pickle.Hooks {
	return pickle.Hooks{Persistent: f.persistent, Class: func(module, name string) (pickle.Value, bool) {
		rebuilds := name == "_rebuild_tensor" || name == "_rebuild_tensor_v2"
		return pickle.Func(f.rebuild), module == "torch._utils" && rebuilds
	}}
}

// persistent resolves ("storage", type, key, device, length[, view]), and
// ("module", class, ...), by which the older format names a network's class.
func (f *file) persistent(id pickle.Value) (pickle.Value, error) {
	fields := *id.(*types.Tuple)
	if fields[0].(string) == "module" {
		return fields[1], nil
	}
	key := fields[2].(string)
	if f.storages[key] == nil {
		f.storages[key] = &storage{kind: kinds[fields[1].(*pickle.Object).Name]}
	}
	return storageView{f.storages[key], len(fields) > 5 && fields[5] != nil}, nil
}
