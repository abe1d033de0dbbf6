package checkpoints_test

import (
	"context"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

const reference = "../../shared/reference"

// golden is what the Attention Model's authors' code computes with their weights.
type golden struct {
	Greedy struct {
		Actions       [][]int32
		LogLikelihood []float64 `json:"log_likelihood"`
		Embedding     []float64 `json:"first_node_embedding"`
	}
	Costs    []float64 `json:"greedy_cost_first_200"`
	Gradient struct {
		Actions [][]int32
		Weight  []float64
		Loss    float64
		Tensors map[string]struct {
			L2    float64
			First []float64
		}
	}
}

func TestPublishedModelsGiveTheirAuthorsNumbers(t *testing.T) {
	if _, err := os.Stat(reference); err != nil {
		t.Skip("no published weights")
	}
	for name, posed := range map[string]string{
		"tsp_20": "tsp", "tsp_50": "tsp", "tsp_100": "tsp", "cvrp_20": "cvrp", "cvrp_100": "cvrp", "sdvrp_20": "sdvrp",
		"op_dist_20": "op", "pctsp_det_20": "pctsp", "pctsp_stoch_20": "spctsp",
	} {
		t.Run(name, func(t *testing.T) {
			want := readJSON[golden](filepath.Join(reference, "golden", name+".json"))
			c := must(checkpoints.Load(filepath.Join(reference, "weights", name, "epoch-99.pt")))
			if c.Config.Problem.Name != posed {
				t.Fatalf("the problem is %s", c.Config.Problem.Name)
			}
			instances := must(must(problem.ParseSet(fmt.Sprintf("%s:%d,count=200", posed, c.Config.Problem.Size.Max))).All())
			p := must(c.Policy())
			want.checkEmbedding(t, p, instances[0])
			want.checkGreedy(t, p, instances)
			if want.Gradient.Tensors != nil {
				want.checkGradient(t, p, instances[:len(want.Gradient.Actions)])
			}
		})
	}
}

// complete adds the return to the depot, where the rules make that a decision.
func complete(p *policy.Policy, instance *problem.Instance, actions []int32) []int32 {
	return must(decode.Follow(p.Problem, instance, append(slices.Clone(actions), 0))).Moves
}

func (g *golden) checkGreedy(t *testing.T, p *policy.Policy, instances []*problem.Instance) {
	t.Helper()
	evaluator, paths := p.Evaluator(nn.Compute{}), make([]decode.Path, len(instances))
	must(0, evaluator.Each(t.Context(), instances, 1, func(e policy.Encoded) error {
		task := decode.Task{Problem: p.Problem, Instance: instances[e.Index], Policy: e.Scorer}
		paths[e.Index] = must(new(decode.Workspace).Paths(t.Context(), decode.Greedy{}, task))[0]
		return nil
	}))
	for i, actions := range g.Greedy.Actions {
		if want := complete(p, instances[i], actions); !slices.Equal(paths[i].Moves, want) {
			t.Errorf("instance %d: moves %v, want %v", i, paths[i].Moves, want)
		} else if !near(paths[i].LogProb, g.Greedy.LogLikelihood[i]) {
			t.Errorf("instance %d: log-likelihood %v, want %v", i, paths[i].LogProb, g.Greedy.LogLikelihood[i])
		}
	}
	// A near tie can flip a move.
	differing := 0
	for i, want := range g.Costs {
		if math.Abs(paths[i].Cost-want) > 1e-4 {
			differing++
		}
	}
	if t.Logf("%d of %d costs differ", differing, len(g.Costs)); differing > 2 {
		t.Fail()
	}
}

func (g *golden) checkEmbedding(t *testing.T, p *policy.Policy, instance *problem.Instance) {
	t.Helper()
	inference := must(p.Model.NewInference(nn.Compute{}))
	must(0, inference.Encode(context.Background(), []problem.Features{p.Problem.Features(instance)}))
	got := inference.Embedding(0, 0)
	for i, want := range g.Greedy.Embedding {
		if !near(float64(got[i]), want) {
			t.Errorf("the first node's embedding has %v at %d, want %v", got[i], i, want)
		}
	}
}

func (g *golden) checkGradient(t *testing.T, p *policy.Policy, instances []*problem.Instance) {
	t.Helper()
	targets := make([][]policy.Target, len(instances))
	for i, actions := range g.Gradient.Actions {
		targets[i] = []policy.Target{{Moves: complete(p, instances[i], actions), Weight: g.Gradient.Weight[i]}}
	}
	outcome := must(p.Learner(nn.Compute{}).Gradient(instances, 0, nil, func() ([][]policy.Target, error) { return targets, nil }))
	if !near(outcome.Loss, g.Gradient.Loss) {
		t.Errorf("loss %v, want %v", outcome.Loss, g.Gradient.Loss)
	}
	gradients := map[string][]float32{}
	for _, param := range p.Model.Params() {
		gradients[param.Name] = param.Grad
	}
	for name, want := range g.Gradient.Tensors {
		got, norm := inAuthorsLayout(name, gradients), 0.0
		for _, value := range got {
			norm = math.Hypot(norm, float64(value))
		}
		// A bias that feeds a batch normalisation has only rounding as its gradient.
		tolerance := 1e-3 * want.L2
		if strings.HasSuffix(name, "2.module.2.bias") {
			tolerance = 1e-3
		}
		if math.Abs(norm-want.L2) > tolerance {
			t.Errorf("%s: norm %v, want %v", name, norm, want.L2)
			continue
		}
		for i, first := range want.First {
			if math.Abs(float64(got[i])-first) > tolerance {
				t.Errorf("%s[%d] is %v, want %v", name, i, got[i], first)
			}
		}
	}
}

var ourNames = strings.NewReplacer(
	"init_embed_depot", "embed.depot", "init_embed", "embed.node", "embedder.layers", "encoder",
	".0.module.W_", ".attention.",
	".1.normalizer.weight", ".attention_norm.scale", ".1.normalizer.bias", ".attention_norm.shift",
	".3.normalizer.weight", ".feed_forward_norm.scale", ".3.normalizer.bias", ".feed_forward_norm.shift",
	".2.module.0", ".feed_forward.up", ".2.module.2", ".feed_forward.down",
	"project_node_embeddings", "decoder.keys", "project_fixed_context", "decoder.graph",
	"project_node_step", "decoder.dynamic", "project_out", "decoder.out", "W_placeholder", "decoder.start",
)

// inAuthorsLayout returns the elements of one of the authors' tensors, with at
// least the first four in their order. It shares no code with the import.
func inAuthorsLayout(name string, ours map[string][]float32) []float32 {
	const width = 128
	if name == "project_step_context.weight" {
		return slices.Concat(ours["decoder.first.weight"], ours["decoder.last.weight"], ours["decoder.scalars.weight"])
	}
	name = ourNames.Replace(name)
	layer, part, isAttention := strings.Cut(name, ".attention.")
	if !isAttention {
		return ours[name]
	}
	matrix := ours[layer+".attention.out.weight"]
	if third := slices.Index([]string{"query", "key", "val"}, part); third >= 0 {
		matrix = ours[layer+".attention.qkv.weight"][third*width*width:][:width*width]
	}
	transposed := make([]float32, len(matrix))
	for i, value := range matrix {
		transposed[i%width*width+i/width] = value
	}
	return transposed
}
