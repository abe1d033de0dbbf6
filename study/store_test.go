package study

import (
	"context"
	"errors"
	"math"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/wend/wend/internal/mpi"
	"github.com/wend/wend/internal/mpi/mpitest"
	"github.com/wend/wend/nn"
)

func TestOnlyWhatChangedIsComputed(t *testing.T) {
	inFolder(t)
	trainTiny(t, "run")
	text := `data = ["files", "tsp:6,count=2"]
		methods = ["greedy", "random"]
		checkpoint = "run"
		method.net = {train = "tiny.toml", on = "files", config.train.data = "examples"}`
	write(t, "examples/a.tsp", read(t, "files/kite.tsp"))
	want := func(change string, computed int, settings ...string) {
		t.Helper()
		if result := compare(t, text, settings...); result.Computed != computed {
			t.Errorf("after %s, %d were computed and %d reused; want %d computed", change, result.Computed, result.Reused, computed)
		}
	}
	want("the start", 6)
	want("nothing", 0)
	want("another title and test", 0, "title=other", "against=random")
	want("an added method", 2, "method.2opt.seeds=0")
	want("another budget", 5, "time=1m")
	want("another training setting", 2, "config.train.steps=5")
	write(t, "examples/a.tsp", read(t, "files/square.tsp"))
	want("edited training data", 2)
	write(t, "files/kite.tsp", tspFile("0 0", "30 40", "60 0"))
	want("an edited instance", 3)
	trainTiny(t, "run", "train.steps=6")
	want("more training of the checkpoint", 2)
	built := digestProgram
	defer func() { digestProgram = built }()
	digestProgram = func() (string, error) { return "rebuilt", nil }
	want("a new binary", 6)
}

func TestRerunAndDamagedCellsAreComputed(t *testing.T) {
	inFolder(t)
	s := load(t, "data = 'tsp:6,count=2'\nmethod.net.train = 'tiny.toml'")
	run := func(rerun bool) int {
		result, err := s.Run(t.Context(), Options{Dir: "out", Rerun: rerun})
		check(t, err)
		return result.Computed
	}
	counts := []int{run(false), run(true), run(false)}
	cells, _ := filepath.Glob("out/cells/[0-9a-f]*")
	check(t, os.Truncate(cells[0], 40))
	if counts = append(counts, run(false)); !slices.Equal(counts, []int{2, 2, 0, 1}) {
		t.Errorf("computed %v", counts)
	}
}

func TestAStoppedStudyResumesToTheSameFigures(t *testing.T) {
	inFolder(t)
	const text = "data = 'tsp:6,count=5'\nseeds = [1, 2]\nmethods = 'random'\nmethod.net.train = 'tiny.toml'"
	whole, err := load(t, text).Run(t.Context(), Options{Dir: "whole"})
	check(t, err)
	for _, last := range []string{"training net, seed 2", "net on tsp:6,count=5, seed 1"} {
		ctx, stop := context.WithCancel(t.Context())
		_, err := load(t, text).Run(ctx, Options{Dir: "out", Progress: func(p Progress) {
			if p.Status == last {
				stop()
			}
		}})
		if stop(); !errors.Is(err, context.Canceled) {
			t.Fatalf("stopped at %s with %v", last, err)
		}
	}
	resumed := compare(t, text)
	for i, row := range resumed.Tables[0].Rows {
		if !slices.Equal(row.Costs, whole.Tables[0].Rows[i].Costs) || resumed.Reused != 4 {
			t.Errorf("%s costs %v after reusing %d, want %v", row.Method, row.Costs, resumed.Reused, whole.Tables[0].Rows[i].Costs)
		}
	}
}

func TestAStudyOverwritesOnlyItsOwnFiles(t *testing.T) {
	inFolder(t)
	s := load(t, "data = 'files'\nmethods = 'random'")
	write(t, "paper/table.tex", "mine")
	for _, dir := range []string{"paper", "files"} {
		if _, err := s.Run(t.Context(), Options{Dir: dir}); err == nil || read(t, "paper/table.tex") != "mine" {
			t.Errorf("wrote to %s", dir)
		}
	}
	compare(t, "data = 'files'\nmethods = 'random'")
	write(t, "out/plots/mine.svg", "mine")
	compare(t, "data = 'files'\nmethods = '2opt'")
	if exists("out/plots/random-on-kite.pdf") || !exists("out/plots/2opt-on-kite.pdf") || !exists("out/plots/mine.svg") {
		t.Error("want the new plots and the user's, and not the old ones")
	}
}

func TestRanksShareOutTheCells(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, world *mpi.World) {
		inFolder(t)
		const text = "data = 'tsp:6,count=5'\nseeds = [1, 2, 3]\nmethods = 'random'\nmethod.net.train = 'tiny.toml'"
		result, err := load(t, text).Run(t.Context(), Options{Dir: mpitest.TempDir(t, world), Compute: nn.Compute{Ranks: world}})
		if check(t, err); world.Rank() > 0 {
			return
		}
		for i, row := range compare(t, text).Tables[0].Rows {
			if got := result.Tables[0].Rows[i]; !slices.Equal(got.Costs, row.Costs) || result.Computed != 9 {
				t.Errorf("%s costs %v from %d tasks, want %v from 9", row.Method, got.Costs, result.Computed, row.Costs)
			}
		}
	})
}

func TestAnotherStudysFolderIsRefused(t *testing.T) {
	inFolder(t)
	compare(t, "data = 'files'\nmethods = 'random'")
	write(t, "other/study.toml", "data = '../files'\nmethods = '2opt'")
	other, err := Load(t.Context(), "other/study.toml")
	check(t, err)
	if _, err = other.Run(t.Context(), Options{Dir: "out"}); err == nil {
		t.Fatal("it replaced the first study's results")
	}
	wantText(t, err.Error(), "another study, ../study.toml")
}

func TestFolderOfFormatVersion1StaysItsStudys(t *testing.T) {
	dir := t.TempDir()
	check(t, os.CopyFS(dir, os.DirFS("testdata/version1")))
	t.Chdir(dir)
	text := read(t, "study.toml")
	write(t, "other.toml", text)
	other, err := Load(t.Context(), "other.toml")
	check(t, err)
	if _, err = other.Run(t.Context(), Options{Dir: "out"}); err == nil {
		t.Error("another study took the folder")
	}
	stored := fetch[outcome]("out/cells/71788b026f20b7cc858a7f02")
	same := func(a Number, b float64) bool { return math.Abs(float64(a)-b) < 1e-12 }
	if got := compare(t, text).Tables[0].Rows[0].Costs; stored == nil || !slices.EqualFunc(got, stored.Costs, same) {
		t.Errorf("the costs are %v, and were %+v", got, stored)
	}
}

func TestMetricsWithoutTheirColumnsAreAnError(t *testing.T) {
	inFolder(t)
	write(t, "metrics.csv", "step;seconds;validation_cost\n1;2;3\n")
	if err := new(record).readCurves("metrics.csv"); err == nil || err.Error() != "metrics.csv has no column step" {
		t.Errorf("got %v", err)
	}
}
