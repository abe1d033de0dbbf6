package cli_test

import (
	"bufio"
	"math"
	"os"
	"os/exec"
	"runtime"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/wend/wend/internal/mpi/mpitest"
)

func TestTrainingLearnsAndSuggestsACommandThatWorks(t *testing.T) {
	inFolder(t, nil)
	const command = "train quick --steps 150 --set problem.points=clustered --set train.learning_rate=0.01 " + tiny
	text := succeed(t, command)
	wantText(t, text, "this policy", "nearest-neighbor", "farthest-insertion", "wend eval tsp:8,points=clustered --checkpoint runs/quick")

	_, next, _ := strings.Cut(text, "  wend ")
	learned, chance := jsonOf(t, next+" --first 200"), jsonOf(t, next+" --first 200 --method random")
	if *learned.MeanCost > 0.8**chance.MeanCost {
		t.Errorf("the policy costs %v, and random tours %v", *learned.MeanCost, *chance.MeanCost)
	}

	finished := jsonOf(t, command)
	saved := contentOf(t, finished.Checkpoint)
	if finished.Steps != 150 || finished.Instances != 150*16 || finished.ValidationCost <= 0 || finished.Seconds == nil {
		t.Errorf("got %+v", finished)
	}
	if succeed(t, command) != text || contentOf(t, finished.Checkpoint) != saved {
		t.Error("a finished run did more than print its result")
	}
}

func TestCheckpointAloneIsFineTunedGentlyAndResumes(t *testing.T) {
	inFolder(t, nil)
	const small = " --set problem.size=8 --set train.batch=2 --set train.validation=4"
	for _, name := range []string{"tsp", "heatmap-tsp"} {
		succeed(t, "train --steps 1 --from "+name+small)
		_, notes, _ := wend(t, "train --steps 2 --from "+name+small)
		wantText(t, notes, "resuming after step 1")
	}
	wantText(t, contentOf(t, "runs/tsp-tuned/config.toml"), "learning_rate = 0.0004")
	succeed(t, "train quick --steps 1 --set train.learning_rate=0.005 "+tiny)
	succeed(t, "train --steps 1 --from runs/quick")
	wantText(t, contentOf(t, "runs/quick-tuned/config.toml"), "learning_rate = 0.001", "width = 16")
	succeed(t, "train am-tsp20 --steps 1 "+tiny)
	_, notes, _ := wend(t, "train --steps 1 --from runs/am-tsp20")
	wantText(t, notes, "training a policy by rollout on tsp:8, for 1 step with batches of 16")
	wantText(t, contentOf(t, "runs/am-tsp20-tuned/config.toml"), "\nwarmup = 0\n")
	fail(t, "train", "wrong number of arguments")
}

func TestARunResumesByItsFolderToTheSameBytes(t *testing.T) {
	inFolder(t, nil)
	succeed(t, "train quick --steps 1 --out first "+tiny)
	for _, run := range []string{"by-folder", "by-command"} {
		succeed(t, "train quick --steps 2 --from first --out "+run+" "+tiny)
	}
	byFolder, byCommand := jsonOf(t, "train by-folder --steps 4"), jsonOf(t, "train quick --steps 4 --from first --out by-command "+tiny)
	if byFolder.Steps != 4 || contentOf(t, byFolder.Checkpoint) != contentOf(t, byCommand.Checkpoint) {
		t.Errorf("after %d steps, the runs differ", byFolder.Steps)
	}
	_, notes, _ := wend(t, "train by-folder")
	wantText(t, notes, "already spent its budget")
}

func TestTerminatedTrainingSavesAndResumes(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot send a signal to a child")
	}
	binary, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	inFolder(t, nil)
	const command = "train quick --set train.validate_every=3 " + tiny
	var stdout strings.Builder
	child := exec.CommandContext(t.Context(), binary, strings.Fields(command+" --steps 1000000 --json")...)
	child.Env, child.Stdout = append(os.Environ(), asMain+"=1"), &stdout
	stderr, err := child.StderrPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	var last string
	for lines := bufio.NewScanner(stderr); lines.Scan(); {
		if last = lines.Text(); strings.HasPrefix(last, "step 3:") {
			_ = child.Process.Signal(syscall.SIGTERM)
		}
	}
	_ = child.Wait()
	wantText(t, last, "wend: interrupted at step", "resumes")
	stopped := parse(t, stdout.String())
	if code := child.ProcessState.ExitCode(); code != 130 || stopped.Steps < 3 {
		t.Fatalf("exit %d after %d steps", code, stopped.Steps)
	}
	_, notes, _ := wend(t, command+" --steps "+strconv.Itoa(stopped.Steps+1))
	wantText(t, notes, "resuming after step "+strconv.Itoa(stopped.Steps))
}

func TestBenchTakesAnotherEstimatorAndGivenWeights(t *testing.T) {
	inFolder(t, nil)
	succeed(t, "train quick --steps 1 "+tiny)
	const command = "bench train tsp 8 --seconds 0 --batch 4 --checkpoint runs/quick"
	if *jsonOf(t, command).MeanCost == *jsonOf(t, command+" --set rl.estimator=leave-one-out").MeanCost {
		t.Error("the estimator made no difference")
	}
	fail(t, command+" --set model.width=32", "its own model")
}

func TestBenchRunsEachJobAtItsBatch(t *testing.T) {
	for job, batch := range map[string]int{"train": 512, "multistart": 64, "greedy": 512, "sample": 1, "beam:2": 1} {
		got := jsonOf(t, "bench "+job+" tsp 3 --seconds 0 --set model.width=16 --set model.heads=2 --set model.hidden=16")
		// Three points have one tour: three times the mean distance in the unit square.
		if got.Batch != batch || got.Steps != 2 || got.Rate <= 0 || batch > 1 && math.Abs(*got.MeanCost-3*0.5214) > 0.15 {
			t.Errorf("%s: batch %d, %d steps, mean cost %v", job, got.Batch, got.Steps, *got.MeanCost)
		}
	}
}

func TestRankZeroPrintsForAll(t *testing.T) {
	mpitest.Each(t, func(t *testing.T, launcher mpitest.Launcher) {
		inFolder(t, nil)
		var stderr strings.Builder
		job := launcher.Command(t, 2, strings.Fields("train quick --steps 2 --json "+tiny)...)
		job.Env, job.Stderr = append(job.Env, asMain+"=1"), &stderr
		stdout, err := job.Output()
		if err != nil || strings.Count(stderr.String(), "step 0:") != 1 {
			t.Fatalf("got %v: %s", err, &stderr)
		}
		if got := parse(t, string(stdout)); got.Instances != 2*16 {
			t.Errorf("two steps took %d instances", got.Instances)
		}
	})
}
