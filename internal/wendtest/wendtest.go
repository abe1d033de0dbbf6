package wendtest

import (
	"bytes"
	"encoding/json"
	"testing"

	"github.com/wend/wend/cli"
)

// Result is the part of a command's JSON that the tests read.
type Result struct {
	Cost     float64 `json:"cost"`
	MeanCost float64 `json:"mean_cost"`
}

// Run runs a command that must succeed.
func Run(t *testing.T, args ...string) (result Result) {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if code := cli.Run(t.Context(), append(args, "--json"), &stdout, &stderr); code != 0 {
		t.Fatalf("%v exits with %d: %s", args, code, &stderr)
	}
	if err := json.Unmarshal(stdout.Bytes(), &result); err != nil {
		t.Fatalf("%v prints %q: %v", args, &stdout, err)
	}
	return result
}

// Train trains a small policy for a problem, checks that it is clearly better
// than random moves, and returns the run's folder. Any flags go to train.
func Train(t *testing.T, problem string, flags ...string) string {
	t.Helper()
	run, set := t.TempDir(), problem+":10,count=200"
	Run(t, append([]string{"train", "quick-" + problem + "10", "--out", run, "--steps", "100", "--set", "train.batch=16",
		"--set", "model.width=32", "--set", "model.heads=2", "--set", "model.hidden=64", "--set", "model.layers=1"}, flags...)...)
	learned := Run(t, "eval", set, "--checkpoint", run).MeanCost
	if random := Run(t, "eval", set, "--method", "random").MeanCost; !(0 < learned && learned < 0.85*random) {
		t.Errorf("the policy costs %v, and random moves %v", learned, random)
	}
	return run
}
