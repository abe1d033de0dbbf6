package eval_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
)

// scripted is a TSP method whose behaviour its key chooses.
type scripted struct {
	Act string `toml:"act"`
}

func init() {
	eval.Methods.Register("scripted", "misbehaves on request", func() eval.Method { return &scripted{} })
	eval.Methods.Register("reverse", "turns a tour around", func() eval.Method { return &reverse{} })
}

func (*scripted) MainKey() string                          { return "act" }
func (*scripted) Fits(name string, _ problem.Problem) bool { return name == "tsp" }

func (s *scripted) Solve(ctx context.Context, task eval.Task) (problem.Solution, error) {
	tour := make([]int32, task.Instance.Size())
	for i := range tour {
		tour[i] = int32(i)
	}
	switch s.Act {
	case "skip-on-odd":
		tour = tour[len(tour)%2:]
	case "panic":
		panic("out of cheese")
	case "search":
		<-ctx.Done()
	case "stall":
		<-ctx.Done()
		return problem.Solution{}, ctx.Err()
	}
	return problem.Solution{Routes: [][]int32{tour}}, nil
}

type reverse struct{}

func (*reverse) Fits(name string, _ problem.Problem) bool { return name == "tsp" }

func (*reverse) Improve(_ context.Context, _ eval.Task, start problem.Solution) (problem.Solution, error) {
	slices.Reverse(start.Routes[0])
	return start, nil
}

func generated(t *testing.T, name string) []*problem.Instance {
	t.Helper()
	set, err := problem.ParseSet(name)
	if err != nil {
		t.Fatal(err)
	}
	instances, err := set.All()
	if err != nil {
		t.Fatal(err)
	}
	return instances
}

func solverOf(t *testing.T, spec string, options eval.Options) *eval.Solver {
	t.Helper()
	solver, err := eval.NewSolver(spec, options)
	if err != nil {
		t.Fatal(err)
	}
	return solver
}

func resultsOf(t *testing.T, spec string, options eval.Options, instances []*problem.Instance) []eval.Result {
	t.Helper()
	results, err := solverOf(t, spec, options).SolveAll(t.Context(), instances)
	if err != nil {
		t.Fatalf("%s: %v", spec, err)
	}
	return results
}

func solutionsOf(t *testing.T, spec string, options eval.Options, instances []*problem.Instance) (solutions []problem.Solution) {
	t.Helper()
	for _, result := range resultsOf(t, spec, options, instances) {
		solutions = append(solutions, result.Solution)
	}
	return solutions
}

func wantError(t *testing.T, err error, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if err == nil || !strings.Contains(err.Error(), part) {
			t.Errorf("got error %v, want one with %q", err, part)
		}
	}
}

func TestBadSpecsNameTheirFault(t *testing.T) {
	for spec, want := range map[string]string{
		"":                        "name is missing",
		"random+":                 "name is missing",
		"nearest-neighbour":       "did you mean nearest-neighbor?",
		"random:3":                "takes no value",
		"scripted,akt=x":          "did you mean act?",
		"scripted,act":            "key=value",
		"scripted:a,act=b":        "twice",
		"random+nearest-neighbor": "cannot follow random",
		"reverse+auto":            "cannot follow reverse",
	} {
		_, err := eval.NewSolver(spec, eval.Options{})
		wantError(t, err, want)
	}
}

func TestUnfitMethodListsThoseThatFit(t *testing.T) {
	_, err := solverOf(t, "random+reverse", eval.Options{}).SolveAll(t.Context(), generated(t, "cvrp:10,count=1"))
	wantError(t, err, "reverse does not solve cvrp", "nearest-neighbor")
}

func TestImproverAloneStartsFromRandom(t *testing.T) {
	instances, options := generated(t, "tsp:12,count=5"), eval.Options{Seed: 3}
	alone := solutionsOf(t, "reverse", options, instances)
	if !reflect.DeepEqual(alone, solutionsOf(t, "random+reverse", options, instances)) {
		t.Error("reverse differs from random+reverse")
	}
	slices.Reverse(alone[0].Routes[0])
	if !reflect.DeepEqual(alone[0], solutionsOf(t, "random", options, instances)[0]) {
		t.Error("the improver was not given the random tour")
	}
}

func TestSolutionsDependOnSeedAndNotOnThreads(t *testing.T) {
	instances := generated(t, "cvrp:15,count=40")
	want := solutionsOf(t, "random", eval.Options{Seed: 1, Threads: 1}, instances)
	if !reflect.DeepEqual(want, solutionsOf(t, "random", eval.Options{Seed: 1, Threads: 5}, instances)) {
		t.Error("five threads differ from one")
	}
	if reflect.DeepEqual(want, solutionsOf(t, "random", eval.Options{Seed: 2, Threads: 1}, instances)) {
		t.Error("seeds 1 and 2 agree")
	}
}

func TestInfeasibleSolutionHasNoCost(t *testing.T) {
	result := resultsOf(t, "scripted:skip-on-odd", eval.Options{}, generated(t, "tsp:5,count=1"))[0]
	if result.Feasible || !math.IsNaN(result.Cost) {
		t.Errorf("feasible %v at cost %v", result.Feasible, result.Cost)
	}
	wantError(t, result.Violation, "node 0 is never visited")
}

func TestPanicBecomesAnErrorThatNamesTheInstance(t *testing.T) {
	_, err := solverOf(t, "scripted:panic", eval.Options{}).SolveAll(t.Context(), generated(t, "tsp:5,count=1"))
	wantError(t, err, "tsp5-0", "out of cheese")
}

func TestEachInstanceHasItsOwnTime(t *testing.T) {
	const budget = 20 * time.Millisecond
	for _, result := range resultsOf(t, "scripted:search", eval.Options{Time: budget, Threads: 1}, generated(t, "tsp:5,count=3")) {
		if !result.Feasible || result.Seconds < budget.Seconds() {
			t.Errorf("feasible %v after %v s", result.Feasible, result.Seconds)
		}
	}
}

func TestRunningOutOfTimeWithNothingIsAnError(t *testing.T) {
	_, err := solverOf(t, "scripted:stall", eval.Options{Time: time.Millisecond}).SolveAll(t.Context(), generated(t, "tsp:5,count=1"))
	wantError(t, err, "no solution in 1ms")
}

func TestCancellingGivesTheBestSoFar(t *testing.T) {
	instance := generated(t, "tsp:5,count=1")[0]
	ctx, cancel := context.WithTimeout(t.Context(), 10*time.Millisecond)
	defer cancel()
	if result, err := solverOf(t, "scripted:search", eval.Options{}).Solve(ctx, instance); err != nil || !result.Feasible {
		t.Errorf("got %+v, %v", result, err)
	}
	if _, err := solverOf(t, "scripted:stall", eval.Options{}).Solve(ctx, instance); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("with no solution the error is %v", err)
	}
}

func TestNearestNeighborGoesHomeOnlyWhenItMust(t *testing.T) {
	instance := &problem.Instance{
		Problem: "cvrp", Capacity: 2, Demand: []float64{0, 1, 1, 1},
		Points: []problem.Point{{X: 0}, {X: 9}, {X: 1}, {X: 5}},
	}
	got := resultsOf(t, "nearest-neighbor", eval.Options{}, []*problem.Instance{instance})[0]
	if want := [][]int32{{2, 3}, {1}}; !reflect.DeepEqual(got.Solution.Routes, want) || got.Cost != 28 {
		t.Errorf("got %v at %v, want %v at 28", got.Solution.Routes, got.Cost, want)
	}
}

func TestRulesAloneSolveEveryProblem(t *testing.T) {
	for _, name := range []string{"tsp", "atsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp"} {
		instances, totals := generated(t, name+":20,count=50"), map[string]float64{}
		for _, method := range []string{"random", "nearest-neighbor"} {
			for _, result := range resultsOf(t, method, eval.Options{}, instances) {
				totals[method] += result.Cost // NaN if infeasible
			}
		}
		if !(totals["nearest-neighbor"] < totals["random"]) {
			t.Errorf("%s: total costs %v", name, totals)
		}
	}
}

func TestARefusalComesBeforeAnyWork(t *testing.T) {
	data := eval.Instances("mixed", append(generated(t, "tsp:5,count=3"), generated(t, "tsp:30,count=1")...))
	e := eval.Evaluation{Solver: solverOf(t, "exact", eval.Options{}), Data: data}
	e.Progress = func(int) { t.Error("an instance was solved first") }
	_, err := e.Run(t.Context())
	wantError(t, err, "30 nodes are too large")
}
