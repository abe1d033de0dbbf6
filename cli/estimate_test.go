package cli_test

import (
	"encoding/json"
	"math"
	"strings"
	"testing"

	"github.com/wend/wend/rl"
)

func TestEstimateTakesTheShippedPolicyByDefault(t *testing.T) {
	const command = "estimate cvrp:5 --first 2"
	if succeed(t, command) != succeed(t, command+" --checkpoint cvrp") {
		t.Error("the estimates differ")
	}
}

// A tour of four nodes has 24 paths, so four of the estimates are exact.
func TestEstimatesFromAllPathsAgree(t *testing.T) {
	inFolder(t, nil)
	succeed(t, "train quick --steps 1 --out run "+tiny)
	const command = "estimate tsp:4 --first 130 --samples 24 --checkpoint run --json"
	text := succeed(t, command+" --threads 2")
	var got struct {
		Mean      rl.Estimates
		Estimates []rl.Estimates
	}
	if err := json.Unmarshal([]byte(text), &got); err != nil || len(got.Estimates) != 130 {
		t.Fatalf("%d estimates, error %v", len(got.Estimates), err)
	}
	for _, e := range append(got.Estimates, got.Mean) {
		if !(math.Abs(e.Importance-e.Beam)+math.Abs(e.Normalized-e.Beam)+math.Abs(e.UnorderedSet-e.Beam) < 1e-5) {
			t.Fatalf("the estimates differ: %+v", e)
		}
	}
	if math.Abs(got.Mean.MonteCarlo-got.Mean.Beam) > 0.02 {
		t.Errorf("the means are %+v", got.Mean)
	}
	if succeed(t, command+" --threads 1") != text {
		t.Error("one thread and two differ")
	}
	if _, stderr, code := wend(t, "estimate cvrp:4 --checkpoint run"); code != 1 || !strings.Contains(stderr, "policy for tsp") {
		t.Errorf("another problem gives exit %d: %s", code, stderr)
	}
}
