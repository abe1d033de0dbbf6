package tours

import (
	"context"
	"fmt"
	"math/rand/v2"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/baselines/improve"
	"github.com/wend/wend/baselines/internal/fixed"
	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
)

// maxNodes bounds the models, whose tables grow with its square.
const maxNodes = 2000

// permutations is what the spaces share.
type permutations struct {
	in        *problem.Instance
	moves     improve.Neighborhood // nil for no local search
	size      int                  // of a permutation
	nodes     int
	distances []float64
	directed  bool
}

func newPermutations(in *problem.Instance, moves improve.Neighborhood) (permutations, error) {
	n := in.Size()
	if n > maxNodes {
		return permutations{}, fmt.Errorf("an EDA takes up to %d nodes, not %d; use auto", maxNodes, n)
	}
	return permutations{in, moves, n, n, in.Distances(), fixed.Directed(in)}, nil
}

// Directed reports whether a route can differ from its reverse.
func (p *permutations) Directed() bool { return p.directed }

// Shape has one gene for each place in the permutation.
func (p *permutations) Shape() eda.Shape {
	return eda.Shape{Variables: p.size, Genes: p.size, Batch: 16}
}

// Random draws permutations uniformly.
func (*permutations) Random(rng *rand.Rand, batch [][]int32) {
	for _, x := range batch {
		shuffled(rng, x)
	}
}

func shuffled(rng *rand.Rand, x []int32) {
	for i := range x {
		other := rng.IntN(i + 1)
		x[i] = x[other]
		x[other] = int32(i)
	}
}

func (p *permutations) edge(from, to int32) int {
	if !p.directed {
		from, to = min(from, to), max(from, to)
	}
	return int(from)*p.nodes + int(to)
}

// score measures a closed walk. Its key depends on the edges and not on their order.
func (p *permutations) score(walk []int32) (s eda.Score) {
	from := walk[len(walk)-1]
	for _, to := range walk {
		if from != to {
			e := p.edge(from, to)
			s.Cost += p.distances[e]
			s.Key += stream.Mix(uint64(e))
		}
		from = to
	}
	return s
}

// missing counts the edges of one closed walk that another lacks. Only node 0
// may repeat in them.
func (p *permutations) missing(a, b []int32) (count int) {
	next, previous := make([]int32, p.nodes), make([]int32, p.nodes)
	for i, from := range b {
		to := b[(i+1)%len(b)]
		next[from], previous[to] = to, from
	}
	has := func(from, to int32) bool { return next[from] == to || previous[to] == from }
	for i, from := range a {
		if to := a[(i+1)%len(a)]; !has(from, to) && (p.directed || !has(to, from)) {
			count++
		}
	}
	return count
}

// Cycles is the space of a travelling salesman's tours.
type Cycles struct{ permutations }

// NewCycles needs a valid tsp or atsp instance. Unless moves is nil, each
// solution is improved by them.
func NewCycles(in *problem.Instance, moves improve.Neighborhood) (*Cycles, error) {
	p, err := newPermutations(in, moves)
	return &Cycles{p}, err
}

// Evaluate lays in any fixed edges, and gives the length.
func (c *Cycles) Evaluate(ctx context.Context, batch [][]int32, scores []eda.Score) {
	for i, x := range batch {
		copy(x, fixed.Impose(c.in, x))
		if c.moves != nil {
			copy(x, improve.Tour(ctx, c.in, x, c.moves))
		}
		scores[i] = c.score(x)
	}
}

// Distance counts the edges of a that b lacks.
func (c *Cycles) Distance(a, b []int32) int { return c.missing(a, b) }

// Decode starts the tour at node 0.
func (*Cycles) Decode(x []int32) problem.Solution {
	return problem.Solution{Routes: [][]int32{ring.From(x, 0)}}
}
