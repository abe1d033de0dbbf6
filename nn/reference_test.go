package nn

import (
	"fmt"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"
	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// reference is the model as the papers write it, in float64, with none of the
// layouts and shortcuts of the real one.
type reference struct {
	configs.Model
	layout   problem.Layout
	tensors  map[string][]float64
	training bool
}

// rows has a vector for each node of an instance.
type rows [][]float64

func widened(x []float32) []float64 {
	wide := make([]float64, len(x))
	for i := range x {
		wide[i] = float64(x[i])
	}
	return wide
}

func newReference(m *Model, training bool) reference {
	r := reference{m.Config, m.Layout, map[string][]float64{}, training}
	for _, p := range m.Params() {
		r.tensors[p.Name] = widened(p.Value)
	}
	return r
}

// linear applies a map and its bias, if it has one. It is nil if the map is absent.
func (r reference) linear(name string, x []float64) (y []float64) {
	for row := range slices.Chunk(r.tensors[name+".weight"], max(len(x), 1)) {
		y = append(y, floats.Dot(row, x))
	}
	return plus(y, r.tensors[name+".bias"])
}

// plus returns a sum, in which b may be absent.
func plus(a, b []float64) []float64 {
	if b == nil {
		return a
	}
	return floats.AddTo(make([]float64, len(a)), a, b)
}

func (r reference) head(x []float64, part, head int) []float64 {
	size := r.Width / r.Heads
	return x[part*r.Width+head*size:][:size]
}

func (r reference) distance(f problem.Features, from, to int) float64 {
	scale := math.Sqrt(float64(f.Nodes)) / 4
	if r.layout.Matrix {
		return scale * float64(f.Distance[from*f.Nodes+to])
	}
	a, b := f.Node[from*r.layout.Node:], f.Node[to*r.layout.Node:]
	return scale * math.Hypot(float64(a[0]-b[0]), float64(a[1]-b[1]))
}

// attend concatenates each head's softmax-weighted mean of one part of the values.
func (r reference) attend(values rows, part int, score func(head, j int) float64) []float64 {
	mixed, scores := make([]float64, r.Width), make([]float64, len(values))
	for head := range r.Heads {
		for j := range scores {
			scores[j] = score(head, j)
		}
		total := floats.LogSumExp(scores)
		for j, value := range values {
			floats.AddScaled(r.head(mixed, 0, head), math.Exp(scores[j]-total), r.head(value, part, head))
		}
	}
	return mixed
}

func (r reference) product(query, key []float64) float64 {
	return floats.Dot(query, key) / math.Sqrt(float64(len(key)))
}

func (r reference) attention(name string, f problem.Features, h rows) {
	mapped, maps, values := make(rows, len(h)), ".qkv", 2
	score := func(head, i, j int) float64 { return r.product(r.head(mapped[i], 0, head), r.head(mapped[j], 1, head)) }
	if sides := r.tensors[name+".score"]; sides != nil {
		maps, values, score = ".value", 0, func(head, i, j int) float64 {
			sum := floats.Dot(r.head(sides, 0, head), r.head(mapped[i], 0, head)) + floats.Dot(r.head(sides, 1, head), r.head(mapped[j], 0, head))
			return max(sum, gatLeak*sum)
		}
	}
	for i := range h {
		mapped[i] = r.linear(name+maps, h[i])
	}
	slopes := r.tensors[name+".distance"]
	for i := range h {
		h[i] = plus(h[i], r.linear(name+".out", r.attend(mapped, values, func(head, j int) float64 {
			sum := score(head, i, j)
			if slopes != nil {
				sum += slopeGain * slopes[head] * r.distance(f, i, j)
			}
			if r.layout.Matrix {
				sum += slopeGain * slopes[r.Heads+head] * r.distance(f, j, i)
			}
			return sum
		})))
	}
}

func (r reference) norm(name string, batch []rows) {
	if r.Normalization == "batch" {
		batch = []rows{slices.Concat(batch...)}
	}
	for _, h := range batch {
		column := make([]float64, len(h))
		for k := range r.Width {
			for i := range h {
				column[i] = h[i][k]
			}
			mean := stat.Mean(column, nil)
			variance := stat.MomentAbout(2, column, mean, nil)
			if r.Normalization == "batch" && !r.training {
				mean, variance = r.tensors[name+".mean"][k], r.tensors[name+".variance"][k]
			}
			for i := range h {
				h[i][k] = (h[i][k]-mean)/math.Sqrt(variance+1e-5)*r.tensors[name+".scale"][k] + r.tensors[name+".shift"][k]
			}
		}
	}
}

func (r reference) feedForward(name string, h rows) {
	for i := range h {
		hidden := r.linear(name+".up", h[i])
		for k := range hidden {
			hidden[k] = max(hidden[k], 0)
		}
		h[i] = plus(h[i], r.linear(name+".down", hidden))
	}
}

func (r reference) encode(batch []problem.Features) []rows {
	h := make([]rows, len(batch))
	for i, f := range batch {
		for node := range f.Nodes {
			h[i] = append(h[i], r.linear("embed.node", r.own(f, node, r.layout.Node)))
			if node == 0 && r.layout.Depot > 0 {
				h[i][0] = r.linear("embed.depot", r.own(f, 0, r.layout.Depot))
			}
			if r.Local {
				h[i][node] = plus(h[i][node], r.linear("embed.surroundings", r.surroundings(f, node)))
			}
		}
	}
	for layer := range r.Layers {
		name := fmt.Sprint("encoder.", layer)
		for i := range h {
			r.attention(name+".attention", batch[i], h[i])
		}
		r.norm(name+".attention_norm", h)
		for i := range h {
			r.feedForward(name+".feed_forward", h[i])
		}
		r.norm(name+".feed_forward_norm", h)
	}
	return h
}

func (r reference) query(h rows, c problem.Context) []float64 {
	mean, first, last := make([]float64, r.Width), make([]float64, r.Width), make([]float64, r.Width)
	for _, node := range h {
		floats.AddScaled(mean, 1/float64(len(h)), node)
	}
	if c.Last >= 0 {
		first, last = h[c.First], h[c.Last]
	} else if start := r.tensors["decoder.start"]; start != nil {
		first, last = start[:r.Width], start[r.Width:]
	}
	query := plus(r.linear("decoder.last", last), r.linear("decoder.first", first))
	return plus(plus(query, r.linear("decoder.graph", mean)), r.linear("decoder.scalars", widened(c.Scalars)))
}

func (r reference) logProbs(f problem.Features, h rows, d Decision) []float64 {
	var keys rows
	for _, node := range d.Allowed {
		three, changing := r.linear("decoder.keys", h[node]), make([]float64, r.layout.Dynamic)
		if !r.PointerMap {
			three = append(three, h[node]...)
		}
		for k := range changing {
			changing[k] = float64(d.Context.Dynamic[k*f.Nodes+int(node)])
		}
		if r.Local {
			three = plus(three, r.linear("decoder.moves", r.move(f, d.Context, int(node))))
		}
		keys = append(keys, plus(three, r.linear("decoder.dynamic", changing)))
	}
	query := r.query(h, d.Context)
	mixed := r.attend(keys, 1, func(head, j int) float64 {
		return r.product(r.head(query, 0, head), r.head(keys[j], 0, head))
	})
	if r.Local {
		mixed = plus(mixed, query)
	}
	glimpse := r.linear("decoder.out", mixed)
	logits := make([]float64, len(keys))
	for j, node := range d.Allowed {
		product := r.product(glimpse, keys[j][2*r.Width:])
		if slope := r.tensors["decoder.distance"]; slope != nil && d.Context.Last >= 0 {
			product += slope[0] * r.distance(f, int(d.Context.Last), int(node))
		}
		logits[j] = r.Clip * math.Tanh(product)
	}
	floats.AddConst(-floats.LogSumExp(logits), logits)
	return logits
}

func (r reference) loss(batch []problem.Features, episodes script) (loss float64) {
	for i, h := range r.encode(batch) {
		for _, d := range episodes[i] {
			logs := r.logProbs(batch[i], h, d)
			loss += d.Weight * logs[slices.Index(d.Allowed, d.Move)]
			for _, x := range logs {
				loss += d.Bonus * math.Exp(x) * x
			}
		}
	}
	return loss
}
