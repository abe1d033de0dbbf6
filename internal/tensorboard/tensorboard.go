// Package tensorboard writes scalars to TensorBoard's event files, which are
// Event messages of Protocol Buffers, framed as TFRecords.
package tensorboard

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"os"
	"path/filepath"
	"time"

	"google.golang.org/protobuf/encoding/protowire"
)

// The numbers of fields, and a status, in TensorBoard's event.proto and summary.proto.
const (
	eventTime, eventStep, eventVersion, eventSummary, eventSessionLog = 1, 2, 3, 5, 7

	summaryValue          = 1
	valueTag, valueScalar = 1, 2
	logStatus, started    = 1, 1
)

// Scalar is a point of the curve that its tag names.
type Scalar struct {
	Tag   string
	Value float64
}

// Writer adds an event file to a run's folder, when it is first written to.
type Writer struct {
	dir   string
	first int
	file  *os.File
}

// NewWriter returns a writer whose events replace those that the folder's
// earlier files have from the given step on.
func NewWriter(dir string, first int) *Writer { return &Writer{dir: dir, first: first} }

// Write records the scalars of a step, except those that are NaN.
func (w *Writer) Write(step int, scalars ...Scalar) error {
	now := time.Now()
	var records, summary []byte
	if w.file == nil {
		// TensorBoard reads a folder's files in the order of their names.
		name := fmt.Sprintf("events.out.tfevents.%d.%09d", now.Unix(), now.Nanosecond())
		file, err := os.OpenFile(filepath.Join(w.dir, name), os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err != nil {
			return err
		}
		w.file = file
		start := protowire.AppendVarint(protowire.AppendTag(nil, logStatus, protowire.VarintType), started)
		records = appendRecord(records, event(now, 0, eventVersion, []byte("brain.Event:2")))
		records = appendRecord(records, event(now, w.first, eventSessionLog, start))
	}
	for _, s := range scalars {
		if !math.IsNaN(s.Value) {
			value := protowire.AppendTag(appendField(nil, valueTag, []byte(s.Tag)), valueScalar, protowire.Fixed32Type)
			summary = appendField(summary, summaryValue, protowire.AppendFixed32(value, math.Float32bits(float32(s.Value))))
		}
	}
	_, err := w.file.Write(appendRecord(records, event(now, step, eventSummary, summary)))
	return err
}

// Close closes the file, if there is one.
func (w *Writer) Close() error {
	if w.file == nil {
		return nil
	}
	return w.file.Close()
}

func event(at time.Time, step int, kind protowire.Number, content []byte) []byte {
	b := protowire.AppendTag(nil, eventTime, protowire.Fixed64Type)
	b = protowire.AppendFixed64(b, math.Float64bits(float64(at.UnixMicro())/1e6))
	if step != 0 {
		b = protowire.AppendVarint(protowire.AppendTag(b, eventStep, protowire.VarintType), uint64(step))
	}
	return appendField(b, kind, content)
}

func appendField(b []byte, number protowire.Number, content []byte) []byte {
	return protowire.AppendBytes(protowire.AppendTag(b, number, protowire.BytesType), content)
}

// appendRecord frames data with its length, and each of the two with a checksum.
func appendRecord(b, data []byte) []byte {
	for _, part := range [][]byte{binary.LittleEndian.AppendUint64(nil, uint64(len(data))), data} {
		sum := crc32.Checksum(part, crc32.MakeTable(crc32.Castagnoli))
		b = binary.LittleEndian.AppendUint32(append(b, part...), (sum>>15|sum<<17)+0xa282ead8)
	}
	return b
}
