package pickle

import "fmt"

const (
	maxDepth = 100     // of nested containers
	maxStack = 1 << 20 // values not yet in a container; Python writes batches of 1,000
	// The values that a pickle repeats may add up to maxRepetition times its
	// size, or to smallRepetition bytes.
	maxRepetition   = 16
	smallRepetition = 16 << 20
)

var (
	errDeep    = fmt.Errorf("the pickle is nested more than %d deep", maxDepth)
	errRepeats = fmt.Errorf("the pickle repeats shared values, to more than %d times its size", maxRepetition)
)

// stack mirrors the unpickler's stack and memo, with each value's extent in its place.
type stack struct {
	values []extent
	marks  []int
	memo   []int // the bytes of each stored value
	stored int   // where the next store goes, if it gives no index
	room   int   // the bytes that may still be repeated
}

// An extent is a value's nesting, and the bytes that it would take with nothing shared.
type extent struct {
	depth, bytes int
	slot         int // in the memo, from 1; or 0
}

// apply follows an instruction of so many bytes. The index is into the memo.
func (s *stack) apply(op *opcode, bytes, index int) error {
	taken, err := s.take(op)
	if err != nil {
		return err
	}
	if taken.bytes += bytes; len(s.values) == 0 && (op.effect == fill || op.effect == store) {
		return errStack
	}
	switch op.effect {
	case push:
		s.values = append(s.values, taken)
	case fill:
		top := &s.values[len(s.values)-1]
		if top.depth, top.bytes = max(top.depth, taken.depth), top.bytes+taken.bytes; top.slot > 0 {
			s.memo[top.slot-1] = top.bytes
		}
	case mark:
		s.marks = append(s.marks, len(s.values))
	case store:
		top := &s.values[len(s.values)-1]
		s.memo = append(s.memo, make([]int, max(0, index+1-len(s.memo)))...)
		if s.memo[index] == 0 {
			s.stored++
		}
		s.memo[index], top.slot = top.bytes, index+1
	case repeat:
		return s.repeat(index)
	}
	if taken.depth > maxDepth || len(s.marks) > maxDepth || len(s.values) > maxStack {
		return errDeep
	}
	return nil
}

func (s *stack) repeat(index int) error {
	if index >= len(s.memo) || len(s.values) == maxStack {
		return errStack
	}
	if s.room -= s.memo[index]; s.room < 0 {
		return errRepeats
	}
	s.values = append(s.values, extent{bytes: s.memo[index], slot: index + 1})
	return nil
}

// take pops an opcode's values, and returns the extent of what holds them.
func (s *stack) take(op *opcode) (holder extent, err error) {
	keep := len(s.values) - op.pops
	if op.marked {
		if len(s.marks) == 0 {
			return holder, errStack
		}
		keep, s.marks = s.marks[len(s.marks)-1], s.marks[:len(s.marks)-1]
	}
	if keep < 0 || keep > len(s.values) {
		return holder, errStack
	}
	for _, inner := range s.values[keep:] {
		holder.depth, holder.bytes = max(holder.depth, inner.depth+1), holder.bytes+inner.bytes
	}
	s.values = s.values[:keep]
	return holder, nil
}
