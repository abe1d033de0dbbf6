package main

import (
	"path/filepath"
	"testing"

	"github.com/wend/wend/decode/conformance"
	"github.com/wend/wend/internal/wendtest"
	"github.com/wend/wend/problem"
)

func TestRulesAgreeWithTheChecker(t *testing.T) {
	if err := conformance.Check(rushHour{}, conformance.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestALegCostsMoreInTheRush(t *testing.T) {
	in := &problem.Instance{
		Points:  []problem.Point{{}, {X: 3}, {X: 3, Y: 4}},
		Columns: map[string][]float64{"peak": {99, 99, 3}}, Constants: map[string]float64{"spread": 1},
	}
	for want, route := range map[float64][]int32{3 + 3*4 + 5: {1, 2}, 5 + 4 + 3: {2, 1}} {
		if got, err := (rushHour{}).Check(in, problem.Solution{Routes: [][]int32{route}}); got != want || err != nil {
			t.Errorf("%v takes %v, %v; want %v", route, got, err, want)
		}
	}
}

func TestATrainedPolicyBeatsRandomAndSolvesAFile(t *testing.T) {
	run, file := wendtest.Train(t, "rushhour"), filepath.Join(t.TempDir(), "day.json")
	const set = "rushhour:5,count=1"
	wendtest.Run(t, "generate", set, "--out", file)
	want := wendtest.Run(t, "eval", set, "--method", "beam:120", "--checkpoint", run).MeanCost
	if got := wendtest.Run(t, "solve", file, "--checkpoint", run, "--method", "beam:120").Cost; got != want {
		t.Errorf("the instance costs %v from its file, and %v from its set", got, want)
	}
}
