package nn

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

type shape struct{ width, heads, hidden, layers, instances, nodes int }

var oddShapes = []shape{
	{1, 1, 1, 1, 2, 5}, {24, 1, 7, 1, 1, 1}, {24, 12, 33, 0, 7, 2}, {36, 4, 130, 2, 7, 9},
	{16, 16, 16, 1, 1, 37}, {192, 12, 64, 1, 2, 6}, {10, 1, 9, 1, 1, 253},
}

// eachOddModel visits the built-in variants in each odd shape, with every
// parameter moved off its first value.
func eachOddModel(t *testing.T, do func(t *testing.T, model *Model, s shape)) {
	for _, v := range variants {
		if v.name == "stock" {
			continue
		}
		for _, s := range oddShapes {
			config := v.config()
			config.Width, config.Heads, config.Hidden, config.Layers = s.width, s.heads, s.hidden, s.layers
			t.Run(fmt.Sprint(v.name, s), func(t *testing.T) { do(t, jittered(config, v.layout), s) })
		}
	}
}

func jittered(config configs.Model, layout problem.Layout) *Model {
	model, random := must(NewModel(config, layout, 1)), rand.New(rand.NewPCG(7, 8))
	for _, p := range model.Params() {
		for i := range p.Value {
			p.Value[i] += 0.1 * (random.Float32() - 0.5)
		}
	}
	model.Changed()
	return model
}

func TestDecodingMatchesTheReferenceInOddShapes(t *testing.T) {
	eachOddModel(t, func(t *testing.T, model *Model, s shape) {
		batch, episodes := randomBatch(model.Layout, s.instances, s.nodes, 3)
		got, want := lossByMoves(must(model.NewInference(Compute{})), batch, episodes), newReference(model, false).loss(batch, episodes)
		if !(math.Abs(got-want) < 1e-3) {
			t.Errorf("the loss is %g, want %g", got, want)
		}
	})
}

// In float64 one narrow difference checks all parameters at once.
func TestTrainingMatchesTheReferenceInOddShapes(t *testing.T) {
	eachOddModel(t, func(t *testing.T, model *Model, s shape) {
		const step = 1e-8
		batch, episodes := randomBatch(model.Layout, s.instances, s.nodes, 3)
		r, random := newReference(model, true), rand.New(rand.NewPCG(5, 6))
		got, want := must(must(model.NewTraining(Compute{})).Run(batch, episodes)).Loss, r.loss(batch, episodes)
		var slope, norm float64
		for _, p := range model.Params() {
			for i, x := range p.Grad {
				along := random.NormFloat64()
				r.tensors[p.Name][i] += step * along
				slope += along * float64(x)
			}
			norm = math.Hypot(norm, floats.Norm(widened(p.Grad), 2))
		}
		difference := (r.loss(batch, episodes) - want) / step
		if !(math.Abs(got-want) < 1e-3 && math.Abs(slope-difference) < 5e-3*norm+1e-4) {
			t.Errorf("the loss is %g with slope %g (norm %g), want %g with slope %g", got, slope, norm, want, difference)
		}
	})
}

// A larger batch of NaN fills every buffer and its padding first.
func TestEarlierBatchesLeaveNoTrace(t *testing.T) {
	eachOddModel(t, func(t *testing.T, model *Model, s shape) {
		batch, episodes := randomBatch(model.Layout, s.instances, s.nodes, 3)
		poison, poisoned := randomBatch(model.Layout, s.instances+1, s.nodes+9, 5)
		for _, features := range poison {
			scale(features.Node, float32(math.NaN()))
		}
		for _, compute := range []Compute{{Threads: 1}, {Threads: 2, Precision: BF16}} {
			run := func(before bool) (loss float64, grads []float32) {
				m := model.Clone()
				inference, training := must(m.NewInference(compute)), must(m.NewTraining(compute))
				if before {
					lossByMoves(inference, poison, poisoned)
					must(training.Run(poison, poisoned))
					for i, p := range m.Params() {
						copy(p.Value, model.Params()[i].Value)
					}
					m.Changed()
				}
				loss = lossByMoves(inference, batch, episodes)
				must(training.Run(batch, episodes))
				for _, p := range m.Params() {
					grads = append(grads, p.Grad...)
				}
				return loss, grads
			}
			wantLoss, want := run(false)
			if loss, got := run(true); loss != wantLoss || !slices.Equal(got, want) {
				t.Errorf("%v: a used graph differs from a new one", compute)
			}
		}
	})
}
