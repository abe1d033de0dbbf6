package configs_test

import (
	"fmt"
	"os"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/configs"
)

func write(t *testing.T, name, text string) {
	t.Helper()
	if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// resolved loads a config and builds its estimator from the test's registry.
func resolved(name string, settings ...string) (*configs.Run, error) {
	run, err := configs.Load(name, settings...)
	if err == nil {
		_, err = configs.Resolve(run, "rl", parts())
	}
	return run, err
}

func TestErrorsGiveFileLineAndKey(t *testing.T) {
	t.Chdir(t.TempDir())
	for text, want := range map[string]string{
		"seed = 1\n\n[train]\nlearning_rat = 1":       "run.toml:4: unknown key train.learning_rat; did you mean train.learning_rate?",
		"batch = 64":                                  "run.toml:1: unknown key batch; did you mean train.batch?",
		"[rl]\r\nlayers = 2\r\n":                      "run.toml:2: unknown key rl.layers; did you mean model.layers?",
		"[rl]\nbtea = 2":                              "run.toml:2: unknown key rl.btea; did you mean rl.beta?",
		"[train]\nbatch_size = 2":                     "run.toml:2: unknown key train.batch_size; did you mean train.batch?",
		"[problem]\nsize = 50000":                     "train.batch must be at most 100 at size 50000, not 512",
		"[trian]\nbatch = 2":                          "run.toml:2: unknown key trian.batch; did you mean train.batch?",
		"[train]\nseed = 2":                           "run.toml:2: unknown key train.seed; did you mean seed?",
		"[rl]\nbetta = 2":                             "run.toml:2: unknown key rl.betta; did you mean rl.beta?",
		"[rl]\nzzz = 2":                               "run.toml:2: unknown key rl.zzz; the choices are estimator, entropy, thinning, beta",
		"\ntrain.batch = 0":                           "run.toml:2: train.batch must be from 1 to 1000000, not 0",
		"\ntrain = {batch = 'many'}":                  `run.toml:2: train.batch must be a whole number, not "many"`,
		"[train]\noptimizer = 'muom'":                 `run.toml:2: train.optimizer cannot be "muom"; did you mean muon?`,
		"[train]\nsteps = 5\ntime = '1m'":             "run.toml:3: train.time and steps are two budgets; give one of them",
		"[model]\nwidth = 100":                        "run.toml:2: model.width must be a multiple of heads (8), not 100",
		"[problem]\nsize = [1, 2, 3]":                 "run.toml:2: problem.size is wrong: write a whole number such as 20, or a range such as [20, 100]",
		"[rl]\nestimator = 'rolout'":                  `run.toml:2: unknown estimator "rolout"; did you mean rollout?`,
		"[rl]\nestimator='unordered-set'\nsamples= 1": "run.toml:3: rl.samples must be 2 or more, not 1",
		"\r\n":                             `run.toml is empty; a config needs a line such as base = "quick"`,
		"seed = 1\nseed = 2":               "run.toml:2: Key 'seed' has already been defined.",
		"base = 'quik'":                    `run.toml:1: unknown preset "quik"; did you mean quick?`,
		"base = 'run.toml'":                "run.toml:1: more than 16 files are each other's base",
		strings.Repeat("a.", 33) + "a = 1": "run.toml: its keys and lists are nested more than 32 deep",
		"a = " + strings.Repeat("{b = '}',\na.a = ", 17): "run.toml: its keys and lists are nested more than 32 deep",
		"\xff\xfes\x00e\x00d\x00=\x001\x00":              "run.toml:1: unknown key sed; did you mean seed?",
		strings.Repeat("#\n", 9000):                      "run.toml: a config is at most 16 KiB",
	} {
		write(t, "run.toml", text)
		if _, err := resolved("run.toml"); err == nil || err.Error() != want {
			t.Errorf("got  %v\nwant %s", err, want)
		}
	}
}

func TestDotsInNumbersStringsAndCommentsAreNoNesting(t *testing.T) {
	dots := strings.Repeat(".{", 40)
	run, err := configs.Parse("text", "#"+dots+"\ntrain.data = '''\n"+dots+"'''\ntrain.drops = ["+strings.Repeat("0.5, ", 40)+"]")
	if err != nil || run.Train.Data != dots || len(run.Train.Drops) != 40 {
		t.Errorf("got %+v, %v", run, err)
	}
}

func TestLaterLayersWin(t *testing.T) {
	dir := t.TempDir()
	write(t, dir+"/lab.toml", "base = 'am-cvrp100'\nseed = 5\n[train]\nwarmup = 7\nclip = 3")
	write(t, dir+"/run.toml", "\ufeffbase = 'lab.toml'\r\n[train]\r\nwarmup = 8\r\ntime = '1h'\r\n")
	run, err := configs.Load(dir+"/run.toml", "train.clip=2", "problem.size=[20,50]")
	if err != nil {
		t.Fatal(err)
	}
	got := []any{run.Seed, run.Problem.Name, run.Problem.Size, run.Train.Batch, run.Train.Warmup, run.Train.Clip, run.Train.Steps, run.Train.Time}
	want := []any{uint64(5), "cvrp", configs.Size{Min: 20, Max: 50}, 256, 8, 2.0, 0, time.Hour}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestAnotherPartKeepsOnlyTheKeysItTakes(t *testing.T) {
	t.Chdir(t.TempDir())
	write(t, "run.toml", "[rl]\nestimator = 'unordered-set'\nsamples = 6")
	for estimator, samples := range map[string]any{"leave-one-out": 6, "rollout": nil} {
		if run, err := resolved("run.toml", "rl.estimator="+estimator); err != nil || run.RL.Keys["samples"] != samples {
			t.Errorf("%s: config %v, error %v", estimator, run, err)
		}
	}
	if _, err := resolved("quick", "rl.samples=3", "rl.estimator=rollout"); err == nil {
		t.Error("a key given with the new part was dropped")
	}
}

func TestWrittenConfigReadsBackTheSame(t *testing.T) {
	run, err := resolved("quick", "problem.size=[20, 100]", "train.time=90s", "train.drops=[0.5,0.75]", `rl.start=a"b`, "train.learning_rate=0.30000000000000004")
	if err != nil {
		t.Fatal(err)
	}
	again, err := configs.Parse("text", run.TOML())
	if err != nil {
		t.Fatal(err)
	}
	if _, err := configs.Resolve(again, "rl", parts()); err != nil {
		t.Fatal(err)
	}
	if got, want := []any{again.Problem, again.Model, again.RL, again.Train}, []any{run.Problem, run.Model, run.RL, run.Train}; !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestEachPresetPosesTheProblemInItsName(t *testing.T) {
	for _, preset := range append(configs.Presets(), configs.Preset{Name: "pomo-my-vrp35"}) {
		run, err := configs.Load(preset.Name)
		if err != nil {
			t.Fatal(err)
		}
		_, variant, ok := strings.Cut(preset.Name, "-")
		if got := fmt.Sprint(run.Problem.Name, run.Problem.Size.Max); ok && got != variant && run.Problem.Name != variant {
			t.Errorf("%s poses %s", preset.Name, got)
		}
	}
}

func ExampleLoad() {
	run, _ := configs.Load("am-cvrp100", "train.learning_rate=3e-4")
	fmt.Println(run.Problem.Name, run.Train.Batch, run.Train.LearningRate)

	_, err := configs.Load("quick", "train.bach=32")
	fmt.Println(err)
	// Output:
	// cvrp 256 0.0003
	// --set train.bach=32: unknown key train.bach; did you mean train.batch?
}

func FuzzWhatParsesIsWrittenBackTheSame(f *testing.F) {
	f.Add("seed = 3\n[problem]\nsize = [2, 5]\n[train]\ntime = '1m'\ndrops = [0.5]")
	f.Fuzz(func(t *testing.T, text string) {
		run, err := configs.Parse("text", text)
		if err != nil || len(run.Problem.Keys)+len(run.Model.Keys)+len(run.RL.Keys) > 0 {
			return
		}
		if again, err := configs.Parse("again", run.TOML()); err != nil || again.TOML() != run.TOML() {
			t.Errorf("%v in\n%s", err, run.TOML())
		}
	})
}
