package tours

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/wend/wend/baselines/eda/internal/edatest"
	"github.com/wend/wend/baselines/eda/internal/estimate"
)

func orders(n int) (all [][]int32) {
	for _, order := range combin.Permutations(n, n) {
		x := make([]int32, n)
		for i, v := range order {
			x[i] = int32(v)
		}
		all = append(all, x)
	}
	return all
}

var (
	all   = orders(5)
	known = [][]int32{{0, 1, 2, 3, 4}, {0, 1, 2, 4, 3}, {2, 0, 3, 1, 4}, {0, 1, 2, 3, 4}, {1, 0, 2, 3, 4}}
)

func rotated(x []int32, by int) []int32 { return slices.Concat(x[by:], x[:by]) }

// choice is the chance that the first of the nodes left is drawn, given each
// one's count and a prior of some strength.
func choice(left []int32, count func(int32) float64, prior, strength float64) float64 {
	total := 0.0
	for _, v := range left {
		total += count(v)
	}
	return (count(left[0]) + strength*prior) / (total + strength)
}

func smoothedChoice(left []int32, count func(int32) float64, smoothing float64) float64 {
	return choice(left, count, 1/float64(len(left)), smoothing*float64(len(left)))
}

func countIn(data [][]int32, has func(x []int32) bool) (count float64) {
	for _, x := range data {
		if has(x) {
			count++
		}
	}
	return count
}

// walkProbability is the chance that the edge model goes on from x[:kept] with the rest.
func walkProbability(m *Edge, data [][]int32, x []int32, kept int) float64 {
	var runs [][]int32
	for _, tour := range data {
		for i := range tour {
			if runs = append(runs, rotated(tour, i)); !m.Directed {
				runs = append(runs, rotated(tour, i))
				slices.Reverse(runs[len(runs)-1])
			}
		}
	}
	p := 1.0
	for i := kept; i < len(x); i++ {
		after := func(k int) func(int32) float64 {
			return func(v int32) float64 {
				return countIn(runs, func(run []int32) bool { return slices.Equal(run[:k], x[i-k:i]) && run[k] == v })
			}
		}
		step := smoothedChoice(x[i:], after(1), m.Smoothing)
		for k := 2; k <= min(i, m.Memory); k++ {
			step = choice(x[i:], after(k), step, m.Backoff)
		}
		p *= step
	}
	return p
}

func TestEdgeSamplesFollowTheWalk(t *testing.T) {
	for memory := 1; memory <= 3; memory++ {
		for _, directed := range []bool{false, true} {
			m := &Edge{Directed: directed, Smoothing: 1, Memory: memory, Backoff: 3}
			edatest.Fit(m, all[:30]) // none of which may be remembered
			edatest.Fit(m, known)
			edatest.Follow(t, edatest.Samples(m, known[0]), all, func(x []int32) float64 { return walkProbability(m, known, x, 1) / 5 })
		}
	}
}

func TestTemplateResamplesOneSegment(t *testing.T) {
	m, parent := &Edge{Smoothing: 1, Memory: 2, Backoff: 3, Template: 3}, known[2]
	edatest.Fit(m, known)
	edatest.Follow(t, edatest.Samples(m, parent), all, func(x []int32) (p float64) {
		for _, cuts := range combin.Combinations(4, 2) { // the other two, after a given one
			if kept := 5 - (cuts[0] + 1); slices.Equal(x[:kept], rotated(parent, slices.Index(parent, x[0]))[:kept]) {
				p += walkProbability(m, known, x, kept) / 6 / 5
			}
		}
		return p
	})
}

func (t tally) countOf(node int32) float64 {
	if i := slices.IndexFunc(t.entries, func(e entry) bool { return int32(e.node) == node }); i >= 0 {
		return float64(t.entries[i].count)
	}
	return 0
}

func TestEdgeAndNodeRecoverFrequencies(t *testing.T) {
	data := edatest.Draw(known, func([]int32) float64 { return 1 })
	edge, node := &Edge{Directed: true, Memory: 2}, &Node{}
	edatest.Fit(edge, data)
	edatest.Fit(node, data)
	total := float64(len(data))
	edatest.Near(t, "the share of 0→1", float64(edge.after[0].counts[1])/total, 0.6, 0.015)
	edatest.Near(t, "the share of 1→2→3", edge.afterPair[1].root(2).countOf(3)/total, 0.4, 0.015)
	edatest.Near(t, "the share of 4 in last place", float64(node.at[4].counts[4])/total, 0.8, 0.015)
	edatest.Near(t, "the share of unseen places", node.Unseen(), 13.0/25, 1e-12)
}

func TestProposalsFollowTheCountsInALargeUrn(t *testing.T) {
	const n, smoothing = 60, 0.5
	b, u, rng := &newHistogram(n)[0], newUrn(n), rand.New(rand.NewPCG(1, 2))
	var left, samples [][]int32
	total := 0.0
	for v := range int32(n) {
		for range v % 4 * v % 9 {
			b.add(v)
		}
		if v%2 == 0 {
			left, total = append(left, []int32{v}), total+float64(b.counts[v])+smoothing
		}
	}
	u.fill(slices.Concat(left...))
	for range 20_000 {
		samples = append(samples, []int32{b.pick(rng, u, smoothing)})
	}
	edatest.Follow(t, samples, left, func(x []int32) float64 { return (float64(b.counts[x[0]]) + smoothing) / total })
}

func nodesAt(x, positions []int32) (nodes []int32) {
	for _, p := range positions {
		nodes = append(nodes, x[p])
	}
	return nodes
}

func knownAt(position int32) func(int32) float64 {
	return func(v int32) float64 { return countIn(known, func(y []int32) bool { return y[position] == v }) }
}

func TestNodeSamplesFollowItsHistogram(t *testing.T) {
	m := &Node{Smoothing: 1}
	edatest.Fit(m, known)
	edatest.Follow(t, edatest.Samples(m, known[0]), all, func(x []int32) (mean float64) {
		for _, positions := range all {
			p := 1.0
			for i, position := range positions {
				p *= smoothedChoice(nodesAt(x, positions[i:]), knownAt(position), 1)
			}
			mean += p / float64(len(all))
		}
		return mean
	})
}

func TestTreeSamplesFollowItsConditionals(t *testing.T) {
	m := &Tree{Smoothing: 2}
	edatest.Fit(m, known)
	var positions []int32
	for _, link := range m.links {
		positions = append(positions, link.Variable)
	}
	edatest.Follow(t, edatest.Samples(m, known[0]), all, func(x []int32) float64 {
		p := 1.0
		for i, link := range m.links {
			left := nodesAt(x, positions[i:])
			p *= choice(left, func(v int32) float64 {
				return countIn(known, func(y []int32) bool { return i > 0 && y[link.Parent] == x[link.Parent] && y[link.Variable] == v })
			}, smoothedChoice(left, knownAt(link.Variable), 2), 1)
		}
		return p
	})
}

func TestTreeRecoversADependency(t *testing.T) {
	m := &Tree{}
	edatest.Fit(m, slices.DeleteFunc(slices.Clone(all), func(x []int32) bool { return x[3] != (x[1]+1)%5 }))
	if !slices.ContainsFunc(m.links, func(l estimate.Link) bool { return l.Variable*l.Parent == 3 }) {
		t.Errorf("positions 1 and 3 are not linked in %v", m.links)
	}
}

func normalized(weight func([]int32) float64) func([]int32) float64 {
	sum := 0.0
	for _, x := range all {
		sum += weight(x)
	}
	return func(x []int32) float64 { return weight(x) / sum }
}

// mallows has the closed form of its normalisation.
func mallows(consensus []int32, theta []float64) func([]int32) float64 {
	return func(x []int32) float64 {
		p := 1.0
		for j, node := range x {
			for _, later := range x[j+1:] {
				if slices.Index(consensus, later) < slices.Index(consensus, node) {
					p *= math.Exp(-theta[j])
				}
			}
			p *= math.Expm1(-theta[j]) / math.Expm1(-theta[j]*float64(len(x)-j))
		}
		return p
	}
}

func TestMallowsRecoversItsConsensusAndSpread(t *testing.T) {
	for generalized, theta := range map[bool][]float64{false: {0.6, 0.6, 0.6, 0.6, 0.6}, true: {0.9, 0.5, 0.7, 1.1, 1}} {
		m := &Mallows{Generalized: generalized}
		edatest.Fit(m, edatest.Draw(all, mallows(known[2], theta)))
		if !slices.Equal(m.consensus, known[2]) {
			t.Errorf("the consensus is %v, want %v", m.consensus, known[2])
		}
		for j := range 4 {
			edatest.Near(t, "θ", m.theta[j], theta[j], 0.05)
		}
		edatest.Follow(t, edatest.Samples(m, all[0]), all, mallows(m.consensus, m.theta))
	}
}

var weights = []float64{1, 1.6, 0.7, 1.2, 2}

func wantWeights(t *testing.T, got []float64) {
	t.Helper()
	for v, weight := range weights {
		edatest.Near(t, "a weight's ratio to the truth", got[v]/got[0]/weight, 1, 0.05)
	}
}

func plackettLuce(w []float64) func([]int32) float64 {
	return func(x []int32) float64 {
		p := 1.0
		for i := range x {
			p *= choice(x[i:], func(v int32) float64 { return w[v] }, 0, 0)
		}
		return p
	}
}

func TestPlackettLuceRecoversItsWeights(t *testing.T) {
	m := &PlackettLuce{Smoothing: 1}
	edatest.Fit(m, edatest.Draw(all, plackettLuce(weights)))
	wantWeights(t, m.weights)
	edatest.Follow(t, edatest.Samples(m, all[0]), all, plackettLuce(m.weights))
}

func bradleyTerry(w []float64) func([]int32) float64 {
	return normalized(func(x []int32) float64 {
		p := 1.0
		for i, a := range x {
			for _, b := range x[i+1:] {
				p *= w[a] / (w[a] + w[b])
			}
		}
		return p
	})
}

func TestBradleyTerryRecoversItsWeights(t *testing.T) {
	m := &BradleyTerry{Smoothing: 1, Sweeps: 40}
	edatest.Fit(m, edatest.Draw(all, bradleyTerry(weights)))
	wantWeights(t, m.weights)
	edatest.Follow(t, edatest.Samples(m, all[0]), all, bradleyTerry(m.weights))
}
