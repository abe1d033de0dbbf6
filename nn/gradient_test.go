package nn

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gorgonia.org/gorgonia"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/problem"
)

// script is Episodes that replays fixed decisions.
type script [][]Decision

func (script) Explore(int, int, *Decoder) error { return nil }
func (script) Weigh() error                     { return nil }
func (s script) Replay(_, instance int, add func(*Decision)) error {
	for i := range s[instance] {
		add(&s[instance][i])
	}
	return nil
}

func uniform(random *rand.Rand, n int) []float32 {
	x := make([]float32, n)
	for i := range x {
		x[i] = random.Float32()
	}
	return x
}

// randomBatch makes features and decisions that use all that a layout has.
func randomBatch(layout problem.Layout, instances, nodes, decisions int) ([]problem.Features, script) {
	random := rand.New(rand.NewPCG(3, 4))
	batch, episodes := make([]problem.Features, instances), make(script, instances)
	for i := range batch {
		batch[i] = problem.Features{Nodes: nodes, Node: uniform(random, nodes*layout.Node)}
		if layout.Matrix {
			batch[i].Distance = uniform(random, nodes*nodes)
		}
		for t := range decisions {
			d := Decision{Weight: random.NormFloat64(), Bonus: 0.3, Begins: t%40 == 0, Context: problem.Context{
				First: random.Int32N(int32(nodes)), Last: random.Int32N(int32(nodes)),
				Scalars: uniform(random, layout.Scalars), Dynamic: uniform(random, layout.Dynamic*nodes),
			}}
			if t == 0 {
				d.Context.First, d.Context.Last = -1, -1
			}
			for _, node := range random.Perm(nodes)[:1+random.IntN(nodes)] {
				d.Allowed, d.Move = append(d.Allowed, int32(node)), int32(node)
			}
			slices.Sort(d.Allowed)
			episodes[i] = append(episodes[i], d)
		}
	}
	return batch, episodes
}

// gated is an encoder of stock operations, in which one node feeds two.
type gated struct{}

func (gated) Encode(g *Graph, h *gorgonia.Node) *gorgonia.Node {
	weight := g.Param("gate", Hidden, Uniform(g.Config.Width), g.Config.Width, g.Config.Width)
	gate := g.Stock(g.Linear("map", h, g.Config.Width, g.Config.Width), gorgonia.Nodes{weight},
		func(x *gorgonia.Node, params gorgonia.Nodes) (*gorgonia.Node, error) {
			return gorgonia.HadamardProd(x, gorgonia.Must(gorgonia.Tanh(gorgonia.Must(gorgonia.Mul(x, params[0])))))
		})
	return g.Norm("norm", g.Add(h, gate))
}

func init() { Encoders.Register("gated", "", func() Encoder { return new(gated) }) }

type variant struct {
	name   string
	layout problem.Layout
	change func(*configs.Model)
}

var (
	tourLayout  = problem.Layout{Node: 2, First: true}
	depotLayout = problem.Layout{Node: 4, Depot: 2, Scalars: 2, Dynamic: 2}
	variants    = []variant{
		{"tour", tourLayout, func(*configs.Model) {}},
		{"depot", depotLayout, func(m *configs.Model) { m.Distances, m.GlimpseBias = true, true }},
		{"matrix", problem.Layout{Node: 3, First: true, Matrix: true}, func(m *configs.Model) { m.Width, m.Heads = 40, 10 }},
		{"pomo", depotLayout, func(m *configs.Model) {
			m.Normalization, m.GraphContext, m.PointerMap = "instance", false, false
			m.QKVBias, m.OutputBias, m.GlimpseBias = true, true, true
		}},
		{"biases", depotLayout, func(m *configs.Model) { m.QKVBias, m.OutputBias = true, true }},
		{"local tour", tourLayout, func(m *configs.Model) { m.Local, m.Normalization = true, "instance" }},
		{"local depot", depotLayout, func(m *configs.Model) { m.Local, m.GlimpseBias = true, true }},
		{"gat", tourLayout, func(m *configs.Model) { m.Encoder, m.Distances = "gat", true }},
		{"stock", tourLayout, func(m *configs.Model) { m.Encoder = "gated" }},
	}
)

func (v variant) config() configs.Model {
	config := configs.DefaultModel()
	config.Width, config.Heads, config.Layers, config.Hidden, config.Clip = 18, 2, 2, 140, 2
	v.change(&config)
	return config
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

// checkGradient compares each parameter's gradient with a central difference of
// the loss along it. A ReLU's kink spoils wide steps and rounding narrow ones,
// so one of three widths must agree.
func checkGradient(t *testing.T, w *weights, loss func() float64) {
	t.Helper()
	loss()
	grads := map[*Param][]float32{}
	for _, p := range w.Params() {
		grads[p] = slices.Clone(p.Grad)
	}
	random := rand.New(rand.NewPCG(5, 6))
	for _, p := range w.Params() {
		if p.Role == Statistic {
			continue
		}
		// The direction has a random part, in case the gradient misses something.
		direction, norm, want := make([]float32, len(p.Value)), 0.0, 0.0
		for _, x := range grads[p] {
			norm = math.Hypot(norm, float64(x))
		}
		for i, x := range grads[p] {
			direction[i] = x/float32(norm+1e-3) + float32(random.NormFloat64()/math.Sqrt(float64(len(direction))))
			want += float64(direction[i] * x)
		}
		at := func(step float32) float64 {
			was := slices.Clone(p.Value)
			defer copy(p.Value, was)
			kernel.AddScaled(p.Value, step, direction)
			w.Changed()
			return loss()
		}
		miss := math.Inf(1)
		for _, step := range []float32{1e-2, 2e-3, 3e-4} {
			miss = min(miss, math.Abs((at(step)-at(-step))/float64(2*step)-want))
		}
		if !(miss <= 0.01*norm+2e-3) {
			t.Errorf("%s: the slope is %g by the gradient, of norm %g, and the difference is %g away", p.Name, want, norm, miss)
		}
	}
}

func TestGradientsMatchFiniteDifferences(t *testing.T) {
	for _, v := range variants {
		t.Run(v.name, func(t *testing.T) {
			model := must(NewModel(v.config(), v.layout, 1))
			training := must(model.NewTraining(Compute{Threads: 1}))
			batch, episodes := randomBatch(v.layout, 3, 7, 5)
			checkGradient(t, model.weights, func() float64 { return must(training.Run(batch, episodes)).Loss })
		})
	}
}

func TestCriticGradientMatchesFiniteDifferences(t *testing.T) {
	critic := must(NewCritic(variants[0].config(), depotLayout, 1, Compute{}))
	critic.rows = 10 // two pieces
	batch, _ := randomBatch(depotLayout, 3, 5, 0)
	costs, predictions := []float64{1, -2, 0.5}, make([]float64, 3)
	checkGradient(t, critic.weights, func() (loss float64) {
		check(critic.Fit(batch, costs, predictions))
		for i, cost := range costs {
			loss += (predictions[i] - cost) * (predictions[i] - cost) / 3
		}
		return loss
	})
}
