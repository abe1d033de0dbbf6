package op

import (
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

func init() {
	problem.Problems.Register("op", "orienteering: the most prize within a length limit",
		func() problem.Problem { return &Problem{Prize: "distance"} })
}

// Problem is the orienteering problem. Its fields are the generator's keys.
type Problem struct {
	problem.Scatter
	// Prize is "distance" (from the depot), "constant" or "uniform".
	Prize string `toml:"prize"`
	// MaxLength is the length limit; 0 means DefaultLength.
	MaxLength float64 `toml:"max_length"`
}

// Validate needs prizes and a length limit.
func (Problem) Validate(in *problem.Instance) error {
	if err := in.ValidateRouting(problem.LengthLimit); err != nil {
		return err
	}
	if in.MaxLength == 0 {
		return errors.New("the instance gives no length limit")
	}
	if !(in.MaxLength > 0) || math.IsInf(in.MaxLength, 0) {
		return fmt.Errorf("the length limit is %v; it must be finite and above zero", in.MaxLength)
	}
	return in.ValidateColumn("prize", in.Prize)
}

// Check returns minus the prize of a route.
func (Problem) Check(in *problem.Instance, s problem.Solution) (float64, error) {
	if err := (problem.Coverage{Depot: true, Optional: true}).Check(in, s); err != nil {
		return 0, err
	}
	if length := in.RouteLength(s.Route()); !problem.Fits(length, in.MaxLength) {
		return 0, fmt.Errorf("the route is %v long, more than the limit of %v", length, in.MaxLength)
	}
	cost := 0 - in.Prize[0] // a negation would turn 0 into -0
	for _, node := range s.Route() {
		cost -= in.Prize[node]
	}
	return cost, nil
}

// Maximizes names what the cost is minus of, which is what tables show.
func (Problem) Maximizes() string { return "prize" }

// Layout has x, y and prize for each node, and the length left as context.
func (Problem) Layout() problem.Layout { return problem.Layout{Node: 3, Depot: 2, Scalars: 1} }

// Features are the points in the unit square and the prizes. As with points,
// prizes whose largest is over a half and at most 1 are unchanged, and others
// are divided by the largest.
func (Problem) Features(in *problem.Instance) problem.Features {
	scale := 1.0
	if largest := slices.Max(in.Prize); largest > 1 || largest > 0 && largest <= 0.5 {
		scale = 1 / largest
	}
	return in.NodeFeatures(problem.Scaled(in.Prize, scale)).Sized(0.5)
}

// Start returns an empty route at the depot.
func (Problem) Start(in *problem.Instance) problem.State {
	home := make([]float64, in.Size())
	for i := range home {
		home[i] = in.Dist(int32(i), 0)
	}
	return &state{Walk: problem.NewWalk(in), home: home, farthest: slices.Max(home), scale: in.UnitScale(), cost: 0 - in.Prize[0]}
}

// state ends with the move to the depot, which is always allowed.
type state struct {
	problem.Walk
	home        []float64 // each node's distance to the depot
	farthest    float64   // the greatest of them
	scale, cost float64
}

func (s *state) Allowed(into []int32) []int32 {
	in, length, home := s.Instance, s.Length, s.home
	ceiling := problem.Ceiling(in.MaxLength)
	into = append(into, 0)
	if in.Straight() {
		if length+home[s.At]+2*s.farthest <= in.MaxLength { // Even by way of the depot, all are in reach.
			return s.Walk.Allowed(into)
		}
		points, at := in.Points, in.Points[s.At]
		return s.Filter(into, func(node int32) bool { return length+at.Dist(points[node])+home[node] <= ceiling })
	}
	return s.Filter(into, func(node int32) bool { return length+in.Dist(s.At, node)+home[node] <= ceiling })
}

func (s *state) Apply(move int32) {
	s.Walk.Apply(move)
	if move != 0 {
		s.cost -= s.Instance.Prize[move]
	}
}

func (s *state) Observe(c *problem.Context) {
	s.Walk.Observe(c)
	c.Scalars[0] = float32((s.Instance.MaxLength - s.Length) * s.scale)
}

func (s *state) CopyFrom(other problem.State) {
	from := other.(*state)
	s.Copy(&from.Walk)
	s.home, s.farthest, s.scale, s.cost = from.home, from.farthest, from.scale, from.cost
}

func (s *state) Done() bool    { return s.Returned() }
func (s *state) Cost() float64 { return s.cost }
