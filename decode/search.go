package decode

import (
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

const (
	// blockMoves bounds paths × nodes in a block of independent paths.
	blockMoves = 1 << 20
	// maxTrail bounds the moves on record at one time, 12 bytes each.
	maxTrail = 1 << 27
	// stay is the only move of a complete path, which waits for the others.
	stay = -1
)

// partial is a path under way.
type partial struct {
	state   problem.State
	last    int32   // index in the trail of the latest move, or -1
	count   int32   // how many samples have taken this path
	group   int32   // in a diverse beam
	logProb float64 // of the moves so far
	gumbel  float64 // in a stochastic beam, the perturbed logProb
	cost    float64 // once complete
}

// child is a path's chosen extension by one move.
type child struct {
	parent, move, count int32
	logProb, gumbel     float64
	score               float64 // what a beam ranks by
}

// link is a move and the index of the one before, so paths share prefixes.
type link struct {
	before, move int32
	logProb      float32 // of this move
}

// A chooser is what tells one decoder from another. At each step it sees the
// moves of each live path, in order, and leaves its choice in search.children.
type chooser interface {
	begin(s *search)
	expand(s *search, parent int32, moves []int32, logProbs []float32)
	end(s *search)
}

// search is the state of one run of a decoder.
type search struct {
	Task
	ctx    context.Context
	finish func([]partial)
	nodes  int
	// temperature is that of the decoders that sample.
	temperature float64
	imposed     int // leading moves that the policy does not choose

	live, next []partial
	children   []child
	trail      []link
	start      problem.State
	spare      []problem.State
	heir       []int32 // for each live path, the child that takes over its state

	block block
	urn   urn
	beam  selection
	// penalties, in a diverse beam, has an entry for stay and then for each move.
	penalties []float64
}

func (s *search) reset(ctx context.Context, task Task, finish func([]partial)) {
	s.Task, s.ctx, s.finish, s.nodes = task, ctx, finish, task.Instance.Size()
	s.temperature, s.imposed = 1, 0
	s.start = task.Problem.Start(task.Instance)
	// States belong to one instance, so only the slices are reused.
	s.live, s.spare = s.live[:0], s.spare[:0]
}

// plant drops the live paths, and returns the one empty path that replaces them.
func (s *search) plant() *partial {
	for i := range s.live {
		s.spare = append(s.spare, s.live[i].state)
	}
	s.trail, s.children = s.trail[:0], s.children[:0]
	s.live = append(s.live[:0], partial{state: s.clone(s.start), last: -1, count: 1})
	return &s.live[0]
}

func (s *search) clone(state problem.State) problem.State {
	var twin problem.State
	if last := len(s.spare) - 1; last >= 0 {
		twin, s.spare = s.spare[last], s.spare[:last]
	} else {
		twin = s.Problem.Start(s.Instance)
	}
	twin.CopyFrom(state)
	return twin
}

// blockSize is how many independent paths to follow at once.
func (s *search) blockSize() int { return max(1, blockMoves/max(1, s.nodes)) }

// maxMoves is the length past which a solution is taken never to end.
func maxMoves(nodes int) int { return 1000 + 50*nodes }

// grow extends the live paths until all are complete, and hands them over.
func (s *search) grow(choose chooser) error {
	for depth := 0; slices.ContainsFunc(s.live, func(p partial) bool { return !p.state.Done() }); depth++ {
		if depth >= maxMoves(s.nodes) || len(s.trail) > maxTrail {
			return fmt.Errorf("the rules have not finished a solution after %d moves", depth)
		}
		s.children = s.children[:0]
		choose.begin(s)
		if err := s.expand(choose); err != nil {
			return err
		}
		choose.end(s)
		if err := s.advance(); err != nil {
			return err
		}
	}
	for i := range s.live {
		p := &s.live[i]
		if p.cost = p.state.Cost(); math.IsNaN(p.cost) || math.IsInf(p.cost, 0) {
			return fmt.Errorf("the rules give a cost of %v to the moves %s", p.cost, tail(s.moves(p)))
		}
	}
	s.finish(s.live)
	return nil
}

// ErrNotFinite is wrapped by the error for a policy that gives NaN, as one does
// after its training has diverged.
var ErrNotFinite = errors.New("the policy's probabilities are not finite")

// advance replaces the live paths with the chosen children. A path's last child
// takes over its state, so only a fork costs a copy.
func (s *search) advance() error {
	if len(s.children) == 0 {
		return ErrNotFinite
	}
	s.assignHeirs()
	s.next = s.next[:0]
	for i, c := range s.children {
		if !(c.logProb > math.Inf(-1)) {
			return ErrNotFinite
		}
		p := s.live[c.parent]
		moveLogProb := float32(c.logProb - p.logProb)
		p.count, p.logProb, p.gumbel = c.count, c.logProb, c.gumbel
		if s.heir[c.parent] != int32(i) {
			p.state = s.clone(p.state)
		}
		if c.move != stay {
			p.state.Apply(c.move)
			s.trail = append(s.trail, link{p.last, c.move, moveLogProb})
			p.last = int32(len(s.trail) - 1)
		}
		s.next = append(s.next, p)
	}
	s.live, s.next = s.next, s.live
	return nil
}

// assignHeirs finds each path's last child, and frees the states of the childless.
func (s *search) assignHeirs() {
	s.heir = resize(s.heir, len(s.live))
	for i := range s.heir {
		s.heir[i] = -1
	}
	for i := range s.children {
		s.heir[s.children[i].parent] = int32(i)
	}
	for i, heir := range s.heir {
		if heir < 0 {
			s.spare = append(s.spare, s.live[i].state)
		}
	}
}

// moves reads a path's moves from the trail.
func (s *search) moves(p *partial) []int32 {
	moves := make([]int32, 0, s.nodes)
	for at := p.last; at >= 0; at = s.trail[at].before {
		moves = append(moves, s.trail[at].move)
	}
	slices.Reverse(moves)
	return moves
}

// moveLogProbs reads the log-probabilities of a path's moves from the trail.
func (s *search) moveLogProbs(p *partial, moves int) []float32 {
	logProbs := make([]float32, moves)
	for at := p.last; at >= 0; at = s.trail[at].before {
		moves--
		logProbs[moves] = s.trail[at].logProb
	}
	return logProbs
}

// tail shows the end of a path in an error.
func tail(moves []int32) string {
	const shown = 10
	if len(moves) > shown {
		return "[… " + fmt.Sprint(moves[len(moves)-shown:])[1:]
	}
	return fmt.Sprint(moves)
}

// resize returns a slice of n entries of any value, in old's memory if it fits.
func resize[T any](old []T, n int) []T { return slices.Grow(old[:0], n)[:n] }
