package partitions

import (
	"math"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"gonum.org/v1/gonum/stat/combin"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/eda/internal/edatest"
	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/problem"
)

func pathGraph(n int) *problem.Graph {
	g := &problem.Graph{Vertices: n}
	for v := range int32(n - 1) {
		g.Edges = append(g.Edges, problem.Edge{From: v, To: v + 1, Weight: 1})
	}
	return g
}

func halvesOf(tb testing.TB, g *problem.Graph) *Halves {
	tb.Helper()
	h, err := NewHalves(g)
	if err != nil {
		tb.Fatal(err)
	}
	return h
}

func allStrings(n int) (all [][]uint64) {
	for x := range uint64(1) << n {
		all = append(all, []uint64{x})
	}
	return all
}

func balancedStrings(n int) [][]uint64 {
	return slices.DeleteFunc(allStrings(n), func(x []uint64) bool { return max(countOnes(x), n-countOnes(x)) > fullSide(n) })
}

func bernoulli(value uint64, p float64) float64 { return []float64{1 - p, p}[value] }

// chain is a Markov chain along the variables, whose first is 1 with chance 0.3.
func chain(n int) func([]uint64) float64 {
	return func(x []uint64) float64 {
		p := bernoulli(bit(x, 0), 0.3)
		for v := 1; v < n; v++ {
			p *= bernoulli(bit(x, v), []float64{0.2, 0.7}[bit(x, v-1)])
		}
		return p
	}
}

func (f *forest) probability(x []uint64, constraint Constraint) float64 {
	n, p, sizes := len(f.steps), 1.0, [2]int{}
	if constraint == Repair {
		return f.repairedProbability(x[0])
	}
	for _, s := range f.steps {
		given, value := uint64(0), bit(x, int(s.Variable))
		if s.Parent >= 0 {
			given = bit(x, int(s.Parent))
		}
		if constraint != Adapt || sizes[1-value] < fullSide(n) {
			p *= bernoulli(value, float64(s.chance[given])/(1<<64))
		}
		sizes[value]++
	}
	return p
}

// repairedProbability sums over the strings that lose only their excess to become x.
func (f *forest) repairedProbability(x uint64) (p float64) {
	n := len(f.steps)
	for _, y := range allStrings(n) {
		larger := max(countOnes(y), n-countOnes(y))
		if excess := larger - fullSide(n); bits.OnesCount64(x^y[0]) == excess {
			p += f.probability(y, Penalty) / float64(combin.Binomial(larger, excess))
		}
	}
	return p
}

func TestUMDAAndTreeSamplesFollowTheirProbabilities(t *testing.T) {
	for _, n := range []int{5, 6} {
		space, data := halvesOf(t, pathGraph(n)), edatest.Draw(allStrings(n), chain(n))[:100]
		for constraint, all := range map[Constraint][][]uint64{Adapt: balancedStrings(n), Repair: balancedStrings(n), Penalty: allStrings(n)} {
			umda, tree := &UMDA{Space: space, Constraint: constraint, Smoothing: 1}, &Tree{Space: space, Constraint: constraint, Smoothing: 1}
			for model, f := range map[eda.Model[uint64]]*forest{umda: &umda.forest, tree: &tree.forest} {
				edatest.Fit(model, data)
				edatest.Follow(t, edatest.Samples(model, data[0]), all, func(x []uint64) float64 { return f.probability(x, constraint) })
			}
		}
	}
}

func TestUMDARecoversMarginals(t *testing.T) {
	m := &UMDA{Space: halvesOf(t, pathGraph(4))}
	edatest.Fit(m, edatest.Draw(allStrings(4), chain(4)))
	for _, s := range m.steps {
		edatest.Near(t, "a marginal", float64(s.chance[0])/(1<<64), []float64{0.3, 0.35, 0.375, 0.3875}[s.Variable], 0.015)
	}
}

func TestTreeRecoversAChain(t *testing.T) {
	const n = 6
	m := &Tree{Space: halvesOf(t, pathGraph(n))}
	edatest.Fit(m, edatest.Draw(allStrings(n), chain(n)))
	for _, s := range m.steps[1:] {
		edatest.Near(t, "the distance to a parent", math.Abs(float64(s.Variable-s.Parent)), 1, 0)
	}
	for _, x := range allStrings(n) {
		edatest.Near(t, "a probability", m.probability(x, Penalty), chain(n)(x), 0.01)
	}
}

// pathProbability walks the lattice in an order, with a chance of a 1 at each
// point that has a choice.
func pathProbability(x []uint64, order []int32, chance func(t, ones int) float64) float64 {
	p, sizes := float64(1-bit(x, int(order[0]))), [2]int{1, 0}
	for t := 1; t < len(order); t++ {
		value := bit(x, int(order[t]))
		if max(sizes[0], sizes[1]) < fullSide(len(order)) {
			p *= bernoulli(value, chance(t, sizes[1]))
		}
		sizes[value]++
	}
	return p
}

func TestLatticeSamplesFollowItsProbabilities(t *testing.T) {
	for _, n := range []int{7, 8} {
		all := balancedStrings(n)
		for _, order := range []string{"greedy", "fixed", "random"} {
			m := &Lattice{Space: halvesOf(t, pathGraph(n)), Ordering: Ordering{Order: order}, Smoothing: 0.5}
			edatest.Fit(m, edatest.Draw(all, chain(n))[:10])
			edatest.Follow(t, edatest.Samples(m, all[0]), all, func(x []uint64) float64 {
				return pathProbability(x, m.order, func(t, ones int) float64 { return float64(m.chances[t*m.width()+ones]) / kernel.Certain })
			})
		}
	}
}

func TestLatticeRecoversItsStepsFromMirroredSolutions(t *testing.T) {
	const n = 6
	truth := func(t, ones int) float64 { return 0.3 + 0.1*float64(t-ones) }
	data := edatest.Draw(balancedStrings(n), func(x []uint64) float64 {
		return pathProbability([]uint64{x[0] ^ -bit(x, 0)}, []int32{0, 1, 2, 3, 4, 5}, truth)
	})
	m := &Lattice{Space: halvesOf(t, pathGraph(n)), Ordering: Ordering{Order: "fixed"}}
	edatest.Fit(m, data)
	for _, point := range [][2]int{{1, 0}, {2, 0}, {2, 1}, {3, 1}, {3, 2}, {4, 2}} {
		edatest.Near(t, "a step's chance", float64(m.chances[point[0]*m.width()+point[1]])/kernel.Certain, truth(point[0], point[1]), 0.03)
	}
}

func TestLatticeIsUniformWhereNothingWasSeen(t *testing.T) {
	m := &Lattice{Space: halvesOf(t, pathGraph(6)), Ordering: Ordering{Order: "fixed"}}
	edatest.Fit(m, [][]uint64{{0b111000}})
	edatest.Near(t, "the chance at (1, 1)", float64(m.chances[2*m.width()+1])/(1<<16), 0.5, 0)
	edatest.Near(t, "the unseen share", m.Unseen(), 6.0/9, 1e-12)
}

func TestRefittingWhatChangedEqualsFittingAfresh(t *testing.T) {
	const n = 131
	h, order, pool := halvesOf(t, pathGraph(n)), Ordering{Order: "fixed"}, newRows(700, wordsFor(n))
	h.Random(rand.New(rand.NewPCG(1, 2)), pool)
	lattice, tree := &Lattice{Space: h, Ordering: order}, &Tree{Space: h}
	for generation, solutions := range [][][]uint64{pool[:600], slices.Concat(pool[:9], pool[600:640], pool[9:560]), pool[:600], pool[:590], pool[300:]} {
		s := eda.Selection[uint64]{Solutions: solutions, Generation: generation, Rand: rand.New(rand.NewPCG(1, 1)), For: team.New(2).For}
		lattice.Fit(s)
		tree.Fit(s)
		freshLattice, freshTree := &Lattice{Space: h, Ordering: order}, &Tree{Space: h}
		edatest.Fit(freshLattice, solutions)
		edatest.Fit(freshTree, solutions)
		if !slices.Equal(lattice.chances, freshLattice.chances) || !slices.Equal(tree.both, freshTree.both) {
			t.Fatalf("generation %d differs", generation)
		}
	}
}

func TestLatticeChancesAreTheFrequenciesAlongLongPaths(t *testing.T) {
	const n = 201
	m, data := &Lattice{Space: halvesOf(t, pathGraph(n))}, newRows(300, wordsFor(n))
	m.Space.Random(rand.New(rand.NewPCG(1, 2)), data)
	edatest.Fit(m, data)
	counts := make([][2]float64, len(m.chances))
	for _, x := range data {
		at := 0
		for _, v := range m.order {
			step := bit(x, int(v)) ^ bit(x, int(m.order[0]))
			counts[at][step]++
			at += m.width() + int(step)
		}
	}
	for at, c := range counts {
		if c[0]+c[1] > 0 {
			edatest.Near(t, "a chance", float64(m.chances[at])/kernel.Certain, c[1]/(c[0]+c[1]), 1e-4)
		}
	}
}

func TestGreedyOrderGrowsEachSideFromItsEnd(t *testing.T) {
	g := halvesOf(t, pathGraph(6)).graph
	if got := greedyOrder(g, []int32{0, 0, 0, 1, 1, 1}, []int32{0, 5, 2, 3, 1, 4}); !slices.Equal(got, []int32{0, 1, 2, 3, 4, 5}) {
		t.Errorf("got %v", got)
	}
}

func TestDistanceRecoversItsCentreAndSpread(t *testing.T) {
	for _, n := range []int{7, 8} {
		all := slices.DeleteFunc(allStrings(n), func(x []uint64) bool { return countOnes(x) != n/2 })
		centre := all[5]
		exponential := func(theta float64) func([]uint64) float64 {
			norm := 0.0
			for _, x := range all {
				norm += math.Exp(-theta * float64(hamming(x, centre)))
			}
			return func(x []uint64) float64 { return math.Exp(-theta*float64(hamming(x, centre))) / norm }
		}
		m := &Distance{Space: halvesOf(t, pathGraph(n))}
		edatest.Fit(m, append([][]uint64{centre}, edatest.Draw(all, exponential(1.5))...))
		edatest.Near(t, "the distance between the centres", float64(hamming(m.centre, centre)), 0, 0)
		edatest.Near(t, "θ", m.theta, 1.5, 0.04)
		edatest.Follow(t, edatest.Samples(m, centre), all, exponential(m.theta))
	}
}

// balancedParts lists the partitions into three sides, numbered as they appear.
func balancedParts(n int) (all [][]int32) {
	for _, digits := range combin.Cartesian(slices.Repeat([]int{3}, n)) {
		x, named, sizes := make([]int32, n), make([]int32, n), make([]int, 3)
		for v, side := range digits {
			x[v] = int32(side)
			sizes[side]++
		}
		if renumber(named, x, nil, 3); slices.Equal(named, x) && slices.Max(sizes)-slices.Min(sizes) <= 1 {
			all = append(all, x)
		}
	}
	return all
}

func (m *PartsLattice) probability(x []int32) float64 {
	p, hash, sizes, weights := 1.0, uint64(0), make([]int, 3), make([]float64, 3)
	for t, side := range x {
		l := &m.layers[t]
		openSides(weights, sizes, len(x))
		if place := *l.slot(hash); place != 0 {
			for other, count := range l.countsAt(place) {
				weights[other] *= float64(count) + m.Smoothing
			}
		}
		p *= weights[side] / (weights[0] + weights[1] + weights[2])
		hash += stride(side)
		sizes[side]++
	}
	return p
}

func TestPartsLatticeSamplesAndRecoversItsProbabilities(t *testing.T) {
	for _, n := range []int{5, 6, 7} {
		space, err := NewParts(pathGraph(n), 3)
		if err != nil {
			t.Fatal(err)
		}
		all, order := balancedParts(n), Ordering{Order: "fixed"}
		truth, fitted := &PartsLattice{Space: space, Ordering: order, Smoothing: 1}, &PartsLattice{Space: space, Ordering: order}
		edatest.Fit(truth, all[:4])
		edatest.Follow(t, edatest.Samples(truth, all[0]), all, truth.probability)
		edatest.Fit(fitted, edatest.Draw(all, truth.probability))
		for _, x := range all {
			edatest.Near(t, "a probability", fitted.probability(x), truth.probability(x), 0.015)
		}
	}
}
