package formats

import (
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

func generated(tb testing.TB, name string) []*problem.Instance {
	tb.Helper()
	set, err := problem.ParseSet(name)
	if err != nil {
		tb.Fatal(err)
	}
	instances, err := set.All()
	if err != nil {
		tb.Fatal(err)
	}
	return instances
}

// writeAndRead reads back a file or each file of a folder.
func writeAndRead(t *testing.T, instances []*problem.Instance, name string, options Options) (back []*problem.Instance, note string) {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	note, err := WriteInstances(path, instances, "")
	if err != nil {
		t.Fatal(err)
	}
	paths, _ := filepath.Glob(filepath.Join(path, "*"))
	if paths == nil {
		paths = []string{path}
	}
	for _, path := range paths {
		some, err := ReadInstances(path, options)
		if err != nil {
			t.Fatal(err)
		}
		back = append(back, some...)
	}
	return back, note
}

func TestExactFormatsKeepEveryNumber(t *testing.T) {
	for _, name := range []string{"tsp", "atsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp", "tsptw"} {
		instances := generated(t, name+":4,count=3")
		for _, file := range []string{"a.json", "a.jsonl", "a.pkl", "a.csv"} {
			var options Options
			if name == "sdvrp" || name == "spctsp" {
				options.Problem = name
			}
			back, _ := writeAndRead(t, instances, file, options)
			if name == "pctsp" {
				back[2].RealPrize = nil // The Attention Model's tuple always has one.
			}
			wantEqual(t, name+" in "+file, back[2].Problem, name)
			wantEqual(t, name+" in "+file, arraysOf(back[2]), arraysOf(instances[2]))
		}
	}
}

func TestRoundedFormatsKeepDistancesByTheirStatedFactor(t *testing.T) {
	for _, c := range []struct {
		name, file string
		factor     float64
	}{
		{"tsp", "a.tsp", 1e6}, {"atsp", "a", 1e6}, {"cvrp", "a.vrp", 1e6}, {"op", "a", 1e6}, {"tsptw", "a", 1}, {"pctsp", "a", 1},
		{"tsp", "a.npz", 1}, {"atsp", "a.npz", 1}, {"cvrp", "a.npz", 1}, {"op", "a.npz", 1}, {"pctsp", "a.npz", 1},
	} {
		instances := generated(t, c.name+":5,count=3")
		back, note := writeAndRead(t, instances, c.file, Options{})
		got, want := back[2], instances[2]
		wantEqual(t, c.name+" in "+c.file, got.Problem, c.name)
		wantEqual(t, "demands", got.Demand, want.Demand)
		wantEqual(t, "the note "+note, strings.Contains(note, "scaled by 1000000"), c.factor > 1)
		if math.Abs(got.Dist(1, 4)/c.factor-want.Dist(1, 4))+math.Abs(got.MaxLength/c.factor-want.MaxLength) > 3e-6 {
			t.Errorf("%s in %s: got %+v, want %+v", c.name, c.file, got, want)
		}
	}
}

func TestJSONKeepsLabelsMetricsGraphsAndUsersData(t *testing.T) {
	for _, in := range []*problem.Instance{
		instanceOf(t, smallVRP),
		instanceOf(t, "name,lat,lon,due,floor\n\"a\"\"\",1,2,,3\nb,3,4,900,5\n"),
		{Name: "g", Problem: "bisection", Graph: &problem.Graph{Vertices: 2, Edges: []problem.Edge{{From: 0, To: 1, Weight: 2}}}},
	} {
		back, _ := writeAndRead(t, []*problem.Instance{in}, "a.json", Options{})
		wantEqual(t, in.Problem, back[0], in)
	}
}

func TestFormatThatWouldLoseDataWritesNothing(t *testing.T) {
	for name, file := range map[string]string{"pctsp": "a.vrp", "tsptw": "a.tsp", "cvrp": "a.txt", "tsp": "a.xlsx"} {
		folder := t.TempDir()
		_, err := WriteInstances(filepath.Join(folder, file), generated(t, name+":4,count=2"), "")
		if left, _ := os.ReadDir(folder); err == nil || len(left) > 0 {
			t.Errorf("%s in %s: got %v, and the files %v", name, file, err, left)
		}
	}
}

func TestTheNoteSaysWhatAFormatLoses(t *testing.T) {
	in := instanceOf(t, smallCSV)
	in.Problem = "sdvrp"
	for name, want := range map[string]string{
		"a.json": "",
		"a.csv":  "csv does not store the problem, so read it with --problem sdvrp",
		"a.vrp":  "lengths are scaled by 1000; the nodes lose their names, and are numbered from 1",
	} {
		note, err := WriteInstances(filepath.Join(t.TempDir(), name), []*problem.Instance{in}, "")
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, name, note, want)
	}
}

func TestTSPTWTooLargeForAMatrixIsWrittenAsJSON(t *testing.T) {
	const nodes = maxTSPTWNodes + 1
	large := []*problem.Instance{{Problem: "tsptw", Points: make([]problem.Point, nodes), Windows: make([]problem.Window, nodes)}}
	if _, err := WriteInstances(filepath.Join(t.TempDir(), "a.txt"), large, ""); err == nil || !strings.Contains(err.Error(), "use json") {
		t.Errorf("got %v", err)
	}
	folder := t.TempDir()
	_, err := WriteInstances(folder, large, "")
	if files, _ := filepath.Glob(filepath.Join(folder, "*.json")); err != nil || len(files) != 1 {
		t.Errorf("got %v, and %v", files, err)
	}
}

func TestFolderNeverMixesTwoSets(t *testing.T) {
	folder := t.TempDir()
	for _, count := range []string{"2", "2", "3", "2,seed=7"} {
		_, err := WriteInstances(folder, generated(t, "tsp:4,count="+count), "")
		if refused := err != nil && strings.Contains(err.Error(), "tsp4-0002.tsp would be left"); refused != (count == "2,seed=7") {
			t.Errorf("count=%s: got %v", count, err)
		}
	}
}

func TestGraphWithoutEdgesReadsBack(t *testing.T) {
	back, _ := writeAndRead(t, []*problem.Instance{{Problem: "bisection", Graph: &problem.Graph{Vertices: 2}}}, "a.json", Options{})
	wantEqual(t, "graph", back[0].Graph, &problem.Graph{Vertices: 2})
}
