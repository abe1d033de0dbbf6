package train_test

import (
	"bytes"
	"context"
	"encoding/csv"
	"errors"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/train"
)

const tinyConfig = `
problem = {name = "tsp", size = 8}
model = {width = 16, heads = 2, layers = 1, hidden = 32}
rl = {estimator = "leave-one-out", samples = 4}
train = {steps = 12, batch = 24, optimizer = "muon", learning_rate = 0.01, validation = 50, validate_every = 5}
`

// variants cover each kind of state that a run can have.
var variants = map[string][]string{
	"muon":      {"train.warmup=3", "train.decay=linear", "problem.size=[5,12]", "rl.entropy=0.01"},
	"rollout":   {"rl.estimator=rollout", "rl.samples=1", "rl.epoch=72", "rl.test_instances=40", "rl.significance=0.5", "train.optimizer=adam"},
	"critic":    {"rl.estimator=critic", "problem.name=sdvrp", "train.weight_decay=0.01"},
	"imitation": {"rl.estimator=imitation", "rl.teacher=2opt", "model.normalization=instance"},
}

// must ends a test whose preparation fails.
func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func tiny(settings ...string) *configs.Run {
	config := must(configs.Parse("tiny", tinyConfig))
	return must(config, config.Set(settings...))
}

func run(dir string, settings ...string) (train.Result, error) {
	return train.Run(context.Background(), tiny(settings...), train.Options{Dir: dir})
}

// stopAt runs until a step, as Ctrl-C would.
func stopAt(t *testing.T, step int, config *configs.Run, options train.Options) train.Result {
	t.Helper()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options.Progress = func(p train.Progress) {
		if p.Steps == step {
			cancel()
		}
	}
	result, err := train.Run(ctx, config, options)
	if !errors.Is(err, context.Canceled) || result.Steps != step {
		t.Fatalf("stopping at step %d: %+v, %v", step, result, err)
	}
	return result
}

// metrics reads a run's metrics by column.
func metrics(dir string) map[string][]string {
	rows := must(csv.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(dir, "metrics.csv"))))).ReadAll())
	columns := map[string][]string{}
	for _, row := range rows[1:] {
		for i, name := range rows[0] {
			columns[name] = append(columns[name], row[i])
		}
	}
	return columns
}

// sameRun compares all that two runs wrote, except for times.
func sameRun(t *testing.T, got, want string, files ...string) {
	t.Helper()
	if files == nil {
		files = []string{checkpoints.Latest, checkpoints.Best, "config.toml"}
	}
	for _, name := range files {
		if !bytes.Equal(must(os.ReadFile(filepath.Join(got, name))), must(os.ReadFile(filepath.Join(want, name)))) {
			t.Errorf("%s differs", name)
		}
	}
	gotMetrics, wantMetrics := metrics(got), metrics(want)
	for name, column := range wantMetrics {
		if !strings.Contains(name, "second") && !slices.Equal(gotMetrics[name], column) {
			t.Errorf("column %s is\n%v, want\n%v", name, gotMetrics[name], column)
		}
	}
}

func TestThreadsDoNotChangeTheCheckpoint(t *testing.T) {
	for name, settings := range variants {
		t.Run(name, func(t *testing.T) {
			dirs := []string{t.TempDir(), t.TempDir(), t.TempDir()}
			for i, dir := range dirs {
				config := tiny(append(settings, "train.batch=96", "train.steps=6")...)
				must(train.Run(t.Context(), config, train.Options{Dir: dir, Compute: nn.Compute{Threads: i + 1}}))
				sameRun(t, dir, dirs[0])
			}
		})
	}
}

// impatient is a context that ends once it has been asked a number of times,
// which may be in the middle of a step or a validation.
type impatient struct {
	context.Context
	left atomic.Int64
}

func (c *impatient) Err() error {
	if c.left.Add(-1) < 0 {
		return context.Canceled
	}
	return nil
}

func TestRunStoppedAgainAndAgainEqualsOneThatWasNot(t *testing.T) {
	for name, settings := range variants {
		t.Run(name, func(t *testing.T) {
			whole, stopped := t.TempDir(), t.TempDir()
			must(run(whole, settings...))
			stopAt(t, 0, tiny(settings...), train.Options{Dir: stopped})
			for patience := int64(1); ; patience += 1 + patience/3 {
				ctx := &impatient{Context: context.Background()}
				ctx.left.Store(patience)
				if _, err := train.Run(ctx, tiny(settings...), train.Options{Dir: stopped}); err == nil {
					break
				} else if !errors.Is(err, context.Canceled) {
					t.Fatal(err)
				}
			}
			sameRun(t, stopped, whole)
		})
	}
}

func TestSmallerBudgetEndsAStoppedRunWhereItIs(t *testing.T) {
	whole, stopped := t.TempDir(), t.TempDir()
	must(run(whole, "train.steps=7"))
	stopAt(t, 7, tiny(), train.Options{Dir: stopped})
	must(run(stopped, "train.steps=7"))
	sameRun(t, stopped, whole, checkpoints.Latest)
}

func TestLargerBudgetGoesOn(t *testing.T) {
	whole, extended := t.TempDir(), t.TempDir()
	must(run(whole, "train.steps=15"))
	must(run(extended, "train.steps=10"))
	must(run(extended, "train.steps=15"))
	sameRun(t, extended, whole)
}

func TestFinishedRunOnlyGivesItsResult(t *testing.T) {
	dir := t.TempDir()
	want := must(run(dir))
	written := must(os.Stat(want.Checkpoint)).ModTime()
	for _, budget := range []string{"train.steps=12", "train.steps=3"} {
		got := must(run(dir, budget))
		if got.Steps != 12 || got.Instances != 12*24 || got.ValidationCost != want.ValidationCost || math.Abs(got.Seconds-want.Seconds) > 0.002 {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
	if !must(os.Stat(want.Checkpoint)).ModTime().Equal(written) {
		t.Error("the checkpoint was written again")
	}
}

func TestTimeCountsOnlyWhileTrainingRuns(t *testing.T) {
	dir := t.TempDir()
	first := stopAt(t, 2, tiny("train.time=1h", "train.decay=linear"), train.Options{Dir: dir})
	time.Sleep(150 * time.Millisecond)
	budget := time.Duration(first.Seconds*float64(time.Second)) + 100*time.Millisecond
	second := must(run(dir, "train.time="+budget.String(), "train.decay=linear"))
	if second.Steps <= 2 || second.Seconds < budget.Seconds()-0.001 {
		t.Errorf("after %+v, a budget of %v gave %+v", first, budget, second)
	}
	if again := must(run(dir, "train.time="+budget.String(), "train.decay=linear")); again.Steps != second.Steps {
		t.Errorf("a spent budget went on from step %d to %d", second.Steps, again.Steps)
	}
}

func TestReportedCostsAreThoseOfTheCheckpoints(t *testing.T) {
	dir := t.TempDir()
	// At this rate the policy gets worse as often as better.
	result := must(run(dir, "train.learning_rate=0.5", "train.validate_every=1"))
	lowest := math.Inf(1)
	for _, cell := range metrics(dir)["validation_cost"] {
		lowest = min(lowest, must(strconv.ParseFloat(cell, 64)))
	}
	for name, want := range map[string]float64{checkpoints.Latest: result.ValidationCost, checkpoints.Best: lowest} {
		got := meanCost(t, "greedy", eval.Options{Policy: must(checkpoints.Policy(filepath.Join(dir, name)))}, result)
		if math.Abs(got-want) > 1e-5 {
			t.Errorf("%s gives %v, want %v", name, got, want)
		}
	}
}

func meanCost(t *testing.T, method string, options eval.Options, result train.Result) (mean float64) {
	t.Helper()
	for _, solved := range must(must(eval.NewSolver(method, options)).SolveAll(t.Context(), result.Validation)) {
		mean += solved.Cost / float64(len(result.Validation))
	}
	return mean
}

func TestBothOptimizersLearnToBeatNearestNeighbor(t *testing.T) {
	for _, optimizer := range []string{"adam", "muon"} {
		result := must(run(t.TempDir(), "train.optimizer="+optimizer, "train.steps=300", "train.decay=linear", "train.validation=300", "train.validate_every=0"))
		if bar := meanCost(t, "nearest-neighbor", eval.Options{}, result); result.ValidationCost >= bar {
			t.Errorf("%s reaches %v, and nearest neighbour %v", optimizer, result.ValidationCost, bar)
		}
	}
}

func TestValidationDoesNotDependOnTheSeed(t *testing.T) {
	one := must(run(t.TempDir(), "train.steps=1", "problem.size=[4,6]"))
	two := must(run(t.TempDir(), "train.steps=1", "problem.size=[4,6]", "seed=2"))
	sizes := map[int]bool{}
	for _, instance := range one.Validation {
		sizes[instance.Size()] = true
	}
	if !reflect.DeepEqual(one.Validation, two.Validation) || one.ValidationCost == two.ValidationCost || len(sizes) != 3 {
		t.Errorf("costs %v and %v, sizes %v", one.ValidationCost, two.ValidationCost, sizes)
	}
}

func TestFromStartsAtTheGivenWeightsAndResumes(t *testing.T) {
	parent, whole, stopped := t.TempDir(), t.TempDir(), t.TempDir()
	trained := must(run(parent))
	config := must(configs.Load("quick", "problem.size=8", "train.steps=6", "train.batch=8", "train.validation=50"))
	must(train.Run(t.Context(), config, train.Options{Dir: whole, From: parent}))

	if start := stopAt(t, 0, config, train.Options{Dir: stopped, From: parent}); start.ValidationCost != trained.ValidationCost {
		t.Errorf("starts at %v, want %v", start.ValidationCost, trained.ValidationCost)
	}
	stopAt(t, 3, config, train.Options{Dir: stopped, From: parent})
	must(train.Run(t.Context(), config, train.Options{Dir: stopped}))
	sameRun(t, stopped, whole)
}

func TestFromAnotherProblemKeepsTheEncoder(t *testing.T) {
	parent, child := t.TempDir(), t.TempDir()
	must(run(parent))
	stopAt(t, 0, tiny("problem.name=cvrp"), train.Options{Dir: child, From: parent})
	const name = "encoder.0.feed_forward.up.weight"
	if !reflect.DeepEqual(must(checkpoints.Load(child)).Weights[name], must(checkpoints.Load(parent)).Weights[name]) {
		t.Errorf("%s was not taken over", name)
	}
}

func TestRefusalsNameTheirCauseAndChangeNothing(t *testing.T) {
	dir, twin, foreign := t.TempDir(), t.TempDir(), t.TempDir()
	must(run(dir))
	must(run(twin))
	must(0, os.WriteFile(filepath.Join(foreign, "config.toml"), []byte("seed = 3"), 0o600))
	for want, c := range map[string]struct {
		options train.Options
		setting string
	}{
		"has train.batch = 24 (not 25)":        {train.Options{Dir: dir}, "train.batch=25"},
		"has rl.samples = 4 (not 5)":           {train.Options{Dir: dir}, "rl.samples=5"},
		"has seed = 1 (not 2)":                 {train.Options{Dir: dir}, "seed=2"},
		"did not start from":                   {train.Options{Dir: dir, From: twin}, "train.steps=20"},
		"model.layers is 2, but 1 in the":      {train.Options{Dir: t.TempDir(), From: twin}, "model.layers=2"},
		"did you mean model.layers?":           {train.Options{Dir: t.TempDir(), From: twin}, "model.layer=2"},
		"would overwrite":                      {train.Options{Dir: foreign}, "seed=1"},
		"did you mean rl.samples?":             {train.Options{Dir: dir}, "rl.sample=3"},
		"bisection is not solved move by move": {train.Options{Dir: dir}, "problem.name=bisection"},
	} {
		if _, err := train.Run(t.Context(), tiny(c.setting), c.options); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	sameRun(t, dir, twin)
}

func TestSecondRunInAFolderIsRefused(t *testing.T) {
	dir := t.TempDir()
	var second error
	must(train.Run(t.Context(), tiny("train.steps=1"), train.Options{Dir: dir, Progress: func(train.Progress) { _, second = run(dir) }}))
	if second == nil || !strings.Contains(second.Error(), "another process is training") {
		t.Errorf("got %v", second)
	}
}

func TestDivergenceStopsTheRunAndKeepsACheckpoint(t *testing.T) {
	for name, settings := range variants {
		dir := t.TempDir()
		_, err := run(dir, append(settings, "train.learning_rate=1e30")...)
		if !errors.Is(err, train.ErrDiverged) || !strings.Contains(err.Error(), "still holds step 0") {
			t.Errorf("%s: got %v", name, err)
		}
		if _, err := checkpoints.Policy(dir); err != nil {
			t.Error(err)
		}
	}
}

func TestAnUnfitTeacherIsRefusedBeforeTheRunBegins(t *testing.T) {
	for want, settings := range map[string][]string{
		"savings does not solve": {"rl.teacher=savings", "problem.name=tsp"},
		"too large":              {"rl.teacher=exact", "problem.size=[5,40]"},
	} {
		dir := filepath.Join(t.TempDir(), "run")
		if _, err := run(dir, append([]string{"rl.estimator=imitation"}, settings...)...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%v: got %v, want %q", settings, err, want)
		}
		if _, err := os.Stat(dir); err == nil {
			t.Errorf("%v left a run behind", settings)
		}
	}
}
