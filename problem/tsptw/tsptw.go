package tsptw

import (
	"fmt"
	"slices"

	"github.com/wend/wend/problem"
)

func init() {
	problem.Problems.Register("tsptw", "travelling salesman with time windows",
		func() problem.Problem {
			return &Problem{Window: defaultWindow, Choices: 1, LatePenalty: defaultPenalty}
		})
}

const defaultWindow, defaultPenalty = 4, 2

// Problem is the travelling salesman problem with time windows. A key that is
// zero takes its default.
type Problem struct {
	problem.Scatter
	// Window is the greatest width of a generated window.
	Window float64 `toml:"window"`
	// Choices is the number of unvisited customers that the generator's tour
	// draws at each step, to go to the nearest. One gives a random tour.
	Choices int `toml:"choices"`
	// LatePenalty weighs lateness in training. A late visit costs this much
	// times its lateness plus the side of the square that holds the points.
	LatePenalty float64 `toml:"late_penalty"`
}

// Validate needs windows, each of which can be reached from the depot in time.
func (Problem) Validate(in *problem.Instance) error {
	if err := in.ValidateRouting(problem.TimeWindows); err != nil {
		return err
	}
	if err := in.ValidateWindows(); err != nil {
		return err
	}
	departure, soonest := in.Windows[0].Open, newSoonest(in)
	for node := range int32(in.Size()) {
		arrival, deadline := departure+in.Dist(0, node), in.Windows[node].Close
		if !problem.Fits(arrival, deadline) {
			arrival = departure + soonest.travel(0, node)
		}
		if !problem.Fits(arrival, deadline) {
			return fmt.Errorf("node %s closes at %v, but cannot be reached before %v", in.Label(node), deadline, arrival)
		}
	}
	return nil
}

// Check returns the travel time of a route, without waiting.
func (Problem) Check(in *problem.Instance, s problem.Solution) (float64, error) {
	if err := (problem.Coverage{Depot: true}).Check(in, s); err != nil {
		return 0, err
	}
	clock, at := in.Windows[0].Open, int32(0)
	for _, node := range append(slices.Clone(s.Route()), 0) {
		window := in.Windows[node]
		clock, at = max(clock+in.Dist(at, node), window.Open), node
		if !problem.Fits(clock, window.Close) {
			return 0, fmt.Errorf("the route reaches node %s at %v, after its window closes at %v", in.Label(node), clock, window.Close)
		}
	}
	return in.RouteLength(s.Route()), nil
}

// Layout has x, y and the window for each node, and the clock as context.
func (Problem) Layout() problem.Layout { return problem.Layout{Node: 4, Depot: 4, Scalars: 1} }

// Features are the points in the unit square, and the windows as shares of the
// time in which they matter.
func (Problem) Features(in *problem.Instance) problem.Features {
	day := newDay(in, in.UnitScale())
	return in.NodeFeatures(
		func(i int) float64 { return day.share(in.Windows[i].Open) },
		func(i int) float64 { return day.share(in.Windows[i].Close) }).Sized(0.2, 0.2)
}

// day is the span of time in which the customers' windows matter.
type day struct{ start, length float64 }

func newDay(in *problem.Instance, unitScale float64) day {
	start := in.Windows[0].Open
	lastOpen, lastClose := start, start
	for _, w := range in.Windows[1:] {
		lastOpen, lastClose = max(lastOpen, w.Open), max(lastClose, w.Close)
	}
	// A deadline that no sensible route comes near must not flatten the others.
	end := min(lastClose, lastOpen+float64(in.Size())/unitScale)
	return day{start, max(end-start, 1/unitScale)}
}

func (d day) share(time float64) float64 { return min(max((time-d.start)/d.length, 0), 1) }
