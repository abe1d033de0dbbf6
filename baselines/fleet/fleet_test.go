package fleet_test

import (
	"context"
	"fmt"
	"math"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/baselines/fleet"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/problem"
)

// fan has four customers in the half plane to the left of the depot.
func fan() *problem.Instance {
	return &problem.Instance{
		Points: []problem.Point{{}, {X: -1, Y: 9}, {X: -9, Y: -1}, {X: -9, Y: 1}, {X: -1, Y: -9}},
		Demand: []float64{0, 2, 2, 2, 2}, Capacity: 5,
	}
}

func ExampleSavings() {
	fmt.Println(fleet.Savings(fan()).Routes)
	// Output: [[1 4] [2 3]]
}

func ExampleSplitSweep() {
	s := fleet.SplitSweep(context.Background(), fan())
	fmt.Println(s.Routes, s.Amounts)
	// Output: [[1 3 2] [2 4]] [[2 2 1] [1 2]]
}

func TestSweepStartsAtTheWidestGap(t *testing.T) {
	if got := fmt.Sprint(fleet.Sweep(t.Context(), fan()).Routes); got != "[[1 3] [2 4]]" {
		t.Errorf("got %s", got)
	}
}

// TestSavingsLeavesNoJoinThatSaves holds because a join that is passed over can
// never become possible later.
func TestSavingsLeavesNoJoinThatSaves(t *testing.T) {
	routetest.Each(t, "cvrp", 200, 1, 30, func(c routetest.Case) {
		s := fleet.Savings(c.Instance)
		cost := c.Cost(s, nil)
		for a := range s.Routes {
			for b := range s.Routes {
				joined := s.Clone()
				joined.Routes[a], joined.Routes[b] = slices.Concat(s.Routes[a], s.Routes[b]), nil
				if less, err := c.Problem.Check(c.Instance, joined); err == nil && less < cost-1e-6 {
					t.Fatalf("joining routes %d and %d of %v saves %v", a, b, s.Routes, cost-less)
				}
			}
		}
	})
}

func TestSavingsFromNearPairsBeatsSweep(t *testing.T) {
	c := routetest.Generated(t, "cvrp:1100,capacity=40")
	if savings, sweep := c.Cost(fleet.Savings(c.Instance), nil), c.Cost(fleet.Sweep(t.Context(), c.Instance), nil); savings >= sweep {
		t.Errorf("savings costs %v, and sweep %v", savings, sweep)
	}
}

func TestSavingsFillsVehiclesWhereManyShareAnAddress(t *testing.T) {
	c := routetest.Generated(t, "cvrp:1200")
	in := c.Instance
	in.Points[0], in.Capacity = problem.Point{}, 50
	for i := 1; i < in.Size(); i++ {
		in.Points[i], in.Demand[i] = problem.Point{X: float64(1 + i%3)}, 1
	}
	if got, want := c.Cost(fleet.Savings(in), nil), 8*2.0*(1+2+3); got > 1.1*want {
		t.Errorf("savings costs %v, and eight full vehicles to each address %v", got, want)
	}
}

func TestSplitDeliveriesAreFeasibleAndSweepUsesTheFewestVehicles(t *testing.T) {
	routetest.Each(t, "sdvrp", 200, 2, 30, func(c routetest.Case) {
		c.Cost(fleet.SplitSavings(c.Instance), nil)
		s := fleet.SplitSweep(t.Context(), c.Instance)
		c.Cost(s, nil)
		if want := max(1, math.Ceil(floats.Sum(c.Instance.Demand)/c.Instance.Capacity-1e-9)); float64(len(s.Routes)) != want {
			t.Fatalf("got %d routes, want %v", len(s.Routes), want)
		}
	})
}

func TestNoReversalShortensASweptRoute(t *testing.T) {
	routetest.Each(t, "cvrp", 100, 1, 30, func(c routetest.Case) {
		s := fleet.Sweep(t.Context(), c.Instance)
		c.Cost(s, nil)
		for _, route := range s.Routes {
			for j := range route {
				for i := range j {
					turned := slices.Clone(route)
					slices.Reverse(turned[i : j+1])
					if was, now := c.Instance.RouteLength(route), c.Instance.RouteLength(turned); now < was*(1-1e-6) {
						t.Fatalf("%v is shorter than %v", turned, route)
					}
				}
			}
		}
	})
}
