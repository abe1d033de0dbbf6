package cli_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem/tsp"
)

func TestEveryMethodSolvesTheSmallestInstances(t *testing.T) {
	cases := map[string]struct {
		points []string
		cost   float64
	}{
		"one":        {[]string{"5 5"}, 0},
		"two":        {[]string{"0 0", "3 4"}, 10},
		"three":      {[]string{"0 0", "3 0", "0 4"}, 12},
		"same":       {slices.Repeat([]string{"7 7"}, 12), 0},
		"duplicates": {[]string{"0 0", "3 4", "0 0"}, 10},
	}
	files := map[string]string{}
	for name, c := range cases {
		files[name] = tspFile(c.points...)
	}
	inFolder(t, files)
	succeed(t, "train quick --steps 1 "+tiny)
	for name, c := range cases {
		labels := make([]int, len(c.points))
		for i := range labels {
			labels[i] = i + 1
		}
		for _, method := range eval.MethodsFor("tsp", &tsp.Problem{}) {
			checkpoint := "runs/quick"
			if method == "dpdp" || method == "guided" {
				checkpoint = "heatmap-tsp"
			}
			got := jsonOf(t, fmt.Sprintf("solve %s --checkpoint %s --method %s", name, checkpoint, method))
			if !got.Feasible || *got.Cost != c.cost || len(got.Routes) != 1 || !slices.Equal(slices.Sorted(slices.Values(got.Routes[0])), labels) {
				t.Errorf("%s on %s: %v, feasible %v", method, name, got.Routes, got.Feasible)
			}
		}
	}
}

func TestSolveSaysWhichMethodItChose(t *testing.T) {
	inFolder(t, map[string]string{"a.tsp": rectangle})
	if got := jsonOf(t, "solve a.tsp"); got.Method != "exact" || *got.Cost != 140 || got.Seconds == nil {
		t.Errorf("%s gave %v", got.Method, *got.Cost)
	}
	succeed(t, "train quick --steps 1 "+tiny)
	if got := jsonOf(t, "solve a.tsp --checkpoint runs/quick"); got.Method != "greedy" {
		t.Errorf("with a checkpoint the method is %s", got.Method)
	}
}

func TestKeepGivesDistinctSolutionsInOrder(t *testing.T) {
	inFolder(t, map[string]string{"a.tsp": rectangle})
	succeed(t, "train quick --steps 1 "+tiny)
	var costs []float64
	for _, kept := range jsonOf(t, "solve a.tsp --checkpoint runs/quick --method beam:100,augment=8 --keep 5").Solutions {
		costs = append(costs, *kept.Cost)
	}
	if !slices.Equal(costs, []float64{140, 160, 180}) {
		t.Errorf("kept %v, want the rectangle's three tours", costs)
	}
}

func TestWrittenSolutionsCheckAtTheSameCost(t *testing.T) {
	inFolder(t, nil)
	for _, name := range []string{"tsp", "atsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp", "tsptw", "bisection"} {
		succeed(t, fmt.Sprintf("generate %s:8,count=1 --out %s.json", name, name))
		for _, out := range []string{"out.json", "out.csv"} {
			solved := jsonOf(t, fmt.Sprintf("solve %s.json --out %s --plot out.svg", name, out))
			checked := jsonOf(t, fmt.Sprintf("check %s.json %s", name, out))
			if !solved.Feasible || !checked.Feasible || math.Abs(*solved.Cost-*checked.Cost) > 1e-12 || len(solved.Routes)+len(solved.Parts) == 0 {
				t.Errorf("%s through %s: solved %+v, checked %+v", name, out, solved, checked)
			}
			wantText(t, contentOf(t, "out.svg"), "<svg")
		}
	}
}

func TestNamesWithSpacesAreQuoted(t *testing.T) {
	inFolder(t, map[string]string{"a.csv": "name,x,y\n\"Paris, TX\",0,0\nTyler,1,0\nFort Worth,5,0\n"})
	wantText(t, succeed(t, "solve a.csv --method nearest-neighbor"), `"Paris, TX" Tyler "Fort Worth"`)
}

func TestProblemFlagSplitsDeliveries(t *testing.T) {
	inFolder(t, map[string]string{"heavy.vrp": vrpFile(5)})
	wantText(t, succeed(t, "solve heavy.vrp --problem sdvrp --method nearest-neighbor --json"), `"cost":26`, `"amounts":[[4,1],[5]]`)
}

func TestCheckFailsOnAnInfeasibleOrMisstatedSolution(t *testing.T) {
	inFolder(t, map[string]string{
		"full.vrp": vrpFile(10), "over.vrp": vrpFile(9),
		"true.sol": "Route #1: 1 2\nCost 16\n", "false.sol": "Route #1: 1 2\nCost 15\n",
	})
	if got := jsonOf(t, "check full.vrp true.sol"); *got.Cost != 16 || !slices.Equal(got.Routes[0], []int{2, 3}) {
		t.Errorf("got %v at %v", got.Routes, *got.Cost)
	}
	if got := parse(t, fail(t, "check over.vrp true.sol --json", "infeasible", "capacity")); got.Feasible || got.Cost != nil {
		t.Errorf("an overloaded route gave %+v", got)
	}
	if got := parse(t, fail(t, "check full.vrp false.sol --json", "15", "16", "--rounding")); !got.Feasible || *got.Cost != 16 {
		t.Errorf("a misstated cost gave %+v", got)
	}
}

func TestBoundIsTightOnARectangle(t *testing.T) {
	inFolder(t, map[string]string{"a.tsp": rectangle})
	if got := jsonOf(t, "solve a.tsp --bound").LowerBound; math.Abs(got-140) > 1e-6 {
		t.Errorf("the bound is %v", got)
	}
	if got := *jsonOf(t, "eval a.tsp --method auto --bound").MeanGap; math.Abs(got) > 1e-6 {
		t.Errorf("the gap is %v", got)
	}
}
