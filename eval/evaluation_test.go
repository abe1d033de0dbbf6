package eval_test

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem/formats"
)

// The corners of a 30 by 40 rectangle. In the order given they cost 180, and
// around the rectangle 140.
const (
	rectangle = "TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 30 40\n3 30 0\n4 0 40\nEOF\n"
	around    = "TYPE: TOUR\nDIMENSION: 4\nTOUR_SECTION\n1\n3\n2\n4\n-1\nEOF\n"
	deliver   = "TYPE: CVRP\nDIMENSION: 2\nCAPACITY: 5\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n" +
		"DEMAND_SECTION\n1 0\n2 5\nDEPOT_SECTION\n1\n-1\nEOF\n"
)

func folderOf(t *testing.T, files map[string]string) string {
	t.Helper()
	folder := t.TempDir()
	for name, text := range files {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}

func evaluationOf(t *testing.T, spec, source string) *eval.Evaluation {
	t.Helper()
	data, err := eval.Open(source, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return &eval.Evaluation{Solver: solverOf(t, spec, eval.Options{}), Data: data}
}

func summaryOf(t *testing.T, e *eval.Evaluation) *eval.Summary {
	t.Helper()
	summary, err := e.Run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	return summary
}

func TestNearestNeighborHasThePublishedMean(t *testing.T) {
	if got := summaryOf(t, evaluationOf(t, "nearest-neighbor", "tsp:20")).MeanCost(); math.Abs(got-4.50) > 0.005 {
		t.Errorf("got %v, published 4.50", got)
	}
}

func TestChunksDoNotChangeResults(t *testing.T) {
	const set = "tsp:1000,count=250"
	var want []float64
	for _, result := range resultsOf(t, "random", eval.Options{}, generated(t, set)) {
		want = append(want, result.Cost)
	}
	if got := summaryOf(t, evaluationOf(t, "random", set)).Costs; !slices.Equal(got, want) {
		t.Error("a streamed set differs from one solved at once")
	}
}

func TestFolderSkipsWhatItCannotSolve(t *testing.T) {
	summary := summaryOf(t, evaluationOf(t, "scripted", folderOf(t, map[string]string{
		"a.tsp": rectangle, "a.opt.tour": around, "b.tsp": rectangle, "c.vrp": deliver,
		"d.tsp": rectangle[:70], "README.md": "Three instances.\n",
	})))
	if !slices.Equal(summary.Costs, []float64{180, 180}) || !slices.Equal(summary.Gaps, []float64{40.0 / 140}) {
		t.Errorf("costs %v, gaps %v", summary.Costs, summary.Gaps)
	}
	if len(summary.Skipped) != 2 || summary.Skipped[0].Name != "d.tsp" || summary.Skipped[1].Name != "c" {
		t.Errorf("skipped %v", summary.Skipped)
	}
}

func TestFolderOfSkippedFilesIsAnError(t *testing.T) {
	_, err := evaluationOf(t, "scripted", folderOf(t, map[string]string{"c.vrp": deliver})).Run(t.Context())
	wantError(t, err, "does not solve cvrp")
}

func TestReferenceThatDoesNotRecomputeIsReported(t *testing.T) {
	e := evaluationOf(t, "random", folderOf(t, map[string]string{"c.vrp": deliver, "c.sol": "Route #1: 1\nCost 9\n"}))
	var entry eval.Entry
	e.Each = func(each eval.Entry) error { entry = each; return nil }
	if gap := summaryOf(t, e).MeanGap(); gap != 0 || entry.Reference != 10 {
		t.Errorf("gap %v to %v, want 0 to the recomputed 10", gap, entry.Reference)
	}
	wantError(t, entry.ReferenceFault, "c.sol", "9", "10", "--rounding")
}

func TestUnroundedReferenceGivesNoGapToRoundedCosts(t *testing.T) {
	folder := folderOf(t, map[string]string{"c.vrp": deliver, "best.md": "c.vrp 10.25\n"})
	e := evaluationOf(t, "random", folder)
	var entry eval.Entry
	e.Each = func(each eval.Entry) error { entry = each; return nil }
	e.References, _ = formats.ReadReferences(filepath.Join(folder, "best.md"))
	if gaps := summaryOf(t, e).Gaps; len(gaps) > 0 {
		t.Errorf("got the gaps %v", gaps)
	}
	wantError(t, entry.ReferenceFault, "10.25", "--rounding none")
}

func TestInfeasibleSolutionIsNeverAveragedIn(t *testing.T) {
	instances := append(generated(t, "tsp:4,count=2"), generated(t, "tsp:5,count=1")...)
	summary := summaryOf(t, &eval.Evaluation{Solver: solverOf(t, "scripted:skip-on-odd", eval.Options{}), Data: eval.Instances("mixed", instances)})
	if summary.Feasible != 2 || len(summary.Costs) != 3 || !math.IsNaN(summary.MeanCost()) {
		t.Errorf("%d feasible of %v, mean %v", summary.Feasible, summary.Costs, summary.MeanCost())
	}
}

func TestInterruptedEvaluationKeepsItsFinishedPrefix(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	e := evaluationOf(t, "random", "tsp:10,count=100")
	whole := summaryOf(t, e)
	e.Solver = solverOf(t, "random", eval.Options{Threads: 1})
	e.Progress = func(done int) {
		if done == 7 {
			cancel()
		}
	}
	if part, err := e.Run(ctx); !errors.Is(err, context.Canceled) || !slices.Equal(part.Costs, whole.Costs[:7]) {
		t.Errorf("got %v and %v", part.Costs, err)
	}
}

func TestGapIsPositiveWhenAPrizeFallsShort(t *testing.T) {
	if got := eval.Gap(-90, -100); got != 0.1 {
		t.Errorf("got %v, want 0.1", got)
	}
}
