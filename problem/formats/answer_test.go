package formats

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

func answerOf(t *testing.T, in *problem.Instance, text string) Answer {
	t.Helper()
	answer, err := readAnswer(&File{Path: "f", Data: []byte(text)}, in)
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return answer
}

func TestEachFormOfASolutionGivesTheSameRoutes(t *testing.T) {
	in := instanceOf(t, smallVRP) // Its labels are 3, 1, 2, 4.
	for _, text := range []string{
		"Route #1: 0 1\nRoute #2:\nRoute #3: 3\nCost 20\n",
		"Instance name : small\nSolution\nroute 1 : 1 2\nroute 2 : 3\n",
		"TYPE : TOUR\nTOUR_SECTION\n2 3 1 -1\n3 4 -1\n-1\n",
		"TOUR_SECTION\n3\n1\n2\n3\n4\n",
		"DIMENSION : 5\nTOUR_SECTION\n3 1 2 5 4 -1\n",
		`{"cost": 20, "feasible": true, "seconds": 0.1, "method": "savings", "routes": [[1, 2], ["4"]]}`,
		"[[3, 1, 2, 3], [3, 4, 3]]",
		"Route;Stop;Node\n2;1;4\n1;2;2\n1;1;1\n",
	} {
		wantEqual(t, text, answerOf(t, in, text).Routes, [][]int32{{1, 2}, {3}})
	}
}

func TestToursMayCloseOrCountFromZero(t *testing.T) {
	in := instanceOf(t, "TYPE: TSP\nDIMENSION: 3\nEDGE_WEIGHT_SECTION\n0 1 2 1 0 3 2 3 0\n")
	for _, text := range []string{"1 3 2 1", "3\n0 2 1\n", "[1,3,2]", "TOUR_SECTION\n0 2 1", "Route #1: 1 3 2", "Route #1: 0 2 1", "Route #1: 2 1"} {
		wantEqual(t, text, answerOf(t, in, text).Routes, [][]int32{{0, 2, 1}})
	}
}

func TestStatedCostMatchesToItsDigits(t *testing.T) {
	in := instanceOf(t, smallVRP)
	for _, c := range []struct {
		stated string
		cost   float64
		want   bool
	}{{"375", 375, true}, {"375", 375.28, false}, {"524.61", 524.6111, true}, {"524.610", 524.613, false}, {"1153", 1155, false}} {
		wantEqual(t, c.stated, answerOf(t, in, "Route #1: 1\nCost: "+c.stated).Matches(c.cost), c.want)
	}
	wantEqual(t, "a score", answerOf(t, in, "ROUTE_SCORE : 7\nNODE_SEQUENCE_SECTION\n3\n1\n-1\n").Cost, -7)
}

func TestFaultySolutionsNameTheCause(t *testing.T) {
	for text, want := range map[string]string{
		"Route #1: 1\nRoute #2: 9": `f:2: the instance has no node "9"`,
		"Route #1: 1\n3\n":         "f:2: the line has numbers",
		`{"routes": [[true]]}`:     "a number or a string",
		`{"routes": 3}`:            "out of place in routes",
		smallVRP:                   "not a solution",
		smallJSON:                  "not a solution",
		"":                         "not a solution",
	} {
		if _, err := readAnswer(&File{Path: "f", Data: []byte(text)}, instanceOf(t, smallVRP)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestWrittenSolutionsReadBack(t *testing.T) {
	routes := problem.Solution{Routes: [][]int32{{2}, {1}}}
	graph := &problem.Instance{Labels: []string{"a", "b"}, Graph: &problem.Graph{Vertices: 2}}
	for _, c := range []struct {
		in       *problem.Instance
		solution problem.Solution
		suffixes string
	}{
		{instanceOf(t, smallVRP), problem.Solution{Routes: [][]int32{{3}, {2, 1}}}, ".tour .sol .json .csv"},
		{instanceOf(t, smallCSV), routes, ".tour .sol .json .csv"},
		{instanceOf(t, smallCSV), problem.Solution{Routes: routes.Routes, Amounts: [][]float64{{7}, {2.5}}}, ".sol .json .csv"},
		{instanceOf(t, "id,x,y\n=1+1,0,0\n007,1,1\n\"a,\"\"b\",2,2\n"), problem.Solution{Routes: [][]int32{{2, 0, 1}}}, ".tour .sol .json .csv"},
		{instanceOf(t, "x,y,prize,max_length\n0,0,0,1\n9,9,1,\n"), problem.Solution{}, ".tour .sol .json .csv"},
		{graph, problem.Solution{Routes: [][]int32{{0, 1, 0}}, Edges: []int32{1, 0}}, ".json .csv"},
		{graph, problem.Solution{Parts: []int32{1, 0}}, ".json .csv"},
	} {
		for suffix := range strings.FieldsSeq(c.suffixes) {
			path := filepath.Join(t.TempDir(), "a"+suffix)
			if err := WriteSolution(path, c.in, c.solution, NewReport(c.in, c.solution, 2.5, true, 0)); err != nil {
				t.Fatal(err)
			}
			text, _ := os.ReadFile(path)
			answer := answerOf(t, c.in, string(text))
			wantEqual(t, string(text), answer.Solution, c.solution)
			wantEqual(t, string(text)+" states its cost", answer.Cost == 2.5, suffix != ".csv")
			wantEqual(t, string(text)+" has a formula", strings.Contains(string(text), ",="), false)
		}
	}
}

func TestReferencesAreFoundByNameOrByOrder(t *testing.T) {
	for text, want := range map[string]float64{
		"1.5\n2.5\n": 2.5, "Cost\r\n1,5\r\n2,5\r\n": 2.5, "a : 7\nb : 8 (CEIL_2D)\n": 8,
		"Best known\nFile;Value\nother/b.tsp;1\nset/B.tsp;2,5\nb.vrp;3\n": 2.5,
	} {
		references, err := ReadReferences(saved(t, "references", text))
		if err != nil {
			t.Fatal(err)
		}
		got, _ := references.Cost(1, "data/set/b.tsp", &problem.Instance{Name: "b"})
		wantEqual(t, text, got, want)
		got, _ = references.Cost(1, "data/set/b.tsp", &problem.Instance{Name: "b", Problem: "op"})
		wantEqual(t, text+" as a prize", got, -want)
		_, found := references.Cost(2, "c.tsp", &problem.Instance{Name: "c"})
		wantEqual(t, text+" has a third", found, false)
	}
}
