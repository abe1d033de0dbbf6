package train

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"

	"github.com/wend/wend/internal/tensorboard"
)

const metricsHeader = "step,instances,seconds,cost,loss,entropy,gradient_norm,learning_rate," +
	"instances_per_second,validation_cost,gradient_variance\n"

// row is one line of the metrics file. What was not measured is NaN.
type row struct {
	steps     int
	instances int64
	elapsed   time.Duration

	cost, loss, entropy, gradientNorm, learningRate, rate float64
	validationCost, gradientVariance                      float64
}

func emptyRow() row {
	nan := math.NaN()
	return row{0, 0, 0, nan, nan, nan, nan, nan, nan, nan, nan}
}

// measures are the columns after seconds, as TensorBoard names them.
func (r row) measures() []tensorboard.Scalar {
	return []tensorboard.Scalar{
		{Tag: "train/cost", Value: r.cost}, {Tag: "train/loss", Value: r.loss}, {Tag: "train/entropy", Value: r.entropy},
		{Tag: "train/gradient_norm", Value: r.gradientNorm}, {Tag: "train/learning_rate", Value: r.learningRate},
		{Tag: "train/instances_per_second", Value: r.rate},
		{Tag: "validation/cost", Value: r.validationCost}, {Tag: "validation/gradient_variance", Value: r.gradientVariance},
	}
}

// metrics is a CSV file of numbers with a row for each step, and the same
// numbers as TensorBoard's events.
type metrics struct {
	file   *os.File
	events *tensorboard.Writer
	// last is the last row that the file was opened with, and elapsed its time.
	last    string
	elapsed time.Duration
}

// openMetrics goes on after the row of the given step. Later rows, which a
// killed run leaves, are cut off: those steps will be taken again.
func openMetrics(path string, steps int) (*metrics, error) {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, 0o666)
	if err != nil {
		return nil, err
	}
	m := &metrics{file: file, events: tensorboard.NewWriter(filepath.Dir(path), steps+1)}
	if err := m.cutAfter(steps); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return m, nil
}

func (m *metrics) cutAfter(steps int) error {
	var end int64
	for reader := bufio.NewReader(m.file); ; {
		line, err := reader.ReadString('\n')
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return err
		}
		if step, elapsed, ok := parseRow(line); ok {
			if step > steps {
				break
			}
			m.last, m.elapsed = line, max(elapsed, 0)
		}
		end += int64(len(line))
	}
	if err := m.file.Truncate(end); err != nil {
		return err
	}
	_, err := m.file.Seek(end, io.SeekStart)
	if err == nil && end == 0 {
		_, err = m.file.WriteString(metricsHeader)
	}
	return err
}

func parseRow(line string) (steps int, elapsed time.Duration, ok bool) {
	fields := strings.SplitN(line, ",", 4)
	if len(fields) < 4 {
		return 0, 0, false
	}
	steps, stepsErr := strconv.Atoi(fields[0])
	elapsed, timeErr := time.ParseDuration(fields[2] + "s")
	return steps, elapsed, stepsErr == nil && timeErr == nil
}

func (m *metrics) write(r row) error {
	line := fmt.Appendf(nil, "%d,%d,%.3f", r.steps, r.instances, r.elapsed.Seconds())
	measures := r.measures()
	for _, measure := range measures {
		line = appendCells(line, measure.Value)
	}
	_, err := m.file.Write(append(line, '\n'))
	return cmp.Or(err, m.events.Write(r.steps, measures...))
}

// amend fills in the validation of the last row, before any other is written.
func (m *metrics) amend(r row) error {
	const blank = ",,\n"
	if !strings.HasSuffix(m.last, blank) {
		return nil
	}
	if _, err := m.file.Seek(-int64(len(blank)), io.SeekEnd); err != nil {
		return err
	}
	_, err := m.file.Write(append(appendCells(nil, r.validationCost, r.gradientVariance), '\n'))
	return cmp.Or(err, m.events.Write(r.steps, r.measures()...))
}

func (m *metrics) close() error { return errors.Join(m.file.Close(), m.events.Close()) }

func appendCells(line []byte, values ...float64) []byte {
	for _, value := range values {
		if line = append(line, ','); !math.IsNaN(value) {
			line = strconv.AppendFloat(line, value, 'g', 7, 64)
		}
	}
	return line
}
