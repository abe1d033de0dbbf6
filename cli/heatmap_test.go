package cli_test

import (
	"strings"
	"testing"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// inFolderWithHeat writes a heatmap of the rectangle's longest tour.
func inFolderWithHeat(t *testing.T) {
	t.Helper()
	inFolder(t, map[string]string{"a.tsp": rectangle, "b.tsp": tspFile("0 0", "1 1", "2 0")})
	h := new(problem.Heatmap)
	for _, next := range []int32{1, 2, 3, 0} {
		h.AddRow([]int32{next}, []float32{1})
	}
	if err := formats.WriteHeatmap("heat.npy", h); err != nil {
		t.Fatal(err)
	}
}

func TestAHeatmapFileSteersTheSearchAndCanBeSavedAndDrawn(t *testing.T) {
	inFolderWithHeat(t)
	wantText(t, succeed(t, "solve a.tsp --heatmap heat.npy --save-heatmap copy.npy --json"), `"cost":180`)
	wantText(t, succeed(t, "eval a.tsp --heatmap copy.npy --method dpdp,threshold=0 --json"), `"mean_cost":140`)
	succeed(t, "solve a.tsp --heatmap heat.npy --save-heatmap heat.svg")
	if edges := strings.Count(contentOf(t, "heat.svg"), "stroke:#AA1414"); edges != 1 {
		t.Errorf("the hot edges are drawn in %d strokes", edges)
	}
}

func TestShippedNetworkSolvesAFileWithNoCheckpoint(t *testing.T) {
	inFolderWithHeat(t)
	for _, flags := range []string{"--method dpdp:10000", "--method guided", "--checkpoint heatmap-tsp"} {
		wantText(t, succeed(t, "solve a.tsp --json "+flags), `"cost":140`)
	}
}

func TestFaultyHeatmapsAndBeamsAreRefused(t *testing.T) {
	inFolderWithHeat(t)
	fail(t, "solve b.tsp --heatmap heat.npy", "heat.npy", "for 4 nodes, and the instance has 3")
	fail(t, "eval tsp:4 --heatmap heat.npy", "heat.npy holds 1 heatmap(s), and there are 10000")
	fail(t, "solve a.tsp --heatmap heat.npy --method 2opt", "does not use a heatmap")
	fail(t, "solve a.tsp --heatmap heat.npy --save-heatmap heat.npy", "would overwrite")
	fail(t, "solve a.tsp --method dpdp-cost --save-heatmap new.npy", "makes no heatmap")
	fail(t, "solve a.tsp --save-heatmap heat.txt", "must end in .npy")
	fail(t, "solve a.tsp --method dpdp:0", "beam must be 1 or more")
	fail(t, "eval tsp:100 --method dpdp:5000000000", "GiB of memory", "the widest that fits")
}
