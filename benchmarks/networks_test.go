package benchmarks

import (
	"context"
	"fmt"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/rl"
	"github.com/wend/wend/train"
)

// quickRollout spares the rollout estimator its warm-up and its large test set.
var quickRollout = []string{"rl.warmup=0", "rl.test_instances=2"}

// Each estimator takes a step of the Attention Model on about 2,000 nodes. The
// command also starts, validates and saves.
func BenchmarkEstimators(b *testing.B) {
	own := map[string][]string{"rollout": quickRollout, "imitation": {"rl.teacher=farthest-insertion"}}
	for _, name := range rl.Estimators.Names() {
		for _, size := range sizes[:3] {
			settings := append([]string{
				"rl.estimator=" + name, fmt.Sprint("problem.size=", size), fmt.Sprint("train.batch=", 2000/size),
			}, own[name]...)
			b.Run(fmt.Sprint(name, "/", size, "/api"), func(b *testing.B) { timeStep(b, configured(b, settings...)) })
			b.Run(fmt.Sprint(name, "/", size, "/cli"), func(b *testing.B) { timeRun(b, settings) })
		}
	}
}

func BenchmarkShapes(b *testing.B) {
	for _, shape := range [][2]int{{128, 8}, {64, 4}, {192, 4}, {192, 16}, {256, 16}} {
		for _, load := range [][2]int{{37, 1}, {37, 7}, {333, 1}, {333, 7}} {
			width, heads, size, batch := shape[0], shape[1], load[0], load[1]
			config := configured(b, append([]string{
				fmt.Sprint("model.width=", width), fmt.Sprint("model.hidden=", 4*width),
				fmt.Sprint("model.heads=", heads), fmt.Sprint("problem.size=", size), fmt.Sprint("train.batch=", batch),
			}, quickRollout...)...)
			name := fmt.Sprintf("width=%d/heads=%d/size=%d/batch=%d", width, heads, size, batch)
			b.Run(name+"/train", func(b *testing.B) { timeStep(b, config) })
			b.Run(name+"/greedy", func(b *testing.B) { timeGreedy(b, config) })
		}
	}
}

func configured(b *testing.B, settings ...string) *configs.Run {
	b.Helper()
	config, err := configs.Load("am-tsp20", append(settings, "train.validation=1")...)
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

func timeRun(b *testing.B, settings []string) {
	b.Helper()
	args := []string{"train", "am-tsp20", "--steps", "1", "--set", "train.validation=1"}
	for _, setting := range settings {
		args = append(args, "--set", setting)
	}
	measure(b, func(ctx context.Context) error { return command(append(args, "--out", b.TempDir())...)(ctx) })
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
