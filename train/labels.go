package train

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"hash/fnv"
	"os"
	"sync"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

// labels are a teacher's solutions, each found once. A label is known by a hash
// of its instance and its teacher, which also seeds the teacher. So runs can
// share a file of them, and get the labels that they would have found.
type labels struct {
	method string
	solve  rl.Solver
	ranks  *nn.Ranks

	mu    sync.Mutex
	known map[uint64][][]int32
	file  *os.File // nil where labels stay in memory
	fresh []byte   // the lines that the other ranks have yet to see
}

// label is a line of the file.
type label struct {
	Key    uint64    `json:"key,string"`
	Routes [][]int32 `json:"routes"`
	Sum    uint32    `json:"checksum"`
}

func (l label) checksum() uint32 { return crc32.ChecksumIEEE(fmt.Append(nil, l.Key, l.Routes)) }

// labelsHeader is the file's first line, which keeps labels out of other files.
const labelsHeader = `{"wend":"labels"}`

func newLabels(s *source, method string, ranks *nn.Ranks) (*labels, error) {
	solve, err := s.teacher(method)
	return &labels{method: method, solve: solve, ranks: ranks, known: map[uint64][][]int32{}}, err
}

// open reads the labels in a file, and has new ones added to it.
func (l *labels) open(path string) error {
	text, err := os.ReadFile(path)
	if err != nil && !errors.Is(err, os.ErrNotExist) {
		return err
	}
	if len(text) > 0 && !bytes.HasPrefix(text, []byte(labelsHeader)) {
		return fmt.Errorf("%s is not a file of labels; choose another name", path)
	}
	if l.learn(text); l.ranks.Rank() > 0 {
		return nil
	}
	if l.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666); err == nil && len(text) == 0 {
		_, err = l.file.WriteString(labelsHeader)
	}
	return err
}

func (l *labels) learn(text []byte) {
	for line := range bytes.Lines(text) {
		// The instance of a line that is torn or damaged is solved again.
		if next := (label{}); json.Unmarshal(line, &next) == nil && next.Sum == next.checksum() {
			l.known[next.Key] = next.Routes
		}
	}
}

// of is the teacher's solution of an instance, which may be infeasible.
func (l *labels) of(ctx context.Context, instance *problem.Instance) (problem.Solution, error) {
	sum := fnv.New64a()
	fmt.Fprint(sum, l.method)
	describe(sum, instance)
	key := sum.Sum64()

	l.mu.Lock()
	routes, ok := l.known[key]
	l.mu.Unlock()
	if ok {
		return problem.Solution{Routes: routes}, nil
	}
	solution, err := l.solve(ctx, instance, key)
	// An interrupted teacher answers with its best so far, which must not be kept.
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return problem.Solution{}, fmt.Errorf("teacher %s: %w", l.method, err)
	}
	return solution, l.add(label{Key: key, Routes: solution.Routes})
}

func (l *labels) add(next label) error {
	next.Sum = next.checksum()
	line, err := json.Marshal(next)
	if err != nil {
		return err
	}
	line = append([]byte{'\n'}, line...)
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.known[next.Key] = next.Routes; l.ranks == nil {
		return l.write(line)
	}
	l.fresh = append(l.fresh, line...)
	return nil
}

// share tells every rank the others' new labels. Rank 0 alone writes them, since
// appends from several machines to one file can overwrite each other.
func (l *labels) share() error {
	lines, err := l.ranks.Concat(l.fresh)
	if err != nil {
		return err
	}
	l.fresh = nil
	l.learn(lines)
	return l.write(lines)
}

func (l *labels) write(lines []byte) (err error) {
	if l.file != nil && len(lines) > 0 {
		_, err = l.file.Write(lines)
	}
	return err
}

func (l *labels) close() error {
	if l == nil || l.file == nil {
		return nil
	}
	return l.file.Close()
}
