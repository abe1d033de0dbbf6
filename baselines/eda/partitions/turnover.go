package partitions

import "slices"

// turnover remembers a selection, so that a model counts only what has changed.
type turnover struct {
	rows, spare [][]uint64
	entered     [][]uint64
}

// next returns what turns the last selection into this one. Survivors keep their
// order and the worst leave, so one pass finds them. If starting afresh is less
// work, or was asked for, all the solutions enter and none leave.
func (t *turnover) next(solutions [][]uint64, restart bool) (entered, left [][]uint64, afresh bool) {
	if len(t.spare) != len(solutions) {
		t.spare = newRows(len(solutions), len(solutions[0]))
	}
	t.entered, left = t.entered[:0], t.rows
	for i, x := range solutions {
		if len(left) > 0 && slices.Equal(x, left[0]) {
			left = left[1:]
		} else {
			t.entered = append(t.entered, x)
		}
		copy(t.spare[i], x)
	}
	t.rows, t.spare = t.spare, t.rows
	if restart || len(t.entered)+len(left) >= len(solutions) {
		return solutions, nil, true
	}
	return t.entered, left, false
}
