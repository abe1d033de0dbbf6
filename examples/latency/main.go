// Latency is wend with one more problem, the travelling repairman's: a route from
// the depot that makes the sum of the customers' waiting times least.
//
//	go run ./examples/latency train quick-latency20
package main

import (
	"github.com/wend/wend/cli"
	"github.com/wend/wend/problem"
)

func init() {
	problem.Problems.Register("latency", "the least total waiting time", func() problem.Problem { return new(latency) })
}

func main() { cli.Main() }

// latency takes the keys points and clusters from Scatter.
type latency struct{ problem.Scatter }

// The compiler now names any method that is missing.
var _ problem.Sequential = latency{}

func (p latency) Generate(size int, draw *problem.Draws) *problem.Instance {
	return &problem.Instance{Problem: "latency", Points: p.DrawWithDepot(size, draw)}
}

func (latency) Validate(in *problem.Instance) error { return in.ValidateRouting(0) }

// Check is the judge of every method, so it shares no code with the state.
func (latency) Check(in *problem.Instance, s problem.Solution) (float64, error) {
	if err := (problem.Coverage{Depot: true}).Check(in, s); err != nil {
		return 0, err
	}
	clock, waits, at := 0.0, 0.0, int32(0)
	for _, node := range s.Route() {
		clock += in.Dist(at, node)
		waits, at = waits+clock, node
	}
	return waits, nil
}

// Layout and Features show a network each node's x and y.
func (latency) Layout() problem.Layout                         { return problem.Layout{Node: 2, Depot: 2} }
func (latency) Features(in *problem.Instance) problem.Features { return in.NodeFeatures() }

func (latency) Start(in *problem.Instance) problem.State { return &state{Walk: problem.NewWalk(in)} }

// state is a route so far. The walk allows each customer once.
type state struct {
	problem.Walk
	clock, waits float64
}

func (s *state) Apply(move int32) {
	s.clock += s.Instance.Dist(s.At, move)
	s.waits += s.clock
	s.Walk.Apply(move)
}

func (s *state) Cost() float64 { return s.waits }

func (s *state) CopyFrom(other problem.State) {
	from := other.(*state)
	s.Copy(&from.Walk)
	s.clock, s.waits = from.clock, from.waits
}
