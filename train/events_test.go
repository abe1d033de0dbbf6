package train_test

import (
	"encoding/binary"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"testing"

	"google.golang.org/protobuf/encoding/protowire"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/train"
)

func TestEventsEqualTheMetricsAfterStepsWereLost(t *testing.T) {
	dir := t.TempDir()
	latest := filepath.Join(dir, checkpoints.Latest)
	stopAt(t, 3, tiny(), train.Options{Dir: dir})
	early := must(os.ReadFile(latest))
	stopAt(t, 11, tiny(), train.Options{Dir: dir})
	must(0, os.WriteFile(latest, early, 0o666)) // as if it had been killed
	stopAt(t, 7, tiny(), train.Options{Dir: dir})
	must(run(dir, "train.steps=7")) // which only validates

	for tag, column := range map[string]string{"train/cost": "cost", "train/learning_rate": "learning_rate", "validation/cost": "validation_cost"} {
		var want []point
		for step, cell := range metrics(dir)[column] {
			if cell != "" {
				want = append(want, point{uint64(step), must(strconv.ParseFloat(cell, 64))})
			}
		}
		if got := curve(dir, tag); !slices.EqualFunc(got, want, func(a, b point) bool { return a.step == b.step && math.Abs(a.value/b.value-1) < 1e-6 }) {
			t.Errorf("%s is\n%v, want\n%v", tag, got, want)
		}
	}
}

type point struct {
	step  uint64
	value float64
}

// curve reads a folder's event files as TensorBoard does, where a start
// event drops the points from its step on.
func curve(dir, tag string) (points []point) {
	const stepField, summaryField, startField = 2, 5, 7
	for _, path := range must(filepath.Glob(filepath.Join(dir, "*tfevents*"))) {
		for data := must(os.ReadFile(path)); len(data) > 0; {
			end := 12 + binary.LittleEndian.Uint64(data)
			event, step := fields(data[12:end]), uint64(0)
			if data = data[end+4:]; event[stepField] != nil {
				step, _ = protowire.ConsumeVarint(event[stepField][0])
			}
			if event[startField] != nil {
				points = slices.DeleteFunc(points, func(p point) bool { return p.step >= step })
			}
			for _, value := range fields(slices.Concat(event[summaryField]...))[1] {
				if scalar := fields(value); string(scalar[1][0]) == tag {
					points = append(points, point{step, float64(math.Float32frombits(binary.LittleEndian.Uint32(scalar[2][0])))})
				}
			}
		}
	}
	return points
}

// fields splits a message of Protocol Buffers.
func fields(message []byte) map[protowire.Number][][]byte {
	all := map[protowire.Number][][]byte{}
	for len(message) > 0 {
		number, kind, start := protowire.ConsumeTag(message)
		end := start + protowire.ConsumeFieldValue(number, kind, message[start:])
		value := message[start:end]
		if kind == protowire.BytesType {
			value, _ = protowire.ConsumeBytes(value)
		}
		all[number], message = append(all[number], value), message[end:]
	}
	return all
}
