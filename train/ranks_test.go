//go:build unix

package train_test

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/mpi/mpitest"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/train"
)

func TestRanksTrainAsOneProcessDoes(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, ranks *nn.Ranks) {
		runOnAll := func(config *configs.Run) (train.Result, string) {
			dir := mpitest.TempDir(t, ranks)
			return must(train.Run(t.Context(), config, train.Options{Dir: dir, Compute: nn.Compute{Ranks: ranks}})), dir
		}
		// Imitation and heatmaps sample no moves, which rounding could tip.
		for _, config := range []*configs.Run{
			tiny("rl.estimator=imitation", "rl.teacher=2opt", "train.steps=3", "train.batch=7"),
			tinyHeatmap("tsp", "train.batch=5", "train.steps=4"),
		} {
			alone := t.TempDir()
			must(train.Run(t.Context(), config, train.Options{Dir: alone, Compute: nn.Compute{Threads: 1}}))
			_, together := runOnAll(config)
			closeMetrics(t, together, alone, "instances", "loss", "gradient_norm")
			if got, want := labelsIn(together), labelsIn(alone); !slices.Equal(got, want) {
				t.Errorf("the labels are\n%v, want\n%v", got, want)
			}
		}

		// The ranks' clocks differ, but not their schedules.
		timed, _ := runOnAll(tiny("train.time=50ms", "train.decay=linear"))
		state := fmt.Append(nil, timed.Steps, timed.ValidationCost, checkpoints.Tensors(timed.Policy.Model.Params()))
		if !bytes.Equal(must(ranks.Concat(state)), bytes.Repeat(state, 2)) {
			t.Error("the ranks end with different weights")
		}

		options := train.Options{Dir: mpitest.TempDir(t, ranks), Compute: nn.Compute{Ranks: ranks}}
		if _, err := train.Run(t.Context(), tiny(fmt.Sprint("seed=", ranks.Rank())), options); err == nil || !strings.Contains(err.Error(), "the ranks differ") {
			t.Errorf("with two seeds: %v", err)
		}
		if _, err := train.Run(t.Context(), tiny("train.batch=1"), options); err == nil || !strings.Contains(err.Error(), "train.batch is 1") {
			t.Errorf("with one instance: %v", err)
		}
	})
}

func TestEveryRankWaitsForTheLastCheckpoint(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, ranks *nn.Ranks) {
		options := train.Options{Dir: mpitest.TempDir(t, ranks), Compute: nn.Compute{Ranks: ranks}}
		result := must(train.Run(t.Context(), tiny("train.steps=2"), options))
		if steps := must(checkpoints.Load(result.Checkpoint)).Numbers["steps"]; steps != 2 {
			t.Errorf("rank %d finds step %v in the checkpoint of step 2", ranks.Rank(), steps)
		}

		options.Progress = func(p train.Progress) {
			if p.Steps == 3 { // A folder in its place makes the last save fail.
				must(0, errors.Join(os.Remove(result.Checkpoint), os.Mkdir(result.Checkpoint, 0o777)))
			}
		}
		if _, err := train.Run(t.Context(), tiny("train.steps=3"), options); err == nil {
			t.Errorf("rank %d reports a checkpoint that was never written", ranks.Rank())
		}
	})
}

func closeMetrics(t *testing.T, got, want string, columns ...string) {
	t.Helper()
	for _, column := range columns {
		if a, b := metrics(got)[column], metrics(want)[column]; !slices.EqualFunc(a[1:], b[1:], func(a, b string) bool {
			return math.Abs(must(strconv.ParseFloat(a, 64))/must(strconv.ParseFloat(b, 64))-1) < 5e-3
		}) {
			t.Errorf("column %s is\n%v, want\n%v", column, a, b)
		}
	}
}

func labelsIn(dir string) []string {
	text, _ := os.ReadFile(filepath.Join(dir, "labels.jsonl")) // A policy has none.
	return slices.Sorted(strings.SplitSeq(string(text), "\n"))
}

func TestJobWithAKilledOrStoppedRankResumesToTheSameBits(t *testing.T) {
	mpitest.Each(t, func(t *testing.T, launcher mpitest.Launcher) {
		whole, broken := t.TempDir(), t.TempDir()
		for _, job := range []struct{ dir, fate string }{{whole, "finish"}, {broken, "die"}, {broken, "stop"}, {broken, "finish"}} {
			output, err := launcher.Command(t, 2, "train-as-rank", job.dir, job.fate).CombinedOutput()
			steps := must(checkpoints.Load(job.dir)).Numbers["steps"]
			if finishes := job.fate == "finish"; finishes != (err == nil) || finishes != (steps == rankSteps) || steps == 0 {
				t.Fatalf("a job that should %s saved step %v and gave %v: %s", job.fate, steps, err, output)
			}
			if last := len(metrics(job.dir)["step"]) - 1; job.fate == "stop" && last != int(steps) {
				t.Errorf("the stopped job took step %d and saved step %v", last, steps)
			}
		}
		sameRun(t, broken, whole)
	})
}

const rankSteps = 12

// trainAsRank is a process of a job whose rank 1 meets a fate some steps in.
func trainAsRank(dir, fate string) int {
	ranks := must(nn.JoinRanks())
	defer ranks.Leave()
	ctx, cancel := context.WithCancel(context.Background())
	defer cancel()
	options := train.Options{Dir: dir, Compute: nn.Compute{Ranks: ranks}}
	watch := func(int) {}
	switch {
	case fate == "die" && ranks.Rank() == 0:
		// The pause makes step 3 one that is saved.
		options.SaveEvery, options.Progress = 50*time.Millisecond, func(p train.Progress) {
			if p.Steps == 2 {
				time.Sleep(50 * time.Millisecond)
			}
		}
	case fate == "die":
		watch = at(5, func() { _ = syscall.Kill(os.Getpid(), syscall.SIGKILL) })
	case fate == "stop" && ranks.Rank() == 1:
		watch = at(8, cancel)
	}
	config := tiny(slices.Concat(variants["rollout"], []string{fmt.Sprint("train.steps=", rankSteps), "train.optimizer=muon"})...)
	if _, err := train.Run(watching{ctx, dir, watch}, config, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		return 1
	}
	return 0
}

func at(step int, do func()) func(int) {
	return func(reached int) {
		if reached >= step {
			do()
		}
	}
}

// watching reports the last step in a run's metrics whenever it is consulted.
type watching struct {
	context.Context
	dir   string
	watch func(step int)
}

func (w watching) Err() error {
	text, _ := os.ReadFile(filepath.Join(w.dir, "metrics.csv")) // At first there is none.
	w.watch(bytes.Count(text, []byte("\n")) - 2)
	return w.Context.Err()
}
