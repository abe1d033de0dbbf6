package tours

import "slices"

// tally counts the nodes that were seen in a context too rare for a [bin], such as
// after two nodes. It stores only those, each with a tally of what came next.
type tally []entry

type entry struct {
	node, count int32
	next        tally
}

// add counts a node, and returns the tally of what follows it. Frequent nodes
// drift to the front, where they are found soonest.
func (t *tally) add(node int32) *tally {
	entries := *t
	for i := range entries {
		if entries[i].node != node {
			continue
		}
		if entries[i].count++; i > 0 && entries[i].count > entries[i/2].count {
			entries[i], entries[i/2] = entries[i/2], entries[i]
			i /= 2
		}
		return &entries[i].next
	}
	entries = slices.Grow(entries, 1)[:len(entries)+1]
	last := &entries[len(entries)-1]
	*t, *last = entries, entry{node, 1, last.next[:0]}
	return &last.next
}

// after is the tally of what follows a node, which is empty if it was never seen.
func (t tally) after(node int32) tally {
	for i := range t {
		if t[i].node == node {
			return t[i].next
		}
	}
	return nil
}
