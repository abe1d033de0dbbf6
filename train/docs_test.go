package train_test

import (
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

func addPartKeys[T any](keys map[string]string, table string, registry *configs.Registry[T], skip func(T) bool) {
	for _, name := range registry.Names() {
		if part, err := registry.New(name, nil); err == nil && skip != nil && skip(part) {
			continue
		}
		for _, setting := range registry.Defaults(name) {
			keys[table+"."+setting.Key] = ""
		}
	}
}

func TestConfigReferenceHasEveryKeyWithItsDefault(t *testing.T) {
	// The defaults of parts' keys differ from part to part, and are not compared.
	keys := map[string]string{"base": ""}
	addPartKeys(keys, "problem", &problem.Problems, func(p problem.Problem) bool { _, ok := p.(problem.Sequential); return !ok })
	addPartKeys(keys, "model", &nn.Encoders, func(e nn.Encoder) bool { _, ok := e.(*keyed); return ok })
	addPartKeys(keys, "rl", &rl.Estimators, nil)
	heatmaps := configs.Default()
	heatmaps.Kind = configs.HeatmapRun
	for _, setting := range append(heatmaps.Settings(), configs.Default().Settings()...) {
		keys[setting.Key] = "`" + setting.Value + "`"
	}
	page := string(must(os.ReadFile("../docs/config.md")))
	_, page, _ = strings.Cut(page, "## Keys")
	for _, row := range regexp.MustCompile("(?m)^\\| `([a-z0-9_.]+)` \\| ([^|]*) \\|").FindAllStringSubmatch(page, -1) {
		if value, ok := keys[row[1]]; !ok || value != "" && value != row[2] {
			t.Errorf("%s is documented as %s; it exists: %v, with default %s", row[1], row[2], ok, value)
		}
		delete(keys, row[1])
	}
	for key := range keys {
		t.Errorf("%s is not documented", key)
	}
}

func TestEveryPresetAndDocumentedConfigBuilds(t *testing.T) {
	var all []*configs.Run
	for _, preset := range configs.Presets() {
		all = append(all, must(configs.Load(preset.Name)))
	}
	page := string(must(os.ReadFile("../docs/config.md")))
	for _, block := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(page, -1) {
		all = append(all, must(configs.Parse("docs/config.md", block[1])))
	}
	for _, config := range all {
		must(configs.Resolve(config, "problem", &problem.Problems))
		must(configs.Resolve(config, "model", &nn.Encoders))
		if _, err := configs.Resolve(config, "rl", &rl.Estimators); err != nil {
			t.Error(err)
		}
	}
}

// The settings are those of the args.json that was published with each model.
func TestAttentionPresetsHaveThePublishedSettings(t *testing.T) {
	for name, epoch := range map[string]int{"am-tsp20": 1_280_000, "am-op100": 1_280_000, "am-cvrp50": 1_280_000, "am-cvrp100": 640_000, "am-sdvrp100": 640_000} {
		config := must(configs.Load(name))
		must(configs.Resolve(config, "rl", &rl.Estimators))
		want := configs.Keys{"epoch": epoch, "warmup": 1, "decay": 0.8, "significance": 0.05, "test_instances": 10_000, "samples": 1}
		for key, value := range want {
			if config.RL.Keys[key] != value {
				t.Errorf("%s: rl.%s is %v, want %v", name, key, config.RL.Keys[key], value)
			}
		}
		if c := config.Train; c.Steps*c.Batch != 100*epoch || c.Batch != epoch/2500 || c.LearningRate != 1e-4 || c.Clip != 1 || c.Warmup != 0 {
			t.Errorf("%s: %+v", name, c)
		}
	}
}
