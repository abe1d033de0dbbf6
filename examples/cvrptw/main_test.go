package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/decode/conformance"
	"github.com/wend/wend/internal/wendtest"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

const town = "testdata/town.txt"

func TestRulesAgreeWithTheChecker(t *testing.T) {
	in, err := formats.ReadInstance(town, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	if err := conformance.Check(cvrptw{}, conformance.Options{Instances: []*problem.Instance{in}}); err != nil {
		t.Fatal(err)
	}
}

func TestTheCheckerHoldsWindowsAndTheFleet(t *testing.T) {
	in, err := formats.ReadInstance(town, formats.Options{})
	if err != nil {
		t.Fatal(err)
	}
	in.Constants["vehicles"] = 2
	for want, routes := range map[string][][]int32{
		"node 1 is reached at 115": {{2, 1, 6}, {3, 4, 5}},
		"3 routes for 2 vehicles":  {{1, 2}, {6}, {3, 4, 5}},
	} {
		if _, err := (cvrptw{}).Check(in, problem.Solution{Routes: routes}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestAShortRowIsRefusedAtItsLine(t *testing.T) {
	text, err := os.ReadFile(town)
	if err != nil {
		t.Fatal(err)
	}
	_, err = solomon{}.Read(&formats.File{Path: "town", Data: append(text, "7 1 1 5 0 100\n"...)})
	if err == nil || !strings.HasPrefix(err.Error(), "town:17:") {
		t.Errorf("got %v", err)
	}
}

func TestATrainedPolicyBeatsRandomAndSolvesAFile(t *testing.T) {
	run := wendtest.Train(t, "cvrptw")
	// Two rectangles of 30 by 40.
	answer := filepath.Join(t.TempDir(), "town.json")
	solved := wendtest.Run(t, "solve", town, "--checkpoint", run, "--method", "beam:1000", "--out", answer)
	if checked := wendtest.Run(t, "check", town, answer); solved.Cost != 280 || checked.Cost != 280 {
		t.Errorf("solve gives %v and check %v, want 280", solved.Cost, checked.Cost)
	}
}

func TestTheManualsCommandsRun(t *testing.T) {
	wendtest.RunManual(t, "../..", "go run ./examples/cvrptw")
}
