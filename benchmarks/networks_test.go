package benchmarks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/rl"
	"github.com/wend/wend/train"
)

// Each estimator takes a step of the Attention Model on about 2,000 nodes.
func BenchmarkEstimators(b *testing.B) {
	for _, name := range rl.Estimators.Names() {
		for _, size := range sizes[:3] {
			settings := []string{"rl.estimator=" + name, fmt.Sprint("problem.size=", size), fmt.Sprint("train.batch=", 2000/size)}
			if name == "imitation" {
				settings = append(settings, "rl.teacher=farthest-insertion")
			}
			b.Run(fmt.Sprint(name, "/", size, "/api"), func(b *testing.B) { timeStep(b, configured(b, settings...)) })
			b.Run(fmt.Sprint(name, "/", size, "/cli"), func(b *testing.B) { timeRun(b, configured(b, settings...)) })
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range [][2]int{{128, 8}, {64, 4}, {192, 4}, {192, 16}, {256, 16}} {
		for _, load := range [][2]int{{37, 1}, {37, 7}, {333, 1}, {333, 7}} {
			width, heads, size, batch := shape[0], shape[1], load[0], load[1]
			config := configured(b, fmt.Sprint("model.width=", width), fmt.Sprint("model.hidden=", 4*width),
				fmt.Sprint("model.heads=", heads), fmt.Sprint("problem.size=", size), fmt.Sprint("train.batch=", batch))
			name := fmt.Sprintf("width=%d/heads=%d/size=%d/batch=%d", width, heads, size, batch)
			b.Run(name+"/train", func(b *testing.B) { timeStep(b, config) })
			b.Run(name+"/greedy", func(b *testing.B) { timeGreedy(b, config) })
		}
	}
}

func configured(b *testing.B, settings ...string) *configs.Run {
	b.Helper()
	config, err := configs.Load("am-tsp20", "rl.warmup=0", "rl.test_instances=2", "train.validation=1")
	if err == nil {
		err = config.Set(settings...) // a later layer, which can replace the estimator
	}
	if err != nil {
		b.Fatal(err)
	}
	return config
}

// measureWarm leaves out a first run, which builds graphs and fills buffers.
func measureWarm(b *testing.B, work func(context.Context) error) {
	b.Helper()
	ctx, cancel := context.WithTimeout(b.Context(), *limit)
	defer cancel()
	if err := work(ctx); err != nil && ctx.Err() == nil {
		b.Fatal(err)
	}
	measure(b, work)
}

func timeStep(b *testing.B, config *configs.Run) {
	b.Helper()
	stepper, err := train.NewStepper(config, nn.Compute{})
	if err != nil {
		b.Fatal(err)
	}
	measureWarm(b, func(ctx context.Context) error {
		_, err := stepper.Step(ctx)
		return err
	})
}

// timeRun trains for one step, and so also starts, validates and saves.
func timeRun(b *testing.B, config *configs.Run) {
	b.Helper()
	file := filepath.Join(b.TempDir(), "run.toml")
	if err := os.WriteFile(file, []byte(config.TOML()), 0o600); err != nil {
		b.Fatal(err)
	}
	measure(b, func(ctx context.Context) error {
		return command("train", file, "--steps", "1", "--out", b.TempDir())(ctx)
	})
}

func timeGreedy(b *testing.B, config *configs.Run) {
	b.Helper()
	untrained, err := checkpoints.NewPolicy(config)
	if err != nil {
		b.Fatal(err)
	}
	solver, err := eval.NewSolver("greedy", eval.Options{Policy: untrained})
	if err != nil {
		b.Fatal(err)
	}
	instances := generated(b, "tsp", config.Problem.Size.Max, config.Train.Batch)
	measureWarm(b, func(ctx context.Context) error {
		_, err := solver.SolveAll(ctx, instances)
		return err
	})
}
