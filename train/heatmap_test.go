package train_test

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/train"
)

// lessons counts the calls of the teacher "in-order", which visits the nodes as
// they are numbered.
var lessons atomic.Int64

type inOrder struct{}

func (inOrder) Fits(name string, _ problem.Problem) bool { return name == "tsp" }

func (inOrder) Solve(ctx context.Context, task eval.Task) (problem.Solution, error) {
	if ctx.Err() == nil {
		lessons.Add(1)
	}
	tour := make([]int32, task.Instance.Size())
	for i := range tour {
		tour[i] = int32(i)
	}
	return problem.Solution{Routes: [][]int32{tour}}, nil
}

func init() { eval.Methods.Register("in-order", "", func() eval.Method { return inOrder{} }) }

func tinyHeatmap(name string, settings ...string) *configs.Run {
	config := must(configs.Load("heatmap-"+name, "problem.size=[6,12]", "model.width=16", "model.layers=1", "heatmap.instances=10",
		"heatmap.beam=1", "train.steps=6", "train.batch=4", "train.warmup=0", "train.validation=8", "train.validate_every=4"))
	if name != "tsp" {
		must(0, config.Set("heatmap.teacher=ruin-recreate:100"))
	}
	return must(config, config.Set(settings...))
}

func TestHeatmapRunsHaveTheSameBitsOnAnyThreadsAndAfterAStop(t *testing.T) {
	for _, name := range []string{"tsp", "cvrp", "tsptw"} {
		whole, stopped := t.TempDir(), t.TempDir()
		must(train.Run(t.Context(), tinyHeatmap(name), train.Options{Dir: whole, Compute: nn.Compute{Threads: 1}}))
		options := train.Options{Dir: stopped, Compute: nn.Compute{Threads: 3}}
		stopAt(t, 2, tinyHeatmap(name), options)
		must(train.Run(t.Context(), tinyHeatmap(name), options))
		sameRun(t, stopped, whole)
	}
}

func TestTrainedHeatmapsLeadToShorterRoutes(t *testing.T) {
	config := tinyHeatmap("cvrp", "problem.size=20", "heatmap.instances=60", "train.steps=50", "train.learning_rate=0.02", "train.validation=20", "train.validate_every=50")
	result := must(train.Run(t.Context(), config, train.Options{Dir: t.TempDir()}))
	solver, teacher := must(eval.NewSolver("ruin-recreate:100", eval.Options{})), 0.0
	for _, answer := range must(solver.SolveAll(t.Context(), result.Validation)) {
		teacher += answer.Cost / float64(len(result.Validation))
	}
	if result.ValidationCost > 1.15*teacher {
		t.Errorf("a beam of one costs %v, and the teacher %v", result.ValidationCost, teacher)
	}
}

func TestEachLabelIsFoundOnce(t *testing.T) {
	labels := filepath.Join(t.TempDir(), "labels")
	solved := func(settings ...string) int64 {
		before := lessons.Load()
		must(train.Run(t.Context(), tinyHeatmap("tsp", append(settings, "heatmap.teacher=in-order")...), train.Options{Dir: t.TempDir(), Labels: labels}))
		return lessons.Load() - before
	}
	if got := solved(); got != 10 {
		t.Errorf("24 uses of 10 instances took %d solutions", got)
	}
	text := must(os.ReadFile(labels))
	text = bytes.Replace(text, []byte("[[0,1,"), []byte("[[1,0,"), 1)
	must(0, os.WriteFile(labels, text[:len(text)-5], 0o666)) // as a kill would leave it
	if got := solved("model.layers=2", "heatmap.instances=12"); got != 4 {
		t.Errorf("two more instances, a damaged label and a torn one took %d solutions", got)
	}
	if got := solved("heatmap.instances=12"); got != 0 {
		t.Errorf("a full file took %d solutions", got)
	}
}

func TestLabelsAreNotAddedToAnotherFile(t *testing.T) {
	path, text := filepath.Join(t.TempDir(), "notes"), []byte("mine\n")
	must(0, os.WriteFile(path, text, 0o666))
	_, err := train.Run(t.Context(), tinyHeatmap("tsp"), train.Options{Dir: t.TempDir(), Labels: path})
	if err == nil || !bytes.Equal(must(os.ReadFile(path)), text) {
		t.Errorf("the error is %v", err)
	}
}

func TestHeatmapRunStartsFromAnothersWeights(t *testing.T) {
	parent := must(train.Run(t.Context(), tinyHeatmap("cvrp"), train.Options{Dir: t.TempDir()}))
	child := t.TempDir()
	stopAt(t, 0, tinyHeatmap("cvrp", "seed=2"), train.Options{Dir: child, From: parent.Checkpoint})
	if got := must(checkpoints.Load(child)).Numbers["validation_cost"]; got != parent.ValidationCost {
		t.Errorf("the run starts at %v, and its parent ended at %v", got, parent.ValidationCost)
	}
	if _, err := train.NewStepperFrom(tiny(), nn.Compute{}, must(checkpoints.Load(child))); err == nil || !strings.Contains(err.Error(), "holds a heatmap network") {
		t.Errorf("a policy from a heatmap network gives %v", err)
	}
}

func TestMistakesInAHeatmapConfigAreNamed(t *testing.T) {
	for setting, want := range map[string]string{
		"rl.samples=4":                    `rl.samples means nothing where kind is "heatmap"`,
		"model.widht=32":                  "model.width",
		"kind=policy":                     `heatmap.`,
		"problem.name=op":                 "are for tsp, cvrp and tsptw",
		"heatmap.teacher=savings":         "heatmap.teacher cannot label",
		`problem.variants=["capacity=9"]`: `problem.variants has "capacity=9"`,
	} {
		config, err := configs.Load("heatmap-tsp", setting)
		if err == nil {
			_, err = train.NewStepper(config, nn.Compute{})
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s gives %v", setting, err)
		}
	}
}

// The rectangle's shortest tour is 140 long, and the shortest with a diagonal 160.
func TestHeatmapValidationKeepsFixedEdges(t *testing.T) {
	const text = `{"points": [[0, 0], [30, 40], [30, 0], [0, 40]], "fixed": [[0, 1]]}`
	path := filepath.Join(t.TempDir(), "fixed.json")
	must(0, os.WriteFile(path, []byte(text), 0o666))
	result := must(train.Run(t.Context(), tinyHeatmap("tsp", "heatmap.beam=100", "train.steps=1", "train.data="+path), train.Options{Dir: t.TempDir()}))
	if result.ValidationCost != 160 {
		t.Errorf("the validation cost is %v", result.ValidationCost)
	}
}
