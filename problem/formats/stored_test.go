package formats

import (
	"math"
	"path/filepath"
	"testing"
)

// The files in testdata/version1 are never written again.

func TestStoredInstancesAreThoseOfTheirSet(t *testing.T) {
	paths, _ := filepath.Glob("testdata/version1/[ct]*")
	wantEqual(t, "fixtures", len(paths), 7)
	for _, path := range paths {
		got, err := ReadInstance(path, Options{})
		if err != nil {
			t.Fatal(err)
		}
		want := generated(t, map[string]string{"cvrp": "cvrp:3,count=1,capacity=12", "tsptw": "tsptw:3,count=1"}[stem(path)])[0]
		wantEqual(t, path, []any{got.Problem, got.Size(), got.Demand, got.Capacity}, []any{want.Problem, 4, want.Demand, want.Capacity})
		scale := 1.0
		if suffix(path) == ".vrp" {
			scale = 1e6
		}
		for edge := range int32(16) {
			if off := got.Dist(edge/4, edge%4)/scale - want.Dist(edge/4, edge%4); math.Abs(off) > 2e-6 {
				t.Errorf("%s: the distance from %d to %d is off by %v", path, edge/4, edge%4, off)
			}
		}
		for node, window := range want.Windows {
			if off := math.Hypot(got.Windows[node].Open-window.Open, got.Windows[node].Close-window.Close); off > 1e-12 {
				t.Errorf("%s: the window of %d is off by %v", path, node, off)
			}
		}
	}
}

func TestStoredSolutionsKeepTheirRoutes(t *testing.T) {
	in, err := ReadInstance("testdata/version1/cvrp.vrp", Options{})
	if err != nil {
		t.Fatal(err)
	}
	for _, suffix := range []string{"csv", "json", "sol", "tour"} {
		answer, err := ReadSolution("testdata/version1/solution."+suffix, in)
		if err != nil || !answer.Matches(1963555) {
			t.Errorf("%s: got the cost %v, and %v", suffix, answer.Cost, err)
		}
		wantEqual(t, suffix, answer.Routes, [][]int32{{1}, {2, 3}})
	}
}
