package nn

import "github.com/wend/wend/internal/kernel"

// The first inputs of an operation that attends. The bias and slopes may be absent.
const (
	attentionX = iota
	attentionQKV
	attentionQKVBias
	attentionSlopes
	attentionInputCount
)

// multiHead maps each row of x to a query, a key and a value, and has each row
// mix the values of its instance.
type multiHead struct {
	keys, values heads
	scale        float32
	// leak, if not 0, is the slope of a leaky ReLU on the scores.
	leak float32

	qkv buffer // kept for the backward pass, which recomputes the weights
}

type attentionScratch struct {
	attender
	raw, distances, dQKV, dMixed kernel.Matrix
}

// split views the parts of a group of heads.
func (m *multiHead) split(qkv kernel.Matrix, group int) (queries, keys, values kernel.Matrix) {
	width := m.keys.width()
	return m.keys.group(qkv, group), m.keys.group(qkv.Columns(width, 2*width), group),
		m.values.group(qkv.Columns(2*width, qkv.Cols), group)
}

// attend fills the first columns of mixed, and calls then with each range of
// rows while that is in the cache.
func (m *multiHead) attend(g *Graph, in []*buffer, mixed *buffer, then func(lo, hi int)) {
	x := in[attentionX]
	checkWidth(x, in[attentionQKV].Cols)
	toQKV := g.packed(in[attentionQKV], kernel.Form{Precision: g.precisionFor(x), Transposed: true})
	m.qkv.shapeLike(x, in[attentionQKV].Rows)
	project := func(_ *worker, lo, hi int) {
		kernel.Product{Bias: in[attentionQKVBias].vector()}.Mul(m.qkv.Slice(lo, hi), x.Slice(lo, hi), toQKV)
	}
	mix := func(w *worker, lo, hi int) {
		check(g.ctx.Err())
		for i := lo / x.nodes; i*x.nodes < hi; i++ {
			term := g.distanceTerm(i, in[attentionSlopes])
			m.mix(&w.attention, term, m.qkv.instance(i), mixed.instance(i), max(lo-i*x.nodes, 0), min(hi-i*x.nodes, x.nodes))
		}
		then(lo, hi)
	}
	if instances := x.Rows / x.nodes; instances < g.team.Size() || x.nodes > ChunkRows {
		g.chunks(x.Rows, 1, project)
		g.chunks(x.Rows, 1, mix)
		return
	}
	g.chunks(x.Rows, x.nodes, func(w *worker, lo, hi int) {
		project(w, lo, hi)
		mix(w, lo, hi)
	})
}

// mix has some nodes of an instance attend to all of its nodes.
func (m *multiHead) mix(s *attentionScratch, term distanceTerm, qkv, mixed kernel.Matrix, lo, hi int) {
	for group := range m.values.groups() {
		queries, keys, values := m.split(qkv, group)
		s.load(keys, values)
		for lo, hi := range spans(lo, hi, queryRows) {
			m.weigh(s, term, group, queries, lo, hi)
			s.mix(m.values.group(mixed, group).Slice(lo, hi))
		}
	}
}

// weigh computes the attention weights of some queries.
func (m *multiHead) weigh(s *attentionScratch, term distanceTerm, group int, queries kernel.Matrix, lo, hi int) {
	s.score(queries.Slice(lo, hi))
	kernel.SumLanes(s.weights, m.keys.span)
	if m.leak != 0 {
		s.raw.Resize(s.weights.Rows, s.weights.Cols)
		kernel.Copy(s.raw, s.weights)
		kernel.Gate(s.weights, s.raw, m.leak)
	}
	term.forward(s.weights, &s.distances, group, lo)
	kernel.Softmax(s.weights, m.scale)
}

// attendBackward takes the gradient of the mixed values of whole instances,
// from row lo on. It adds to sums, which is indexed like in, and returns the
// gradient of their queries, keys and values.
func (m *multiHead) attendBackward(g *Graph, w *worker, in []*buffer, sums []kernel.Matrix, dMixed kernel.Matrix, lo int) kernel.Matrix {
	x, s := in[attentionX], &w.attention
	s.dQKV.Resize(dMixed.Rows, m.qkv.Cols)
	clear(s.dQKV.Data)
	for from, to := range spans(0, dMixed.Rows, x.nodes) {
		i := (lo + from) / x.nodes
		term := g.distanceTerm(i, in[attentionSlopes])
		m.mixBackward(s, term, m.qkv.instance(i), dMixed.Slice(from, to), s.dQKV.Slice(from, to), sums[attentionSlopes])
	}
	w.linear.addGradients(sums[attentionQKV], sums[attentionQKVBias], s.dQKV, x.Slice(lo, lo+dMixed.Rows), g.precisionFor(x))
	return s.dQKV
}

func (m *multiHead) mixBackward(s *attentionScratch, term distanceTerm, qkv, dMixed, dQKV, dSlopes kernel.Matrix) {
	for group := range m.values.groups() {
		queries, keys, values := m.split(qkv, group)
		dQueries, dKeys, dValues := m.split(dQKV, group)
		s.loadBackward(keys, values)
		for lo, hi := range spans(0, queries.Rows, queryRows) {
			m.weigh(s, term, group, queries, lo, hi)
			s.mixBackward(dValues, m.values.group(dMixed, group).Slice(lo, hi))
			kernel.SoftmaxBackward(s.grads, s.weights, m.scale)
			term.backward(dSlopes, s.grads, s.distances, group)
			if m.leak != 0 {
				kernel.Gate(s.grads, s.raw, m.leak)
			}
			kernel.SumLanes(s.grads, m.keys.span)
			s.scoreBackward(dQueries.Slice(lo, hi), dKeys, queries.Slice(lo, hi))
		}
	}
}
