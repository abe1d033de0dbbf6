package cli_test

import (
	"fmt"
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/wend/wend/cli"
)

func TestEvalReportsCostsGapsAndLines(t *testing.T) {
	inFolder(t, map[string]string{"costs.txt": "2\n4\n"})
	got := jsonOf(t, "eval tsp:10 --first 3 --method nearest-neighbor --reference costs.txt --out all.jsonl")
	lines := strings.Split(strings.TrimSpace(contentOf(t, "all.jsonl")), "\n")
	if got.Count != 3 || got.FeasibleCount != 3 || len(got.Costs) != 3 || len(lines) != 3 {
		t.Fatalf("got %+v and %d lines", got, len(lines))
	}
	a, b, c := *got.Costs[0], *got.Costs[1], *got.Costs[2]
	for name, pair := range map[string][2]float64{
		"mean_cost": {*got.MeanCost, (a + b + c) / 3},
		"mean_gap":  {*got.MeanGap, (a/2+b/4)/2 - 1},
		"rate":      {got.Rate * *got.Seconds, 3},
		"last line": {*parse(t, lines[2]).Cost, c},
	} {
		if math.Abs(pair[0]-pair[1]) > 1e-9 {
			t.Errorf("%s is %v, want %v", name, pair[0], pair[1])
		}
	}
	if first := parse(t, lines[0]).Routes[0][0]; first != 0 {
		t.Errorf("a generated tour starts at %d", first)
	}
}

func TestSeedNeverChangesTheData(t *testing.T) {
	const command = "eval tsp:10,count=5 --method nearest-neighbor --seed "
	if !reflect.DeepEqual(jsonOf(t, command+"1").Costs, jsonOf(t, command+"2").Costs) {
		t.Error("the costs differ")
	}
}

func TestGeneratedFileHoldsTheSet(t *testing.T) {
	inFolder(t, nil)
	succeed(t, "generate cvrp:10,count=5 --seed 7 --out set.pkl")
	if !reflect.DeepEqual(jsonOf(t, "eval set.pkl --method savings").Costs, jsonOf(t, "eval cvrp:10,count=5,seed=7 --method savings").Costs) {
		t.Error("the costs differ")
	}
}

func TestMissedWindowIsNeverAveragedIn(t *testing.T) {
	// Either customer can be first, and then the other is late.
	const matrix = "3\n0 5 5\n5 0 5\n5 5 0\n0 100\n0 5\n0 %d\n"
	inFolder(t, map[string]string{"set/late.txt": fmt.Sprintf(matrix, 5), "set/timely.txt": fmt.Sprintf(matrix, 10)})
	got := jsonOf(t, "eval set --method nearest-neighbor")
	if got.MeanCost != nil || got.Costs[0] != nil || *got.Costs[1] != 15 || got.FeasibleCount != 1 {
		t.Errorf("got %+v", got)
	}
	wantText(t, succeed(t, "eval set --method nearest-neighbor"), "infeasible", "1 of 2")
	if got := jsonOf(t, "solve set/late.txt --method nearest-neighbor"); got.Feasible || got.Cost != nil {
		t.Errorf("got %+v", got)
	}
}

func TestFolderListsEachFileAndThoseSkipped(t *testing.T) {
	inFolder(t, map[string]string{
		"set/a.tsp": rectangle, "set/a.opt.tour": "TOUR_SECTION\n1 3 2 4 -1\n", "set/b.vrp": vrpFile(10), "set/c.tsp": tspFile("0 0", "3 4"),
		"broken/a.tsp": rectangle, "broken/b.tsp": rectangle[:70],
	})
	table := strings.Join(strings.Fields(succeed(t, "eval set --method farthest-insertion")), " ")
	wantText(t, table, "a 4 140 140 0.000%", "c 2 10 - -", "skipped b:", "on the 1 with a reference")

	succeed(t, "train quick --steps 1 "+tiny)
	if got := jsonOf(t, "eval set --checkpoint runs/quick"); got.Count != 2 || len(got.Skipped) != 1 || got.Skipped[0].Name != "b" {
		t.Errorf("a TSP policy gave %+v", got)
	}
	if got := parse(t, fail(t, "eval broken --method random --json", "b.tsp")); got.Count != 1 {
		t.Errorf("beside a malformed file, %d were solved", got.Count)
	}
}

func TestTablesShowThePrizeAndJSONItsNegative(t *testing.T) {
	const command = "eval op:10,count=4 --method tsiligirides"
	wantText(t, succeed(t, command), fmt.Sprintf("mean prize  %.4f", -*jsonOf(t, command).MeanCost))
}

func TestListHasEveryKindOfPart(t *testing.T) {
	wantText(t, succeed(t, "list"), "sdvrp", "stochastic-beam", "augment=1", "am-tsp20", "unordered-set", "attention", "tsplib")
	if text := succeed(t, "list presets --json"); !strings.HasPrefix(text, `{"presets":[{"name":"quick"`) {
		t.Errorf("got %s", text)
	}
}

func TestListShowsNoEmptyDefault(t *testing.T) {
	if text := succeed(t, "list"); strings.Contains(text, "= ") || strings.Contains(text, "=\n") {
		t.Errorf("got %s", text)
	}
}

func TestResultSaysWhoseWeightsItUsed(t *testing.T) {
	wantText(t, succeed(t, "eval tsp:8 --first 1"), "checkpoint  the shipped one")
	if text := succeed(t, "eval tsp:8 --first 1 --method 2opt"); strings.Contains(text, "checkpoint") {
		t.Errorf("got %s", text)
	}
}

func TestFolderNotesFilesInNoKnownFormat(t *testing.T) {
	inFolder(t, map[string]string{
		"set/a.csv": "x,y,demand\n0,0,0\n3,4,1\n", "set/a.sol": "Route #1: 1\n", "set/README.md": "Notes\n",
		"set/best.txt": "a 10\n", "set/b.csv": "Stadt;Breite;Länge\nBonn;50,7;7,1\n",
	})
	var stdout, stderr strings.Builder
	args := strings.Fields("eval set --method random --format csv,capacity=5 --reference set/best.txt")
	if code := cli.Run(t.Context(), args, &stdout, &stderr); code != 0 {
		t.Errorf("the exit code is %d", code)
	}
	wantText(t, stderr.String(), "1 file in no known format, such as b.csv")
}
