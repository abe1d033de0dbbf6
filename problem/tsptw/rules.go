package tsptw

import (
	"cmp"

	"github.com/wend/wend/problem"
)

// Start returns an empty route at the depot. The rules look only a few
// deadlines ahead, so a route may end late. Its Cost then holds a penalty.
func (p Problem) Start(in *problem.Instance) problem.State {
	scale := in.UnitScale()
	return &state{Walk: problem.NewWalk(in), timing: timing{
		day: newDay(in, scale), soonest: newSoonest(in),
		side: 1 / scale, weight: cmp.Or(p.LatePenalty, defaultPenalty), clock: in.Windows[0].Open,
	}}
}

type state struct {
	problem.Walk
	timing
}

type timing struct {
	day            day
	soonest        *soonest
	side, weight   float64
	clock, penalty float64
}

// Allowed appends the nodes after which the earliest deadlines can still be met.
// Where there is none the route will be late, and the earliest deadline is next.
func (s *state) Allowed(into []int32) []int32 {
	u := urgent{windows: s.Instance.Windows, soonest: s.soonest}
	u.find(s.Left)
	windows, before := s.Instance.Windows, len(into)
	for _, node := range s.Left {
		if windows[node].Open <= u.deadlines[0] && u.allows(node, s.start(node)) {
			into = append(into, node)
		}
	}
	if len(into) == before {
		into = append(into, u.nodes[0])
	}
	return into
}

// start is when a visit to the node would begin if it came next.
func (s *state) start(node int32) float64 {
	return max(s.clock+s.Instance.Dist(s.At, node), s.Instance.Windows[node].Open)
}

// fine is the penalty for a visit that starts at the given time.
func (s *state) fine(node int32, start float64) float64 {
	deadline := s.Instance.Windows[node].Close
	if problem.Fits(start, deadline) {
		return 0
	}
	return s.weight * (start - deadline + s.side)
}

func (s *state) Apply(move int32) {
	s.clock = s.start(move)
	s.penalty += s.fine(move, s.clock)
	s.Walk.Apply(move)
}

func (s *state) Observe(c *problem.Context) {
	s.Walk.Observe(c)
	c.Scalars[0] = float32(s.day.share(s.clock))
}

func (s *state) CopyFrom(other problem.State) {
	from := other.(*state)
	s.Copy(&from.Walk)
	s.timing = from.timing
}

func (s *state) Cost() float64 { return s.Walk.Cost() + s.penalty + s.fine(0, s.start(0)) }
