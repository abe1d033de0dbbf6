package train_test

import (
	"math"
	"os"
	"path/filepath"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/train"
)

// The files in testdata were written in format version 1, and are never written again.

func TestRunsOfFormatVersion1Resume(t *testing.T) {
	for name, method := range map[string]string{"version1": "greedy", "version1-heatmap": "dpdp:1"} {
		dir := t.TempDir()
		must(0, os.CopyFS(dir, os.DirFS(filepath.Join("testdata", name))))
		config := must(configs.Load(filepath.Join(dir, "config.toml")))
		stored := must(train.Run(t.Context(), config, train.Options{Dir: dir}))
		if got := meanCost(t, method, eval.Options{Checkpoint: dir}, stored); math.Abs(got-stored.ValidationCost) > 1e-3 {
			t.Errorf("%s: the weights give %v, and gave %v", name, got, stored.ValidationCost)
		}
		must(0, config.Set("train.steps=60"))
		must(train.Run(t.Context(), config, train.Options{Dir: dir}))
		if rows := len(metrics(dir)["step"]); rows != 61 {
			t.Errorf("%s: %d rows of metrics", name, rows)
		}
	}
}

func TestLabelsOfFormatVersion1AreNotFoundAgain(t *testing.T) {
	labels, stored := filepath.Join(t.TempDir(), "labels"), must(os.ReadFile("testdata/version1-heatmap/labels.jsonl"))
	must(0, os.WriteFile(labels, stored, 0o600))
	must(train.Run(t.Context(), must(configs.Load("testdata/version1-heatmap/config.toml")), train.Options{Dir: t.TempDir(), Labels: labels}))
	if now := must(os.ReadFile(labels)); len(now) != len(stored) {
		t.Errorf("the file has grown to\n%s", now)
	}
}

func TestExportOfFormatVersion1HasItsRunsWeights(t *testing.T) {
	exported := must(checkpoints.Policy("testdata/version1-exported.safetensors")).Model.Params()
	for p, param := range must(checkpoints.Policy("testdata/version1")).Model.Params() {
		for i, want := range param.Value {
			if got := exported[p].Value[i]; math.Abs(float64(got-want)) > 1e-3*math.Abs(float64(want))+1e-7 {
				t.Fatalf("%s[%d] is %v, want %v", param.Name, i, got, want)
			}
		}
	}
}
