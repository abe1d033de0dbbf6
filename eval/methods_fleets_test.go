package eval_test

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
	"github.com/wend/wend/problem/cvrp"
	"github.com/wend/wend/problem/formats"
	"github.com/wend/wend/problem/op"
)

func costWith(t *testing.T, method string, in *problem.Instance) (float64, error) {
	t.Helper()
	solver, err := eval.NewSolver(method, eval.Options{})
	if err != nil {
		return 0, err
	}
	result, err := solver.Solve(t.Context(), in)
	return result.Cost, err
}

func firstOf(t *testing.T, name string) *problem.Instance {
	t.Helper()
	return generated(t, name+",count=1")[0]
}

func TestStrongerMethodsCostNoMore(t *testing.T) {
	for set, methods := range map[string][]string{
		"cvrp:12":      {"random", "savings", "savings+ruin-recreate:100", "exact"},
		"sdvrp:30":     {"random", "sweep", "sweep+ruin-recreate:100", "ruin-recreate"},
		"op:14":        {"tsiligirides", "tsiligirides:200", "tsiligirides:200+ruin-recreate:100", "exact"},
		"spctsp:20":    {"random", "ruin-recreate"},
		"bisection:21": {"random", "random+multilevel:1", "exact"},
	} {
		in, previous := firstOf(t, set), math.Inf(1)
		for _, method := range methods {
			cost, err := costWith(t, method, in)
			if err != nil || !problem.Fits(cost, previous) {
				t.Errorf("%s on %s: got %v and %v, after %v", method, set, cost, err, previous)
			}
			previous = cost
		}
	}
}

func TestAProblemGivenByValueIsSolvedAlike(t *testing.T) {
	for _, c := range []struct {
		set, method string
		problem     problem.Problem
	}{
		{"cvrp:12", "savings", cvrp.Problem{}},
		{"cvrp:12", "greedy", cvrp.Problem{}},
		{"cvrp:12", "eda-edge:500", cvrp.Problem{}},
		{"bisection:12", "eda-lattice:500", bisection.Problem{}},
		{"sdvrp:12", "sweep", cvrp.Split{}},
		{"op:12", "tsiligirides", op.Problem{}},
		{"bisection:12", "multilevel:2", bisection.Problem{}},
	} {
		instances := generated(t, c.set+",count=1")
		want := resultsOf(t, c.method, eval.Options{}, instances)[0].Cost
		if got := resultsOf(t, c.method, eval.Options{Problem: c.problem}, instances)[0].Cost; got != want {
			t.Errorf("%s costs %v, want %v", c.method, got, want)
		}
	}
}

func TestMisusedBaselinesSayWhy(t *testing.T) {
	for _, c := range []struct{ set, method, want string }{
		{"tsp:30", "exact", "30 nodes are too large to solve exactly"},
		{"sdvrp:5", "exact", "ruin-recreate"},
		{"op:5", "savings", "tsiligirides"},
		{"cvrp:5", "multilevel", "savings"},
		{"spctsp:5", "random+ruin-recreate", "see the future"},
		{"cvrp:5", "ruin-recreate:-1", "iterations must be"},
		{"op:5", "tsiligirides:-1", "samples must be"},
	} {
		if _, err := costWith(t, c.method, firstOf(t, c.set)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s on %s: got %v, want %q", c.method, c.set, err, c.want)
		}
	}
}

func TestBestKnownValuesOfSmallPublicFilesAreReached(t *testing.T) {
	const folder = "../../shared/data"
	if _, err := os.Stat(folder); err != nil {
		t.Skip("the public files are absent")
	}
	references, err := formats.ReadReferences(filepath.Join(folder, "best-known.csv"))
	if err != nil {
		t.Fatal(err)
	}
	for file, method := range map[string]string{
		"tsplib/gr17.tsp": "exact", "atsp/br17.atsp": "exact", "cvrplib/E-n13-k4.vrp": "exact", "tsptw/rc_201.1.txt": "exact",
		"cvrplib/A-n32-k5.vrp": "ruin-recreate", "oplib/att48-gen3-50.oplib": "ruin-recreate", "tsptw/n40w40.001.txt": "ruin-recreate",
		"bisection/G124.02": "multilevel", "bisection/U500.05": "multilevel",
	} {
		path := filepath.Join(folder, file)
		in, err := formats.ReadInstance(path, formats.Options{})
		if err != nil {
			t.Fatal(err)
		}
		want, _ := references.Cost(0, path, in)
		if got, err := costWith(t, method, in); err != nil || !(math.Abs(got-want) < 0.005) {
			t.Errorf("%s on %s: got %v and %v, want %v", method, file, got, err, want)
		}
	}
}
