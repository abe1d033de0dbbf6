//go:build unix

package train_test

import (
	"bufio"
	"context"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/train"
)

// TestMain lets the tests run training in a process that they can kill.
func TestMain(m *testing.M) {
	if len(os.Args) == 4 && os.Args[1] == "train-as-rank" {
		os.Exit(trainAsRank(os.Args[2], os.Args[3]))
	}
	if len(os.Args) < 3 || os.Args[1] != "train" && os.Args[1] != "train-until-full" {
		os.Exit(m.Run())
	}
	options := train.Options{Dir: os.Args[2], SaveEvery: 5 * time.Millisecond}
	if os.Args[1] == "train-until-full" {
		options.SaveEvery = time.Nanosecond
		options.Progress = func(p train.Progress) {
			if p.Steps == 6 {
				must(0, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 8000, Max: 8000}))
			}
		}
	}
	config := tiny(os.Args[3:]...)
	fmt.Println("started")
	if _, err := train.Run(context.Background(), config, options); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func TestRunKilledAtRandomMomentsEqualsOneThatWasNot(t *testing.T) {
	settings := slices.Concat(variants["rollout"], []string{"train.steps=150", "train.optimizer=muon", "train.decay=linear"})
	whole, killed := t.TempDir(), t.TempDir()
	start := time.Now()
	must(run(whole, settings...))
	longest, random := time.Since(start)/4, rand.New(rand.NewPCG(1, 2))

	for kills := range 40 {
		child := exec.Command(must(os.Executable()), append([]string{"train", killed}, settings...)...)
		var stderr strings.Builder
		child.Stderr = &stderr
		stdout := must(child.StdoutPipe())
		must(0, child.Start())
		must(bufio.NewReader(stdout).ReadString('\n'))
		// The first kills come early, while the folder is being set up.
		time.Sleep(time.Duration(random.Float64() * min(1, float64(kills)/20) * float64(longest)))
		_ = child.Process.Kill()
		if child.Wait() == nil {
			break
		}
		if stderr.Len() > 0 {
			t.Fatalf("after %d kills: %s", kills, &stderr)
		}
	}
	must(run(killed, settings...))
	sameRun(t, killed, whole)
	if left := must(filepath.Glob(filepath.Join(killed, ".*.tmp"))); left != nil {
		t.Errorf("temporary files are left: %v", left)
	}
}

func TestFullDiskStopsTheRunAndKeepsACheckpoint(t *testing.T) {
	whole, full := t.TempDir(), t.TempDir()
	output, err := exec.Command(must(os.Executable()), "train-until-full", full).CombinedOutput()
	if text := string(output); err == nil || !strings.Contains(text, "cannot write") || !strings.Contains(text, "still holds step 6") {
		t.Fatalf("got %v: %s", err, output)
	}
	if steps := must(checkpoints.Load(full)).Numbers["steps"]; steps != 6 {
		t.Errorf("the checkpoint is of step %v", steps)
	}
	must(run(full))
	must(run(whole))
	sameRun(t, full, whole)
}
