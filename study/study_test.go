package study

import (
	"fmt"
	"maps"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem/formats"
	"github.com/wend/wend/rl"
	"github.com/wend/wend/train"
)

// tiny is a config that trains in milliseconds.
const tiny = `problem.size = 6
model = {width = 8, heads = 2, layers = 1, hidden = 8}
rl = {estimator = "leave-one-out", samples = 2}
train = {steps = 4, batch = 4, validation = 4, validate_every = 2, learning_rate = 0.1}`

func tspFile(points ...string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "TYPE : TSP\nDIMENSION : %d\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n", len(points))
	for i, point := range points {
		fmt.Fprintln(&text, i+1, point)
	}
	return text.String()
}

// inFolder moves to a new folder. It has tiny.toml, and in files/ a square whose
// tour of length 40 lies beside it, and a kite with no tour.
func inFolder(t *testing.T) {
	t.Helper()
	t.Chdir(t.TempDir())
	write(t, "tiny.toml", tiny)
	write(t, "files/square.tsp", tspFile("0 0", "10 10", "10 0", "0 10"))
	write(t, "files/square.opt.tour", "TYPE : TOUR\nTOUR_SECTION\n1 3 2 4 -1\n")
	write(t, "files/kite.tsp", tspFile("0 0", "30 40", "60 0", "30 -40", "30 5"))
}

func write(t *testing.T, path, text string) {
	t.Helper()
	check(t, os.MkdirAll(filepath.Dir(path), 0o777))
	check(t, os.WriteFile(path, []byte(text), 0o666))
}

func read(t *testing.T, path string) string {
	t.Helper()
	text, err := os.ReadFile(path)
	check(t, err)
	return string(text)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is not in:\n%.3000s", part, text)
		}
	}
}

func load(t *testing.T, text string, settings ...string) *Study {
	t.Helper()
	write(t, "study.toml", text)
	s, err := Load(t.Context(), "study.toml", settings...)
	check(t, err)
	return s
}

// compare runs a study in the folder out.
func compare(t *testing.T, text string, settings ...string) *Result {
	t.Helper()
	result, err := load(t, text, settings...).Run(t.Context(), Options{Dir: "out"})
	check(t, err)
	return result
}

func printed(result *Result) string {
	var text strings.Builder
	result.WriteText(&text)
	return text.String()
}

func trainTiny(t *testing.T, dir string, settings ...string) {
	t.Helper()
	config, err := configs.Load("tiny.toml", settings...)
	check(t, err)
	_, err = train.Run(t.Context(), config, train.Options{Dir: dir})
	check(t, err)
}

func evaluate(t *testing.T, source, spec string, options eval.Options) *eval.Summary {
	t.Helper()
	data, err := eval.Open(source, formats.Options{})
	check(t, err)
	solver, err := eval.NewSolver(spec, options)
	check(t, err)
	summary, err := (&eval.Evaluation{Solver: solver, Data: data}).Run(t.Context())
	check(t, err)
	return summary
}

func TestFiguresEqualThoseOfEval(t *testing.T) {
	inFolder(t)
	trainTiny(t, "run")
	result := compare(t, `data = ["tsp:12,count=9", "files"]
		methods = ["sample:2", "random", "nearest-neighbor", "2opt", "eda-edge:300"]
		checkpoint = "run"
		against = "2opt"`)
	for _, table := range result.Tables {
		against := evaluate(t, table.Data, "2opt", eval.Options{})
		for _, row := range table.Rows {
			want := evaluate(t, table.Data, row.Method, eval.Options{Checkpoint: "run"})
			if float64(row.MeanCost) != want.MeanCost() || len(want.Gaps) > 0 && float64(row.MeanGap) != want.MeanGap() {
				t.Errorf("%s on %s: cost %v and gap %v, want %v and %v", row.Method, table.Data, row.MeanCost, row.MeanGap, want.MeanCost(), want.MeanGap())
			}
			if _, p := pairedTest(want.Costs, against.Costs); !math.IsNaN(p) {
				wantClose(t, "p", float64(row.P), p)
			}
			wantClose(t, "the margin", float64(row.CostMargin), margin(want.Costs))
		}
	}
	wantText(t, printed(result), "to the best solution found in this study.", "to the solutions beside the files (1 of 2 instances).")
}

func TestGapsSayWhatTheyAreTo(t *testing.T) {
	inFolder(t)
	write(t, "best.csv", "name,cost\nkite,100\n")
	result := compare(t, "data = 'files'\nmethods = 'exact'\nreference = 'best.csv'")
	wantText(t, printed(result), "the costs in best.csv (1 of 2 instances) and the solutions beside the files (1 of 2 instances)")
	wantClose(t, "the gap", float64(result.Tables[0].Rows[0].MeanGap), (2.15-1)/2)

	result = compare(t, "data = 'tsp:9,count=3'\nmethods = ['exact', 'random']")
	exact, random := result.Tables[0].Rows[0], result.Tables[0].Rows[1]
	want := (random.Costs[0]/exact.Costs[0]+random.Costs[1]/exact.Costs[1]+random.Costs[2]/exact.Costs[2])/3 - 1
	wantClose(t, "the gap to the best found", float64(random.MeanGap), float64(want))

	result = compare(t, "data = 'tsp:9,count=3'\nmethods = 'random'\nbound = true")
	wantText(t, printed(result), "to the Held-Karp lower bound.")
	if gap := result.Tables[0].Rows[0].MeanGap; gap < want-1e-9 || gap > want+0.05 {
		t.Errorf("the gap is %v to the bound, and %v to the optimum", gap, want)
	}
}

func TestAPrizeIsShownPositive(t *testing.T) {
	inFolder(t)
	result := compare(t, "data = 'op:10,count=3'\nmethods = 'tsiligirides'")
	wantText(t, printed(result), "prize", fmt.Sprintf(" %.4f ±", -result.Tables[0].Rows[0].MeanCost))
}

func TestTrainedRunsAreComparedAcrossSeeds(t *testing.T) {
	inFolder(t)
	result := compare(t, `data = "tsp:6,count=20"
		seeds = [1, 2, 3]
		[method.net]
		train = "tiny.toml"
		grid.rl.samples = [2, 3]
		[method.nearest-neighbor]
		seeds = 0`)
	means := map[int][]float64{}
	for _, samples := range []int{2, 3} {
		for _, seed := range []int{1, 2, 3} {
			dir := fmt.Sprint("run", samples, seed)
			trainTiny(t, dir, fmt.Sprint("seed=", seed), fmt.Sprint("rl.samples=", samples))
			means[samples] = append(means[samples], evaluate(t, "tsp:6,count=20", "greedy", eval.Options{Checkpoint: dir}).MeanCost())
		}
	}
	rows := result.Tables[0].Rows
	if rows[1].Method != "net, samples=3" || rows[1].Across != "seeds" || rows[2].Across != "instances" {
		t.Errorf("%s is across %s, and %s across %s", rows[1].Method, rows[1].Across, rows[2].Method, rows[2].Across)
	}
	_, p := pairedTest(means[3], means[2])
	wantClose(t, "p", float64(rows[1].P), p)
	wantClose(t, "the margin", float64(rows[1].CostMargin), margin(means[3]))
	_, p = pairedTest(slices.Repeat([]float64{float64(rows[2].MeanCost)}, 3), means[2])
	wantClose(t, "the heuristic's p", float64(rows[2].P), p)
	wantText(t, read(t, "out/plots/learning-by-steps-on-4-tsp-6.svg"), "net, samples=2", "net, samples=3", "validation cost")
}

func TestADivergedRunIsAFailedRow(t *testing.T) {
	inFolder(t)
	result := compare(t, `data = "tsp:6,count=2"
		[method.net]
		train = "tiny.toml"
		grid.train.learning_rate = [0.01, 1e30]`)
	if rows := result.Tables[0].Rows; rows[0].Failed != 0 || rows[1].Failed != 2 || !strings.Contains(rows[1].Reason, "diverged") {
		t.Errorf("%d and %d failed: %s", rows[0].Failed, rows[1].Failed, rows[1].Reason)
	}
}

func TestGridsSetAMethodsKeys(t *testing.T) {
	inFolder(t)
	result := compare(t, `data = "tsp:15,count=4"
		[method.eda]
		spec = "eda-edge:400+or-opt"
		grid = {smoothing = [0.5, 1e6], memory = [1, 2]}
		[plot.memory]
		x = "memory"`, "method.eda.grid.memory=[1,3]")
	last := result.Tables[0].Rows[3]
	if want := evaluate(t, "tsp:15,count=4", "eda-edge:400,smoothing=1e6,memory=3+or-opt", eval.Options{}); float64(last.MeanCost) != want.MeanCost() {
		t.Errorf("%s costs %v, want %v", last.Method, last.MeanCost, want.MeanCost())
	}
	wantText(t, read(t, "out/plots/memory.svg"), ">eda, smoothing=0.5<", ">eda, smoothing=1000000<")
	wantText(t, read(t, "out/plots/convergence-on-tsp15-0.svg"), "eda, smoothing=0.5, memory=3")
}

func TestEstimatesEqualThoseOfTheEstimator(t *testing.T) {
	inFolder(t)
	trainTiny(t, "run")
	result := compare(t, `data = "tsp:6,count=1"
		checkpoint = "run"
		seeds = [1, 2, 3]
		method.a = {estimate = "monte_carlo", samples = 4}
		method.b = {estimate = "unordered_set", samples = 4}`)
	p, err := checkpoints.Policy("run")
	check(t, err)
	var want []float64
	for _, seed := range []uint64{1, 2, 3} {
		estimates, err := rl.NewCostEstimator(p, nn.Compute{}, 4, seed).Estimate(t.Context(), slices.Collect(maps.Values(result.Tables[0].data.smallest)))
		check(t, err)
		want = append(want, estimates[0].UnorderedSet)
	}
	wantClose(t, "the deviation", float64(result.Tables[0].Rows[1].Deviation), stat.StdDev(want, nil))
	if result.Computed != 3 {
		t.Errorf("computed %d cells, though a seed's estimates share one", result.Computed)
	}
}

func TestDiversityCountsTheEdgesOfAllSolutions(t *testing.T) {
	inFolder(t)
	trainTiny(t, "run")
	// Five nodes have 12 tours of 5 edges each, and 10 edges in all.
	row := compare(t, "data = 'tsp:5,count=2'\nmethods = 'beam:120'\ncheckpoint = 'run'\nkeep = 20").Tables[0].Rows[0]
	if row.Distinct != 12 || row.Diversity != 2 {
		t.Errorf("%v distinct tours, with a diversity of %v", row.Distinct, row.Diversity)
	}
}

func TestSeedsThatSayNothingGiveNoTest(t *testing.T) {
	inFolder(t)
	result := compare(t, `data = "tsp:30,count=1"
		seeds = [1, 2, 3]
		methods = ["nearest-neighbor", "farthest-insertion"]
		method.random.seeds = [2, 3, 4]`)
	if rows := result.Tables[0].Rows; !math.IsNaN(float64(rows[1].P)) || !math.IsNaN(float64(rows[2].Difference)) {
		t.Errorf("p is %v for a copied observation, and the difference %v for other seeds", rows[1].P, rows[2].Difference)
	}
	wantText(t, printed(result), "random has no test")
}
