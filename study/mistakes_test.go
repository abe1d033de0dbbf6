package study

import (
	"maps"
	"slices"
	"strings"
	"testing"

	"github.com/wend/wend/configs"
)

func TestMistakesNameTheirLine(t *testing.T) {
	inFolder(t)
	trainTiny(t, "run")
	write(t, "others.csv", "name,cost\nelse,1\n")
	write(t, "list.txt", "1\n2\n")
	write(t, "broken/a.tsp", tspFile("0 0", "1 1", "2 0"))
	write(t, "broken/b.tsp", tspFile("0 0", "1 x", "2 0"))
	// Each follows two good lines, and | starts a new line.
	for mistake, want := range map[string]string{
		`seed = 1`:                                     ":3: unknown key seed; did you mean seeds?",
		`seeds = [1, 1]`:                               ":3: seeds must be different",
		`first = 0`:                                    ":3: first must be positive",
		`first = "ten"`:                                ":3: first must be a whole number",
		`time = 5`:                                     ":3: time must be",
		`time = "5"`:                                   ":3: time must be a positive duration",
		`against = "2otp"`:                             `:3: against cannot be "2otp"; did you mean 2opt?`,
		`columns = "best"`:                             ":3: columns cannot be",
		`checkpoint = "nowhere"`:                       ":3: checkpoint nowhere",
		`reference = "others.csv"`:                     ":3: reference others.csv names none",
		`reference = "list.txt"|[dataset.files]`:       ":3: reference lists costs without names",
		`config.train.steps = 1`:                       ":3: config is for training",
		`title = `:                                     ":3: ",
		`[[method]]|spec = "2opt"`:                     ":3: method needs a name",
		`[plots.a]|x = "time"`:                         `:4: unknown table "plots"; did you mean plot?`,
		`[plot.a]|x = "tim"`:                           `:4: x cannot be "tim"; did you mean time?`,
		`[dataset.nowhere]`:                            ":3: nowhere: no such file",
		`[dataset.broken]`:                             ":3: broken/b.tsp:6:",
		`[dataset."cvrp:5"]|first = 1|bound = true`:    ":5: there is a lower bound for tsp",
		`[method.2opt]`:                                ":3: two methods are named 2opt",
		`[method.3otp]`:                                `:3: unknown method "3otp"`,
		`[method.a]|spec = "swap"|tim = "1s"`:          ":5: unknown key tim; did you mean time?",
		`[method.swap]|against = "2opt"`:               ":4: against belongs at the top",
		`[method.swap]|on = "tps"`:                     `:4: on cannot be "tps"; did you mean tsp?`,
		`[method.swap]|checkpoint = "run"`:             ":4: checkpoint has no use",
		`[method.savings]`:                             ":3: savings cannot run on tsp:30,count=2",
		`[method.exact]`:                               "too large to solve exactly",
		`[method.eda-edge]|grid.memory = [1, 99]`:      ":4: method eda-edge: memory",
		`[method.eda-edge]|grid.memory = []`:           ":4: a grid has from 1",
		`[method.a]|train = "quik"`:                    `:4: unknown preset "quik"`,
		`[method.a]|train = "tiny.toml"|from = "none"`: ":5: checkpoint none",
		`[method.a]|train = "tiny.toml"|config.rl.sample = 2|grid.rl.estimator = ["critic"]`:        ":5: unknown key rl.sample",
		`[method.a]|train = "tiny.toml"|grid.train.batch = [4, 0]`:                                  ":5: train.batch must be from 1",
		`[method.a]|train = "tiny.toml"|config.problem.name = "cvrp"`:                               "a policy for cvrp",
		`[method.dpdp]|checkpoint = "run"`:                                                          ":4: dpdp takes a heatmap network, and run/latest.safetensors is a policy",
		`[method.a]|train = "tiny.toml"|config.rl = {estimator = "imitation", teacher = "savings"}`: "savings does not solve",
		`[method.a]|command = ["sh", "{instance}", "{Solution}"]`:                                   "did you mean {solution}?",
		`[method.a]|estimate = "mean"|samples = 2`:                                                  ":4: estimate cannot be",
		`[method.a]|command = "no-such-solver {instance}"`:                                          ":4: command must start with a program",
		`[method.a]|command = ["sh", "{instanc}"]`:                                                  "did you mean {instance}?",
		`[method.a]|command = ["sh", "{instance}", "{seconds}"]`:                                    ":4: {seconds} needs the key time",
		`[method.swap]|timeout = "1s"`:                                                              ":4: timeout needs the key command",
	} {
		write(t, "study.toml", "data = 'tsp:30,count=2'\nmethods = '2opt'\n"+strings.ReplaceAll(mistake, "|", "\n"))
		if _, err := Load(t.Context(), "study.toml"); err == nil || !strings.HasPrefix(err.Error(), "study.toml:") || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", mistake, err, want)
		}
	}
}

func TestSeveralMistakesAreReportedAtOnce(t *testing.T) {
	inFolder(t)
	write(t, "study.toml", "data = ['files', 'nowhere']\r\nmethods = ['savings', 'nothing']\r\n[method.swap]\r\nspeck = 1\r\n")
	_, err := Load(t.Context(), "study.toml", "frist=3")
	if err == nil || strings.Count(err.Error(), "\n") != 4 {
		t.Fatalf("got %v, want five mistakes", err)
	}
	wantText(t, err.Error(), "--set frist=3: unknown key frist", ":1: nowhere", ":2: savings cannot", ":2: unknown method", ":4: unknown key speck")
}

func TestPathsStartAtTheFileOrWhereTheyWereSet(t *testing.T) {
	inFolder(t)
	trainTiny(t, "inner/run")
	write(t, "inner/study.toml", "data = '../files'\nmethods = 'greedy'\ncheckpoint = 'run'")
	for _, settings := range [][]string{nil, {"data=files", "checkpoint=inner/run"}} {
		_, err := Load(t.Context(), "inner/study.toml", settings...)
		check(t, err)
	}
}

func TestEveryKeyAndPresetIsInTheManual(t *testing.T) {
	manual := read(t, "../docs/studies.md")
	for _, keys := range []configs.Keys{configs.KeysOf(&topKeys{}), configs.KeysOf(&dataKeys{}), configs.KeysOf(&methodKeys{}), configs.KeysOf(&plotKeys{})} {
		for _, key := range slices.Concat(slices.Collect(maps.Keys(keys)), slices.Collect(maps.Keys(quantities))) {
			wantText(t, manual, "`"+key+"`")
		}
	}
	for _, preset := range Presets() {
		wantText(t, read(t, "../docs/talks.md"), "wend compare "+preset.Name)
	}
}

func TestPresetsHaveNoMistakes(t *testing.T) {
	for _, preset := range Presets() {
		if _, err := Load(t.Context(), preset.Name, "first=1"); err != nil {
			t.Error(err)
		}
	}
}

func TestATableOnAbsentProblemsIsLeftOutWithANote(t *testing.T) {
	inFolder(t)
	const text = "data = 'files'\nmethods = '2opt'\nmethod.net = {train = 'tiny.toml', on = 'cvrp'}\nplot.fleets.on = 'cvrp'"
	if result := compare(t, text); result.Computed != 1 {
		t.Errorf("computed %d, want only 2opt", result.Computed)
	}
	wantText(t, read(t, "out/report.html"), "study.toml:3: net is on none", "study.toml:4: fleets is on none")
}
