package dpdp

import (
	"slices"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/stream"
)

// state is a partial solution.
type state struct {
	key  uint64 // a hash of the visited nodes
	cost float64
	used float64 // the vehicle's load, or the clock
	// score and parent describe a state on its way into a layer.
	score, parent int32
}

// group is the states of a layer that are at one node.
type group struct {
	node       int32
	first, end int32
	best       int32 // none of their scores is higher
}

// layer is the beam after some number of moves.
type layer struct {
	groups  []group
	states  []state
	scores  []int32
	parents []int32 // in the layer before, or in this one for a state at the depot
	// visited is (words, stride), with a bit for each node. Node 0 is never
	// marked, since every route has still to end there.
	visited       []uint32
	words, stride int
}

const wordBits = 32

// bit marks a node in its word.
func bit(node int32) uint32 { return 1 << (node % wordBits) }

// nodeKey is what a visit to a node adds to a key.
func nodeKey(node int32) uint64 { return stream.Mix(uint64(node)) }

// empty makes room for some states that visit so many nodes.
func (l *layer) empty(room, nodes int) {
	room += kernel.BeamBlock
	l.words, l.stride = (nodes+wordBits-1)/wordBits, room
	l.groups, l.visited = l.groups[:0], resized(l.visited, l.words*room)
	l.states, l.scores, l.parents = resized(l.states, room), resized(l.scores, room), resized(l.parents, room)
}

// resized returns a slice of the given length, with unspecified contents.
func resized[T any](s []T, length int) []T {
	if length > cap(s) {
		return make([]T, length, length+length/8)
	}
	return s[:length]
}

func (l *layer) size() int {
	if len(l.groups) == 0 {
		return 0
	}
	return int(l.groups[len(l.groups)-1].end)
}

// add appends a group, whose states are yet to be filled in.
func (l *layer) add(node int32, size int) {
	first := int32(l.size())
	l.groups = append(l.groups, group{node: node, first: first, end: first + int32(size)})
}

// word is one word of every state's visited set.
func (l *layer) word(w int) []uint32 { return l.visited[w*l.stride:][:l.stride] }

func (l *layer) hasVisited(state, node int32) bool {
	return l.visited[int(node/wordBits)*l.stride+int(state)]&bit(node) != 0
}

// inherit gives a group the visited sets of its parents, with one more node
// unless that is 0.
func (l *layer) inherit(g group, from *layer, node int32) {
	mark := func(w int) uint32 { return bit(node) * uint32(count(node != 0 && w == int(node/wordBits))) }
	for w := 0; w < l.words; w += 2 {
		v := min(w+1, l.words-1)
		gather(l.word(w)[g.first:], l.word(v)[g.first:], from.word(w), from.word(v), l.parents[g.first:g.end], mark(w), mark(v))
	}
}

// gather copies two words of each parent, with marks added.
//
//go:noinline
func gather(a, b, oldA, oldB []uint32, parents []int32, markA, markB uint32) {
	a, b, oldB = a[:len(parents)], b[:len(parents)], oldB[:len(oldA)]
	for i, parent := range parents {
		a[i], b[i] = oldA[parent]|markA, oldB[parent]|markB
	}
}

// sample makes l every so-manieth state of another layer.
func (l *layer) sample(from *layer, every int32) {
	l.empty(from.size()/int(every)+1, from.words*wordBits)
	size := int32(0)
	for _, g := range from.groups {
		first := size
		for i := size*every + every/2; i < g.end; i += every {
			l.states[size], l.scores[size], l.parents[size] = from.states[i], from.scores[i], i
			size++
		}
		if size > first {
			l.groups = append(l.groups, group{g.node, first, size, slices.Max(l.scores[first:size])})
		}
	}
	l.inherit(group{end: size}, from, 0)
}
