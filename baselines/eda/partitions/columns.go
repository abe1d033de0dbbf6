package partitions

import (
	"sync"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/kernel"
)

// lanes is how many solutions a column holds.
const lanes = len(kernel.Bits{}) * wordBits

func batchesOf(solutions int) int { return (solutions + lanes - 1) / lanes }

// columns hold each variable of up to 256 solutions, padded to whole words.
type columns struct{ of []kernel.Bits }

var spareColumns = sync.Pool{New: func() any { return new(columns) }}

// newColumns returns columns of zeros, which the caller frees.
func newColumns(words int) *columns {
	c := spareColumns.Get().(*columns)
	c.of = append(c.of[:0], make([]kernel.Bits, words*wordBits)...)
	return c
}

func (c *columns) free() { spareColumns.Put(c) }

func (c *columns) square(word int) *[wordBits]kernel.Bits {
	return (*[wordBits]kernel.Bits)(c.of[word*wordBits:])
}

func toColumns(rows [][]uint64) *columns {
	c := newColumns(len(rows[0]))
	for word := range rows[0] {
		square := c.square(word)
		for lane, row := range rows {
			*cell(square, lane) = row[word]
		}
		kernel.TransposeBits(square)
	}
	return c
}

// toRows undoes toColumns, and frees the columns.
func (c *columns) toRows(rows [][]uint64) {
	for word := range rows[0] {
		square := c.square(word)
		kernel.TransposeBits(square)
		for lane, row := range rows {
			row[word] = *cell(square, lane)
		}
	}
	c.free()
}

// cell is a lane's word in a transposed square.
func cell(square *[wordBits]kernel.Bits, lane int) *uint64 {
	return &square[uint(lane)%wordBits][uint(lane)/wordBits%4]
}

// eachBatch calls do, in parallel, with the columns of each 256 solutions.
func eachBatch(s eda.Selection[uint64], solutions [][]uint64, do func(batch int, c *columns)) {
	s.For(batchesOf(len(solutions)), func(_, b int) {
		c := toColumns(batchAt(solutions, b))
		do(b, c)
		c.free()
	})
}

func batchAt(solutions [][]uint64, b int) [][]uint64 {
	return solutions[b*lanes : min((b+1)*lanes, len(solutions))]
}

// marginals counts each variable's ones in the selection.
func marginals(s eda.Selection[uint64], n int) []int {
	ones := make([]int, n)
	var lock sync.Mutex
	eachBatch(s, s.Solutions, func(_ int, c *columns) {
		lock.Lock()
		defer lock.Unlock()
		for v := range ones {
			ones[v] += countOnes(c.of[v][:])
		}
	})
	return ones
}
