package nn

import (
	"cmp"

	"github.com/wend/wend/internal/kernel"
)

const (
	// longestRun bounds the decisions that wait to be scored.
	longestRun = 512
	// manyNodes is the size from which each path is a run of its own.
	manyNodes = 48
)

// replay gathers the decisions of one instance into runs. For each run it sorts
// the nodes by the last decision that allows them, latest first. A block of
// decisions then needs only a prefix of the nodes, which along a path halves
// the work.
type replay struct {
	decisionBlock
	run []Decision
	// until is, for each node, the last decision of the run that allows it.
	until          []int32
	sorted, dFirst kernel.Matrix
	linear         linearScratch
}

func (r *replay) begin(e *encoding, instance int) {
	r.attach(e, instance)
	r.totals, r.run = Totals{}, r.run[:0]
	if r.firstMap != nil {
		r.dFirst.Resize(r.first.Rows, r.first.Cols)
		clear(r.dFirst.Data)
	}
}

// end finishes an instance, given the map to first parts as it is stored.
func (r *replay) end(firstMap *kernel.Packed) {
	r.flush()
	if r.firstLo < r.firstHi {
		dFirst := r.dFirst.Slice(r.firstLo, r.firstHi)
		r.linear.addGradients(r.grads[decoderFirstMap], kernel.Matrix{}, dFirst, r.firstEmbeddings(), FP32)
		kernel.Mul(r.grads[decoderEmbeddings].Slice(r.firstLo, r.firstHi), dFirst, firstMap)
	}
}

// add copies a decision into the run.
func (r *replay) add(d *Decision) {
	if len(r.run) == longestRun || d.Begins && r.ruler.Nodes >= manyNodes {
		r.flush()
	}
	r.run = resized(r.run, len(r.run)+1)
	own := &r.run[len(r.run)-1]
	own.Stands = cmp.Or(d.Stands, 1)
	own.Move, own.Weight, own.Bonus = d.Move, own.Stands*d.Weight, own.Stands*d.Bonus
	own.Allowed = append(own.Allowed[:0], d.Allowed...)
	own.Context.First, own.Context.Last = d.Context.First, d.Context.Last
	own.Context.Scalars = append(own.Context.Scalars[:0], d.Context.Scalars...)
	own.Context.Dynamic = append(own.Context.Dynamic[:0], d.Context.Dynamic...)
}

// flush runs both passes on the run.
func (r *replay) flush() {
	if len(r.run) == 0 {
		return
	}
	r.sortNodes()
	nodes, dNodes := r.inputs[decoderNodes].instance(r.instance), r.grads[decoderNodes]
	r.sorted.Resize(len(r.order), nodes.Cols)
	for j, node := range r.order {
		copy(r.sorted.Row(j), nodes.Row(int(node)))
	}
	r.load(r.sorted)
	all := r.order
	for lo, hi := range spans(0, len(r.run), decisionRows) {
		for len(r.order) > 1 && int(r.until[r.order[len(r.order)-1]]) < lo {
			r.order = r.order[:len(r.order)-1]
		}
		r.score(r.run[lo:hi])
		r.queriesBackward()
	}
	for j, node := range all {
		addVector(dNodes.Row(int(node)), r.dSorted.Row(j))
	}
	r.run = r.run[:0]
}

// sortNodes is a counting sort, which keeps nodes of one decision in their order.
func (r *replay) sortNodes() {
	nodes, last := r.ruler.Nodes, int32(len(r.run)-1)
	r.until, r.place, r.order = resized(r.until, nodes), resized(r.place, nodes), resized(r.order, nodes)
	until := r.until
	clear(until)
	for t := range r.run {
		for _, node := range r.run[t].Allowed {
			until[node] = int32(t)
		}
	}
	var next [longestRun + 1]int32 // the next place, by decisions from the end
	for _, t := range until {
		next[last-t+1]++
	}
	for k := range last {
		next[k+1] += next[k]
	}
	for node, t := range until {
		r.place[node], r.order[next[last-t]] = next[last-t], int32(node)
		next[last-t]++
	}
}

// queriesBackward passes the gradient of the block's queries on to their parts.
func (r *replay) queriesBackward() {
	dLast := r.heads.nodeParts(r.grads[decoderNodes]).last
	for t := range r.decisions {
		context, dQuery := &r.decisions[t].Context, r.dQueries.Row(t)
		switch {
		case context.Last >= 0:
			addVector(dLast.Row(int(context.Last)), dQuery)
			if r.graph.layout.First {
				addVector(r.dFirst.Row(int(context.First)), dQuery)
			}
		case r.graph.layout.First:
			addVector(r.grads[decoderStart].Row(0), dQuery)
		}
		for i, scalar := range context.Scalars {
			kernel.AddScaled(r.grads[decoderScalars].Row(i), r.graph.tamed(scalar), dQuery)
		}
	}
	if r.inputs[decoderGraph] != nil {
		addColumnSums(r.grads[decoderGraph].Row(0), r.dQueries)
	}
}
