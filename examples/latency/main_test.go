package main

import (
	"strings"
	"testing"

	"github.com/wend/wend/cli"
	"github.com/wend/wend/decode/conformance"
	"github.com/wend/wend/internal/wendtest"
	"github.com/wend/wend/problem"
)

func TestRulesAgreeWithTheChecker(t *testing.T) {
	if err := conformance.Check(latency{}, conformance.Options{}); err != nil {
		t.Fatal(err)
	}
}

func TestAPolicyLearnsTheProblem(t *testing.T) { wendtest.Train(t, "latency") }

// forgetful has the commonest fault of new rules: a CopyFrom that leaves a field out.
type (
	forgetful      struct{ latency }
	forgetfulState struct{ state }
)

func (forgetful) Start(in *problem.Instance) problem.State {
	return &forgetfulState{state{Walk: problem.NewWalk(in)}}
}

func (s *forgetfulState) CopyFrom(other problem.State) { s.Copy(&other.(*forgetfulState).Walk) }

func init() {
	problem.Problems.Register("forgetful", "", func() problem.Problem { return new(forgetful) })
}

func TestTrainingWarnsOfFaultyRulesAlone(t *testing.T) {
	for _, name := range []string{"forgetful", "latency", "tsp", "atsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp", "tsptw"} {
		var output strings.Builder
		args := strings.Fields("train quick-" + name + "10 --steps 1 --set train.batch=2 --set train.validation=2 --out")
		code := cli.Run(t.Context(), append(args, t.TempDir()), &output, &output)
		if warned := strings.Contains(output.String(), "warning: the rules"); code != 0 || warned != (name == "forgetful") {
			t.Errorf("%s exits with %d: %s", name, code, &output)
		}
	}
}

func TestTheManualsCommandsRun(t *testing.T) { wendtest.RunManual(t, "../..", `go run \.`) }
