package main

import (
	"testing"

	"github.com/wend/wend/internal/wendtest"
)

func TestTheEncoderTrainsAndItsCheckpointLoads(t *testing.T) {
	wendtest.Train(t, "tsp", "--set", "model.encoder=linear", "--set", "model.rank=4")
}

func TestTheManualsCommandsRun(t *testing.T) {
	wendtest.RunManual(t, "../..", "go run ./examples/linearattention")
}
