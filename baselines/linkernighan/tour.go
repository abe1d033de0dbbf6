package linkernighan

import (
	"math"
	"slices"
)

// plainSize is the number of nodes up to which reversing an array is fastest.
const plainSize = 12_000

// flipWork is the number of nodes that can be moved in the time that it takes to
// find a reversal.
const flipWork = 300

// tour is a cycle in which a path can be reversed. A small one is an array. In
// a large one the array is cut into about √n blocks, and the cycle is a list of
// blocks, each read in either direction (after Fredman et al. 1995).
type tour struct {
	order []int32
	place []int32 // of each node in order

	blocks  []block
	blockOf []int32 // by node; nil in a small tour
	list    []int32 // the blocks in the order of the cycle
	rank    []int32 // of each block in list
	spare   []int32

	// work counts the nodes that reversals have moved, and flipWork for each.
	work int64
}

// block is the nodes of tour.order from place first to place last, by steps of
// +1 or -1.
type block struct{ first, last, step int32 }

func newTour(nodes []int32, blocked bool) tour {
	t := tour{place: make([]int32, len(nodes))}
	if blocked {
		t.blockOf = make([]int32, len(nodes))
	}
	t.set(slices.Clone(nodes))
	return t
}

func (t *tour) blockSize() int32 { return int32(math.Sqrt(float64(len(t.order)))) }

// set makes the cycle that of nodes, which it keeps.
func (t *tour) set(nodes []int32) {
	t.order, t.blocks, t.list, t.rank = nodes, t.blocks[:0], t.list[:0], t.rank[:0]
	for p, v := range nodes {
		t.place[v] = int32(p)
	}
	n, size := int32(len(nodes)), t.blockSize()
	for first := int32(0); first < n && t.blockOf != nil; first += size {
		t.list = append(t.list, t.addBlock(block{first, min(first+size, n) - 1, 1}))
	}
}

func (t *tour) addBlock(b block) int32 {
	id := int32(len(t.blocks))
	t.blocks, t.rank = append(t.blocks, b), append(t.rank, id)
	for _, v := range t.span(b) {
		t.blockOf[v] = id
	}
	return id
}

func (t *tour) span(b block) []int32 { return t.order[min(b.first, b.last) : max(b.first, b.last)+1] }

// appendTo lists the nodes in the order of the cycle.
func (t *tour) appendTo(nodes []int32) []int32 {
	if t.blockOf == nil {
		return append(nodes, t.order...)
	}
	for _, id := range t.list {
		start := len(nodes)
		if nodes = append(nodes, t.span(t.blocks[id])...); t.blocks[id].step < 0 {
			slices.Reverse(nodes[start:])
		}
	}
	return nodes
}

// around returns the nodes before and after v.
func (t *tour) around(v int32) (before, after int32) {
	if p := int(t.place[v]); t.blockOf == nil && p > 0 && p+1 < len(t.order) {
		return t.order[p-1], t.order[p+1]
	}
	return t.aroundAnywhere(v)
}

func (t *tour) aroundAnywhere(v int32) (before, after int32) {
	p := t.place[v]
	if t.blockOf == nil {
		return t.order[wrap(p-1, len(t.order))], t.order[wrap(p+1, len(t.order))]
	}
	id := t.blockOf[v]
	b := &t.blocks[id]
	before, after = p-b.step, p+b.step
	if p == b.first {
		before = t.blocks[t.list[wrap(t.rank[id]-1, len(t.list))]].last
	}
	if p == b.last {
		after = t.blocks[t.list[wrap(t.rank[id]+1, len(t.list))]].first
	}
	return t.order[before], t.order[after]
}

func wrap(i int32, n int) int32 {
	switch {
	case i < 0:
		return i + int32(n)
	case int(i) >= n:
		return i - int32(n)
	}
	return i
}

func (t *tour) next(v int32) int32 {
	_, after := t.around(v)
	return after
}

// key rises along the cycle, from some node once round.
func (t *tour) key(v int32) int64 {
	if t.blockOf == nil {
		return int64(t.place[v])
	}
	id := t.blockOf[v]
	return int64(t.rank[id])<<32 + int64(t.blocks[id].step*t.place[v])
}

// reverse turns round the path from a on to b, or else the rest of the cycle.
func (t *tour) reverse(a, b int32) {
	if t.work += flipWork; t.blockOf == nil {
		_, count := reverseRange(t.order, t.place, t.place[a], t.place[b])
		t.work += int64(count)
		return
	}
	if t.blockOf[a] == t.blockOf[b] && t.key(a) <= t.key(b) {
		reverseRange(t.order, t.place, min(t.place[a], t.place[b]), max(t.place[a], t.place[b]))
		return
	}
	if len(t.list) > 3*int(t.blockSize())+4 {
		nodes := t.appendTo(t.spare[:0])
		t.spare = t.order
		t.set(nodes)
	}
	after := t.next(b)
	t.splitBefore(a)
	t.splitBefore(after)
	first, count := reverseRange(t.list, t.rank, t.rank[t.blockOf[a]], t.rank[t.blockOf[b]])
	for i := range count {
		b := &t.blocks[t.list[wrap(first+i, len(t.list))]]
		*b = block{b.last, b.first, -b.step}
	}
}

// reverseRange reverses a circular list from place i on to place j, or the rest
// of it if that is shorter, and updates the items' places. It returns the range
// that it reversed.
func reverseRange(items, place []int32, i, j int32) (first, count int32) {
	n := int32(len(items))
	if count = wrap(j-i, len(items)) + 1; 2*count > n {
		i, j, count = wrap(j+1, len(items)), wrap(i-1, len(items)), n-count
	}
	first = i
	for swaps := count / 2; swaps > 0; i, j = wrap(i, len(items)), wrap(j, len(items)) {
		run := min(swaps, n-i, j+1)
		for swaps -= run; run > 0; run, i, j = run-1, i+1, j-1 {
			a, b := items[i], items[j]
			items[i], items[j] = b, a
			place[a], place[b] = j, i
		}
	}
	return first, count
}

// splitBefore makes v the first node of a block. The smaller part of its
// present block becomes a new one.
func (t *tour) splitBefore(v int32) {
	id, p := t.blockOf[v], t.place[v]
	head := t.blocks[id]
	if p == head.first {
		return
	}
	tail := head
	head.last, tail.first = p-head.step, p
	rank := t.rank[id]
	if len(t.span(head)) < len(t.span(tail)) {
		t.blocks[id] = tail
		t.list = slices.Insert(t.list, int(rank), t.addBlock(head))
	} else {
		t.blocks[id] = head
		t.list = slices.Insert(t.list, int(rank)+1, t.addBlock(tail))
	}
	for ; int(rank) < len(t.list); rank++ {
		t.rank[t.list[rank]] = rank
	}
}
