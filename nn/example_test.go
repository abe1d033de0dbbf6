package nn_test

import (
	"fmt"
	"log"
	"strings"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// tied applies one layer over and over. Layers of the same name share their weights.
type tied struct{}

func (*tied) Encode(g *nn.Graph, h *gorgonia.Node) *gorgonia.Node {
	for range g.Config.Layers {
		h = g.FeedForward("tied.feed_forward", g.Attention("tied.attention", h))
	}
	return h
}

func init() {
	nn.Encoders.Register("tied", "one layer, repeated", func() nn.Encoder { return new(tied) })
}

func ExampleEncoder() {
	config := configs.DefaultModel()
	config.Encoder = "tied"
	model, err := nn.NewModel(config, problem.Layout{Node: 2, First: true}, 1)
	if err != nil {
		log.Fatal(err)
	}
	for _, param := range model.Params() {
		if strings.HasPrefix(param.Name, "tied.") {
			fmt.Println(param.Name, param.Shape)
		}
	}
	// Output:
	// tied.attention.qkv.weight [384 128]
	// tied.attention.out.weight [128 128]
	// tied.feed_forward.up.weight [512 128]
	// tied.feed_forward.up.bias [512]
	// tied.feed_forward.down.weight [128 512]
	// tied.feed_forward.down.bias [128]
}
