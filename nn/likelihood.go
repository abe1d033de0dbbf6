package nn

import (
	"fmt"
	"slices"

	"github.com/wend/wend/internal/kernel"
)

const (
	// decisionRows is how many decisions are scored at once.
	decisionRows = 24
	// forbidden is the score of a node that is not allowed.
	forbidden = -1e30
)

// decisionBlock scores some decisions of one instance together, as matrix
// products over a list of nodes with a mask, and adds up their gradients.
type decisionBlock struct {
	Decoder
	grads  [decoderInputCount]kernel.Matrix // of this instance, or of weights
	totals Totals

	decisions []Decision
	// order lists the nodes that the decisions may need, and place is its inverse.
	order, place []int32
	// dSorted is the gradient of the rows that were loaded.
	dSorted   kernel.Matrix
	attenders []attender
	// pointerT and pointerKeys are the pointer keys, transposed and not.
	pointerT, pointerKeys, packedGlimpses kernel.Packed
	// These have a row for each decision.
	queries, mask, glimpses, byNode, dGlimpses, dQueries kernel.Matrix
	// observed is what observe gives for each decision. dynamicInOrder has the
	// same changing features for the nodes in order.
	observed       [][]float32
	dynamicInOrder kernel.Matrix
}

// load takes the rows of decoderNodes for the nodes in order.
func (s *decisionBlock) load(sorted kernel.Matrix) {
	parts := s.heads.nodeParts(sorted)
	s.attenders = resized(s.attenders, s.heads.groups())
	for group := range s.attenders {
		s.attenders[group].loadBackward(s.heads.group(parts.keys, group), s.heads.group(parts.values, group))
	}
	s.pointerT.PackT(parts.pointer, FP32)
	s.pointerKeys.Pack(parts.pointer, FP32)
	s.dSorted.Resize(sorted.Rows, sorted.Cols)
	clear(s.dSorted.Data)
}

// score runs both passes, back to the queries. The order may have lost its last
// nodes since the load.
func (s *decisionBlock) score(decisions []Decision) {
	s.decisions = decisions
	for group := range s.attenders {
		s.attenders[group].keep(len(s.order))
	}
	s.pointerT.Crop(s.pointer.Cols, len(s.order))
	s.pointerKeys.Crop(len(s.order), s.pointer.Cols)
	s.setQueries()
	s.observeAll()
	s.sizeGlimpses(&s.glimpses, len(s.decisions))
	for group := range s.attenders {
		s.attend(group)
	}
	if s.graph.Config.Local {
		kernel.Add(s.glimpses.Columns(0, s.queries.Cols), s.queries)
	}
	s.pointBothWays()
	s.dQueries.Resize(len(s.decisions), s.heads.width())
	for group := range s.attenders {
		s.attendBackward(group)
	}
	if s.graph.Config.Local {
		kernel.Add(s.dQueries, s.dGlimpses.Columns(0, s.queries.Cols))
	}
}

func (s *decisionBlock) setQueries() {
	s.queries.Resize(len(s.decisions), s.heads.width())
	s.mask.Resize(len(s.decisions), len(s.order))
	closed := s.mask.Row(0)
	for j := range closed {
		closed[j] = forbidden
	}
	kernel.Copy(s.mask, kernel.Repeat(closed, s.mask.Rows))
	for t := range s.decisions {
		s.setQuery(s.queries.Row(t), &s.decisions[t].Context)
		mask, place := s.mask.Row(t), s.place
		for _, node := range s.decisions[t].Allowed {
			mask[place[node]] = 0
		}
	}
}

func (s *decisionBlock) dNodes() nodeParts {
	return s.heads.nodeParts(s.dSorted.Slice(0, len(s.order)))
}

// eachDynamic visits the decisions' changing features, if nodes have any.
func (s *decisionBlock) eachDynamic(do func(t int, features []float32)) {
	if s.graph.changing() > 0 {
		for t := range s.decisions {
			do(t, s.dynamicInOrder.Row(t))
		}
	}
}

func (s *decisionBlock) observeAll() {
	s.observed = resized(s.observed, len(s.decisions))
	s.dynamicInOrder.Resize(len(s.decisions), s.graph.changing()*len(s.order))
	clear(s.dynamicInOrder.Data)
	for t := range s.decisions {
		d := &s.decisions[t]
		_, from := s.observe(&s.observed[t], &d.Context, d.Allowed)
		for to := s.dynamicInOrder.Row(t); len(from) > 0; from, to = from[len(d.Allowed):], to[len(s.order):] {
			for j, node := range d.Allowed {
				to[s.place[node]] = from[j]
			}
		}
	}
}

var ones = [lanes]float32{1, 1, 1, 1, 1, 1, 1, 1}

func (s *decisionBlock) attend(group int) {
	a, queries, glimpses := &s.attenders[group], s.heads.group(s.queries, group), s.heads.group(s.glimpses, group)
	a.score(queries)
	s.eachDynamic(func(t int, features []float32) {
		s.dynamic.keys[group].score(a.weights.Row(t), queries.Row(t), features)
	})
	kernel.SumLanes(a.weights, s.heads.span)
	for t := range s.decisions {
		kernel.AddOuter(a.weights.Row(t), s.mask.Row(t), &ones)
	}
	kernel.Softmax(a.weights, s.heads.scale())
	a.mix(glimpses)
	s.eachDynamic(func(t int, features []float32) {
		s.dynamic.values[group].mix(glimpses.Row(t), a.weights.Row(t), features)
	})
}

func (s *decisionBlock) attendBackward(group int) {
	a, of := &s.attenders[group], s.heads.group
	queries, dQueries, dGlimpses := of(s.queries, group), of(s.dQueries, group), of(s.dGlimpses, group)
	dNodes := s.dNodes()
	a.mixBackward(of(dNodes.values, group), dGlimpses)
	s.eachDynamic(func(t int, features []float32) {
		term := &s.dynamic.values[group]
		term.score(a.grads.Row(t), dGlimpses.Row(t), features)
		term.addGradient(of(s.grads[decoderDynamicValue], group), a.weights.Row(t), dGlimpses.Row(t), features)
	})
	kernel.SoftmaxBackward(a.grads, a.weights, s.heads.scale())
	kernel.SumLanes(a.grads, s.heads.span)
	a.scoreBackward(dQueries, of(dNodes.keys, group), queries)
	s.eachDynamic(func(t int, features []float32) {
		term := &s.dynamic.keys[group]
		term.mix(dQueries.Row(t), a.grads.Row(t), features)
		term.addGradient(of(s.grads[decoderDynamicKey], group), a.grads.Row(t), queries.Row(t), features)
	})
}

// pointBothWays goes from the glimpses to the loss, and back to their gradient.
func (s *decisionBlock) pointBothWays() {
	s.byNode.Resize(len(s.decisions), kernel.Padded(len(s.order)))
	kernel.Mul(s.byNode, s.glimpses, &s.pointerT)
	for t := range s.decisions {
		s.decide(&s.decisions[t], s.byNode.Row(t), s.glimpses.Row(t), s.observed[t])
	}
	s.dGlimpses.Resize(s.glimpses.Rows, s.glimpses.Cols)
	kernel.Mul(s.dGlimpses, s.byNode, &s.pointerKeys)
	s.packedGlimpses.Pack(s.glimpses, FP32)
	addTransposed(s.dNodes().pointer, s.byNode, &s.packedGlimpses)
	s.eachDynamic(func(t int, features []float32) {
		s.dynamic.pointer.pointBackward(s.grads[decoderDynamicPointer], s.dGlimpses.Row(t), s.byNode.Row(t), s.glimpses.Row(t), features)
	})
}

// decide adds a decision's loss to the totals, and replaces the pointer's
// products with the nodes in order by their gradient.
func (s *decisionBlock) decide(d *Decision, byNode, glimpse, observed []float32) {
	chosen := slices.Index(d.Allowed, d.Move)
	if chosen < 0 {
		panic(fmt.Errorf("the move to node %d is not allowed", d.Move))
	}
	moves, place := len(d.Allowed), s.place
	tanh, logs, odds := s.products[:moves], s.logProbs[:moves], s.odds[:moves]
	for j, node := range d.Allowed {
		tanh[j] = byNode[place[node]]
	}
	lengths, dynamic := observed[:moves], observed[moves:]
	unit := 1 / s.point(lengths, glimpse, dynamic)
	entropy := -unit * kernel.Dot(odds, logs)
	s.totals.Loss += d.Weight*float64(logs[chosen]) - d.Bonus*float64(entropy)
	s.totals.Entropy += d.Stands * float64(entropy)
	s.totals.Decisions += d.Stands

	// A logit's gradient is p·(bonus·(log p + entropy) − weight), and weight more
	// for the chosen move.
	clear(byNode)
	clip := float32(s.graph.Config.Clip)
	weight, bonus := clip*float32(d.Weight), clip*float32(d.Bonus)
	slope, offset := unit*bonus, unit*(bonus*entropy-weight)
	for j, node := range d.Allowed {
		byNode[place[node]] = odds[j] * (slope*logs[j] + offset) * (1 - tanh[j]*tanh[j])
	}
	byNode[place[d.Move]] += weight * (1 - tanh[chosen]*tanh[chosen])
	if s.inputs[decoderSlope] != nil {
		var dSlope float32
		for j, distance := range lengths {
			dSlope += byNode[place[d.Allowed[j]]] * distance
		}
		s.grads[decoderSlope].Data[0] += dSlope
	}
}
