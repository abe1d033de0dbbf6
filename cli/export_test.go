package cli_test

import (
	"math"
	"strings"
	"testing"
)

func TestExportKeepsThePolicyAndNothingOfTheRun(t *testing.T) {
	inFolder(t, map[string]string{"secret/a.csv": "x,y\n0,0\n5,1\n2,7\n9,9\n"})
	succeed(t, "train quick --steps 1 --set train.data=secret "+tiny)
	succeed(t, "export runs/quick --out shared.safetensors")
	const eval = "eval tsp:8 --first 50 --checkpoint "
	if got, want := *jsonOf(t, eval+"shared.safetensors").MeanCost, *jsonOf(t, eval+"runs/quick").MeanCost; math.Abs(got/want-1) > 0.01 {
		t.Errorf("the export costs %v, and the run %v", got, want)
	}
	if strings.Contains(contentOf(t, "shared.safetensors"), "secret") {
		t.Error("the export names the training data")
	}
	fail(t, "export runs/quick/best.safetensors --out runs/quick/latest.safetensors", "a run's checkpoint")
	fail(t, "export tsp --out secret/a.csv", ".safetensors")
	fail(t, "export tps --out a.safetensors", "shipped networks are tsp")
}
