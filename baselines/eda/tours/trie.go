package tours

import "slices"

// trie counts the nodes that were seen in contexts too rare for a [bin], such as
// after two nodes. It stores only those, each with a tally of what came next. Its
// first entries are roots.
type trie []entry

// entry is followed by the size entries from first on, which have room for a power of two.
type entry struct {
	node, size   uint16
	count, first int32
}

func (t *trie) reset(roots int) { *t = append((*t)[:0], make(trie, roots)...) }

// add counts a node after an entry, and returns the node's entry. Frequent nodes
// drift to the front, where they are found soonest.
func (t *trie) add(after, node int32) int32 {
	parent := (*t)[after]
	entries := (*t)[parent.first:][:parent.size]
	for i := range entries {
		if entries[i].node != uint16(node) {
			continue
		}
		if entries[i].count++; i > 0 && entries[i].count > entries[i/2].count {
			entries[i], entries[i/2] = entries[i/2], entries[i]
			i /= 2
		}
		return parent.first + int32(i)
	}
	if size := len(entries); size&(size-1) == 0 {
		room := max(2*size, 1)
		parent.first, *t = int32(len(*t)), slices.Grow(*t, room)[:len(*t)+room]
		copy((*t)[parent.first:], entries)
	}
	added := parent.first + int32(parent.size)
	parent.size++
	(*t)[after], (*t)[added] = parent, entry{node: uint16(node), count: 1}
	return added
}

// tally is the nodes that were seen in one context.
type tally struct {
	entries []entry
	of      *trie
}

func (t *trie) following(e entry) tally { return tally{(*t)[e.first:][:e.size], t} }

// root is the tally of what follows a root.
func (t *trie) root(i int32) tally { return t.following((*t)[i]) }

// after is the tally of what follows a node, which is empty if it was never seen.
func (t tally) after(node int32) tally {
	for _, e := range t.entries {
		if e.node == uint16(node) {
			return t.of.following(e)
		}
	}
	return tally{}
}
