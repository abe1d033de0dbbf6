package cvrp

import (
	"fmt"

	"github.com/wend/wend/problem"
)

func init() {
	problem.Problems.Register("cvrp", "capacitated vehicle routing",
		func() problem.Problem { return new(Problem) })
}

// Problem is the capacitated vehicle routing problem.
type Problem struct{ Keys }

// Validate needs a capacity, and demands that fit it.
func (Problem) Validate(in *problem.Instance) error {
	if err := validate(in); err != nil {
		return err
	}
	for i, demand := range in.Demand {
		if !problem.Fits(demand, in.Capacity) {
			return fmt.Errorf("customer %s demands %v, more than the capacity of %v; use --problem sdvrp to split deliveries",
				in.Label(int32(i)), demand, in.Capacity)
		}
	}
	return nil
}

// Check returns the length of all routes.
func (Problem) Check(in *problem.Instance, s problem.Solution) (float64, error) {
	if err := (problem.Coverage{Depot: true, Fleet: true}).Check(in, s); err != nil {
		return 0, err
	}
	return checkRoutes(in, s, func(route, stop int) float64 { return in.Demand[s.Routes[route][stop]] })
}

// Layout has x, y and demand for each customer, and the room left as context.
// Loads are shares of the capacity.
func (Problem) Layout() problem.Layout { return problem.Layout{Node: 3, Depot: 2, Scalars: 1} }

// Features are the points in the unit square and the demands.
func (Problem) Features(in *problem.Instance) problem.Features {
	return in.NodeFeatures(problem.Scaled(in.Demand, 1/in.Capacity)).Sized(0.2)
}

// Start returns an empty vehicle at the depot.
func (Problem) Start(in *problem.Instance) problem.State { return &State{Walk: problem.NewWalk(in)} }

// Generate draws points in the unit square and demands from 1 to 9.
func (p Problem) Generate(size int, draw *problem.Draws) *problem.Instance {
	return p.generate("cvrp", size, draw)
}

// State holds the rules of Problem. Embed it to add constraints to them.
type State struct {
	problem.Walk
	// Load is what the current route has delivered.
	Load float64
}

// Allowed appends the depot, unless the vehicle is there, and each customer
// whose demand fits.
func (s *State) Allowed(into []int32) []int32 {
	if s.At != 0 {
		into = append(into, 0)
	}
	demand, load, ceiling := s.Instance.Demand, s.Load, problem.Ceiling(s.Instance.Capacity)
	return s.Filter(into, func(node int32) bool { return load+demand[node] <= ceiling })
}

// Apply serves a customer, or starts a new route.
func (s *State) Apply(move int32) {
	s.Walk.Apply(move)
	s.Load += s.Instance.Demand[move]
	if move == 0 {
		s.Load = 0
	}
}

// Observe sets the first scalar to the share of the capacity that is left.
func (s *State) Observe(c *problem.Context) {
	s.Walk.Observe(c)
	c.Scalars[0] = float32(max(0, 1-s.Load/s.Instance.Capacity))
}

// CopyFrom makes s equal to another *State.
func (s *State) CopyFrom(other problem.State) {
	from := other.(*State)
	s.Copy(&from.Walk)
	s.Load = from.Load
}
