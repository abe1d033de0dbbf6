package eval_test

import (
	"math"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/routetest"
	"github.com/wend/wend/internal/tourtest"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
)

// untrainedHeat gives options with a small heatmap network of random weights.
func untrainedHeat(t *testing.T, name string) eval.Options {
	t.Helper()
	p, err := problem.Problems.New(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	model := configs.DefaultModel()
	model.Width, model.Layers = 16, 1
	network, err := heat.New(p, model, 5, 1)
	if err != nil {
		t.Fatal(err)
	}
	return eval.Options{HeatNetwork: network}
}

func TestAWideBeamFindsTheOptimumWithAnyNetwork(t *testing.T) {
	for _, name := range []string{"tsp", "cvrp", "tsptw"} {
		instances := generated(t, name+":9,count=5")
		want := resultsOf(t, "exact", eval.Options{}, instances)
		for _, spec := range []string{"dpdp:100000,threshold=0", "dpdp-cost:100000"} {
			for i, got := range resultsOf(t, spec, untrainedHeat(t, name), instances) {
				if !routetest.Same(got.Cost, want[i].Cost) {
					t.Errorf("%s on %s: cost %v, and the optimum is %v", spec, name, got.Cost, want[i].Cost)
				}
			}
		}
	}
}

func TestGuidedKeepsTheRulesOnAwkwardInstances(t *testing.T) {
	for _, name := range []string{"atsp", "cvrp", "tsptw"} {
		routetest.Each(t, name, 27, 1, 30, func(c routetest.Case) {
			in := c.Instance
			if name == "atsp" {
				if in.Problem = "tsp"; !in.Symmetric() {
					return
				}
				if c.Rand.IntN(2) == 0 {
					tourtest.Fix(in, c.Rand)
				}
			}
			if got := resultsOf(t, "guided:1000", untrainedHeat(t, in.Problem), []*problem.Instance{in})[0]; !got.Feasible {
				t.Errorf("%v on %+v", got.Violation, in)
			}
		})
	}
}

func TestGivenHeatmapsStandInForTheNetworkThatMadeThem(t *testing.T) {
	instances, options := generated(t, "cvrp:30,count=3"), untrainedHeat(t, "cvrp")
	for _, spec := range []string{"dpdp:20", "savings+guided:50"} {
		var given eval.Options
		want := resultsOf(t, spec, options, instances)
		for _, result := range want {
			given.Heatmaps = append(given.Heatmaps, result.Heatmap)
		}
		for i, got := range resultsOf(t, spec, given, instances) {
			if !reflect.DeepEqual(got.Solution, want[i].Solution) {
				t.Errorf("%s: %v, and with the network %v", spec, got.Solution, want[i].Solution)
			}
		}
	}
}

func TestHeatThatDoesNotFitIsRefused(t *testing.T) {
	small := new(problem.Heatmap)
	small.AddRow(nil, nil)
	for want, options := range map[string]eval.Options{
		"heatmap is for 1 nodes, and the instance has 9": {Heatmaps: []*problem.Heatmap{small}},
		"there are only 0 heatmap(s)":                    {Heatmaps: []*problem.Heatmap{}},
		"heatmaps for cvrp, and the problem is tsp":      untrainedHeat(t, "cvrp"),
	} {
		_, err := solverOf(t, "dpdp", options).Solve(t.Context(), firstOf(t, "tsp:9"))
		wantError(t, err, want)
	}
	_, err := solverOf(t, "dpdp", eval.Options{}).Solve(t.Context(), firstOf(t, "atsp:9"))
	wantError(t, err, "no heatmap network is shipped for atsp")
}

func TestTimeTooShortForTheNetworkStillGivesASolution(t *testing.T) {
	options := untrainedHeat(t, "cvrp")
	options.Time = time.Microsecond
	for _, spec := range []string{"dpdp", "guided"} {
		if got := resultsOf(t, spec, options, generated(t, "cvrp:200,count=1"))[0]; !got.Feasible {
			t.Errorf("%s: %v", spec, got.Violation)
		}
	}
}

func TestCrowdedAddressesAreServedTogether(t *testing.T) {
	// Sixty nodes lie at the corners of a square of side 10, one of which has the depot.
	in := &problem.Instance{Points: make([]problem.Point, 60)}
	for node := range in.Points {
		in.Points[node] = problem.Point{X: float64(node % 2 * 10), Y: float64(node / 2 % 2 * 10)}
	}
	tour, matrix, fleet := *in, problem.Instance{Problem: "tsp", Matrix: in.Distances()}, *in
	tour.Problem, fleet.Problem = "tsp", "cvrp"
	fleet.Demand, fleet.Capacity = append([]float64{0}, slices.Repeat([]float64{1}, 59)...), 15
	for posed, optimum := range map[*problem.Instance]float64{&tour: 40, &matrix: 40, &fleet: 40 + 20*math.Sqrt2} {
		if got, err := costWith(t, "dpdp:300", posed); err != nil || !routetest.Same(got, optimum) {
			t.Errorf("%s: cost %v and error %v, want %v", posed.Problem, got, err, optimum)
		}
	}
}

func TestGuidedWithLittleTimeIsNoWorseThanSavingsByMuch(t *testing.T) {
	instances := generated(t, "cvrp:1000,count=1,capacity=500,points=clustered")
	saved := resultsOf(t, "savings", eval.Options{}, instances)[0].Cost
	if got := resultsOf(t, "guided", eval.Options{Time: 120 * time.Millisecond}, instances)[0].Cost; got > 1.03*saved {
		t.Errorf("guided costs %v, and savings %v", got, saved)
	}
}

func TestDPDPSolvesAnATSPOnAGivenHeatmap(t *testing.T) {
	instances, even := generated(t, "atsp:8,count=1"), new(problem.Heatmap)
	for range 8 {
		even.AddRow([]int32{0, 1, 2, 3, 4, 5, 6, 7}, slices.Repeat([]float32{0.5}, 8))
	}
	got := resultsOf(t, "dpdp", eval.Options{Heatmaps: []*problem.Heatmap{even}}, instances)[0].Cost
	if want := resultsOf(t, "exact", eval.Options{}, instances)[0].Cost; !routetest.Same(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestDPDPSeldomLeavesACustomerBehindAtAnAddress(t *testing.T) {
	in := generated(t, "cvrp:200,count=1,capacity=200")[0]
	for node := 21; node < in.Size(); node++ {
		in.Points[node] = in.Points[1+node%20]
	}
	instances := []*problem.Instance{in}
	got, saved := resultsOf(t, "dpdp:300", eval.Options{}, instances)[0].Cost, resultsOf(t, "savings", eval.Options{}, instances)[0].Cost
	if got > 1.03*saved {
		t.Errorf("dpdp costs %v, and savings %v", got, saved)
	}
}
