package nn

import (
	"context"
	"errors"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// lossByMoves computes a script's loss one move at a time, as decoding does.
func lossByMoves(inference *Inference, batch []problem.Features, episodes script) (loss float64) {
	check(inference.Encode(context.Background(), batch))
	var decoder Decoder
	for i, decisions := range episodes {
		inference.Attach(&decoder, i)
		for _, d := range decisions {
			logs := make([]float32, len(d.Allowed))
			decoder.LogProbs(&d.Context, d.Allowed, logs)
			loss += d.Weight * float64(logs[slices.Index(d.Allowed, d.Move)])
			for _, x := range logs {
				loss += d.Bonus * math.Exp(float64(x)) * float64(x)
			}
		}
	}
	return loss
}

func TestDecodingAndTrainingScoreMovesAlike(t *testing.T) {
	for _, v := range variants {
		config := v.config()
		config.Normalization = "instance"
		model := must(NewModel(config, v.layout, 1))
		batch, episodes := randomBatch(v.layout, 3, 31, decisionRows+5)
		want := must(must(model.NewTraining(Compute{})).Run(batch, episodes)).Loss
		if got := lossByMoves(must(model.NewInference(Compute{})), batch, episodes); math.Abs(got-want) > 2e-3 {
			t.Errorf("%s: the loss is %g move by move, and %g in blocks", v.name, got, want)
		}
	}
}

func TestThreadsDoNotChangeTheBits(t *testing.T) {
	for _, v := range variants {
		for _, instances := range []int{1, 17} {
			batch, episodes := randomBatch(v.layout, instances, 37, 4)
			run := func(threads int) (values []float32, loss float64) {
				model := must(NewModel(v.config(), v.layout, 1))
				must(must(model.NewTraining(Compute{Threads: threads})).Run(batch, episodes))
				for _, p := range model.Params() {
					values = slices.Concat(values, p.Value, p.Grad)
				}
				return values, lossByMoves(must(model.NewInference(Compute{Threads: threads})), batch, episodes)
			}
			one, oneLoss := run(1)
			if three, loss := run(3); !slices.Equal(one, three) || loss != oneLoss {
				t.Errorf("%s, %d instances: one thread and three differ", v.name, instances)
			}
		}
	}
}

func TestInferenceSeesChangedWeightsAndCloneDoesNot(t *testing.T) {
	config := variants[0].config()
	model, other := must(NewModel(config, tourLayout, 1)), must(NewModel(config, tourLayout, 2))
	batch, episodes := randomBatch(tourLayout, 2, 9, 4)
	loss := func(m *Model) float64 { return lossByMoves(must(m.NewInference(Compute{})), batch, episodes) }
	inference, clone := must(model.NewInference(Compute{})), model.Clone()
	before := lossByMoves(inference, batch, episodes)
	for i, p := range model.Params() {
		copy(p.Value, other.Params()[i].Value)
	}
	model.Changed()
	if got := lossByMoves(inference, batch, episodes); got != loss(other) || got == before {
		t.Errorf("the loss went from %g to %g, want %g", before, got, loss(other))
	}
	if got := loss(clone); got != before {
		t.Errorf("the clone's loss is %g, want %g", got, before)
	}
}

func TestRunningStatisticsConvergeToThoseOfTheBatch(t *testing.T) {
	model := must(NewModel(variants[0].config(), tourLayout, 1))
	batch, episodes := randomBatch(tourLayout, 20, 50, 2)
	training := must(model.NewTraining(Compute{}))
	var want float64
	for range 100 {
		want = must(training.Run(batch, episodes)).Loss
	}
	if got := lossByMoves(must(model.NewInference(Compute{})), batch, episodes); math.Abs(got-want) > 0.02 {
		t.Errorf("the loss is %g in evaluation and %g in training", got, want)
	}
}

type abandoned struct{ script }

var errAbandoned = errors.New("abandoned")

func (abandoned) Weigh() error { return errAbandoned }

func TestAbandonedStepChangesNothing(t *testing.T) {
	model := must(NewModel(variants[0].config(), tourLayout, 1))
	was := model.Clone()
	batch, episodes := randomBatch(tourLayout, 2, 5, 2)
	if _, err := must(model.NewTraining(Compute{})).Run(batch, abandoned{episodes}); !errors.Is(err, errAbandoned) {
		t.Fatalf("got the error %v", err)
	}
	for i, p := range model.Params() {
		if !slices.Equal(p.Value, was.Params()[i].Value) {
			t.Errorf("%s changed", p.Name)
		}
	}
}

func TestBadBatchesAreErrors(t *testing.T) {
	inference := must(must(NewModel(configs.DefaultModel(), tourLayout, 1)).NewInference(Compute{}))
	for want, batch := range map[string][]problem.Features{
		"at least one":   nil,
		"no nodes":       {{}},
		"gave 3 feature": {{Nodes: 2, Node: make([]float32, 3)}},
		"1 and 2 nodes":  {{Nodes: 1, Node: make([]float32, 2)}, {Nodes: 2, Node: make([]float32, 4)}},
	} {
		if err := inference.Encode(t.Context(), batch); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

// unfactored hides an encoder's shortcut through the first layer.
type unfactored struct{ Encoder }

func TestFactoredFirstLayerEqualsThePlainOne(t *testing.T) {
	for _, v := range variants {
		factored := must(NewModel(v.config(), v.layout, 1))
		plain := factored.Clone()
		plain.encoder = unfactored{plain.encoder}
		batch, episodes := randomBatch(v.layout, 5, 11, 3)
		for _, model := range []*Model{factored, plain} {
			must(must(model.NewTraining(Compute{})).Run(batch, episodes))
		}
		for i, p := range factored.Params() {
			want := slices.Concat(plain.Params()[i].Value, plain.Params()[i].Grad)
			for k, got := range slices.Concat(p.Value, p.Grad) {
				if math.Abs(float64(got-want[k])) > 1e-3 {
					t.Fatalf("%s: %s has %g, want %g", v.name, p.Name, got, want[k])
				}
			}
		}
	}
}
