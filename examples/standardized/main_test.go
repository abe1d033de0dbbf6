package main

import (
	"testing"

	"github.com/wend/wend/internal/wendtest"
)

func TestTheEstimatorTrainsThroughTheCommandLine(t *testing.T) {
	wendtest.Train(t, "tsp", "--set", "rl.estimator=standardized")
}

func TestTheManualsCommandsRun(t *testing.T) {
	wendtest.RunManual(t, "../..", "go run ./examples/standardized")
}
