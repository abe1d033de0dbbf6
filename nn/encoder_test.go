package nn

import (
	"context"
	"errors"
	"math"
	"strings"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
)

// encoderFunc is a user's encoder.
type encoderFunc func(g *Graph, h *gorgonia.Node) *gorgonia.Node

func (f encoderFunc) Encode(g *Graph, h *gorgonia.Node) *gorgonia.Node { return f(g, h) }

// encodeWith runs an encoder on one instance.
func encodeWith(encoder encoderFunc, nodes int) (*Inference, error) {
	model := must(NewModel(variants[0].config(), tourLayout, 1))
	model.encoder = encoder
	inference, err := model.NewInference(Compute{})
	if err != nil {
		return nil, err
	}
	batch, _ := randomBatch(tourLayout, 1, nodes, 0)
	return inference, inference.Encode(context.Background(), batch)
}

func TestConfigWithAKeyOutOfRangeIsAnError(t *testing.T) {
	for key, change := range map[string]func(*configs.Model){
		"clip":   func(m *configs.Model) { m.Clip = 0 },
		"layers": func(m *configs.Model) { m.Layers = -1 },
		"width":  func(m *configs.Model) { m.Heads = 5 },
	} {
		if _, err := NewModel(variant{change: change}.config(), tourLayout, 1); err == nil || !strings.Contains(err.Error(), key) {
			t.Errorf("got %v, want an error about %s", err, key)
		}
	}
}

func TestMistakesInAnEncoderAreErrors(t *testing.T) {
	for want, encoder := range map[string]encoderFunc{
		"both the shapes [4 18] and [18 4]": func(g *Graph, h *gorgonia.Node) *gorgonia.Node {
			return g.Linear("map", g.Linear("map", h, 18, 4), 4, 18)
		},
		"one shape, not (5, 18) and (9, 18)": func(g *Graph, h *gorgonia.Node) *gorgonia.Node {
			return g.Add(h, g.Param("positions", Other, nil, 9, 18))
		},
	} {
		if _, err := encodeWith(encoder, 5); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want an error with %q", err, want)
		}
	}
}

func TestStockLayersOnOneParameterKeepTheirOwnResults(t *testing.T) {
	inference := must(encodeWith(func(g *Graph, h *gorgonia.Node) *gorgonia.Node {
		half := g.Param("half", Other, Fill(0.5), 1, 18)
		each := func(op func(*gorgonia.Node) (*gorgonia.Node, error)) *gorgonia.Node {
			return g.Stock(half, nil, func(x *gorgonia.Node, _ gorgonia.Nodes) (*gorgonia.Node, error) { return op(x) })
		}
		return g.Stock(h, gorgonia.Nodes{each(gorgonia.Exp), each(gorgonia.Square)},
			func(_ *gorgonia.Node, params gorgonia.Nodes) (*gorgonia.Node, error) {
				return gorgonia.Sub(params[0], params[1])
			})
	}, 1))
	if got, want := float64(inference.Embedding(0, 0)[0]), math.Exp(0.5)-0.25; math.Abs(got-want) > 1e-6 {
		t.Errorf("got %g, want %g", got, want)
	}
}

func TestStockLayerForgetsOldSizes(t *testing.T) {
	inference := must(encodeWith(gated{}.Encode, 1))
	for nodes := 2; nodes < 3*maxStockGraphs; nodes++ {
		batch, _ := randomBatch(tourLayout, 1, nodes, 0)
		check(inference.Encode(t.Context(), batch))
	}
	kept := 0
	for _, step := range inference.graph.order {
		if layer, ok := step.operation.(*stock); ok {
			kept += len(layer.graphs[0])
		}
	}
	if kept == 0 || kept > maxStockGraphs {
		t.Errorf("%d graphs are kept", kept)
	}
}

func TestEncodingStopsWithItsContextAndCanBeRepeated(t *testing.T) {
	model := must(NewModel(variants[0].config(), tourLayout, 1))
	batch, episodes := randomBatch(tourLayout, 2, 9, 0)
	inference := must(model.NewInference(Compute{}))
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if err := inference.Encode(ctx, batch); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v, want the context's error", err)
	}
	if got, want := lossByMoves(inference, batch, episodes), newReference(model, false).loss(batch, episodes); math.Abs(got-want) > 1e-3 {
		t.Errorf("afterwards the loss is %g, want %g", got, want)
	}
}
