package exact

import (
	"context"
	"math"
	"math/bits"
)

// maxNodes keeps the table of paths to 340 MiB.
const maxNodes = 22

// A set of customers has bit c for node c + 1.
type set uint32

func (s set) first() int        { return bits.TrailingZeros32(uint32(s)) }
func (s set) without(c int) set { return s &^ (1 << c) }
func (s set) rest() set         { return s & (s - 1) }

// sum adds the nodes' values over the set.
func (s set) sum(values []float64) float64 {
	total := 0.0
	for ; s != 0; s = s.rest() {
		total += values[s.first()+1]
	}
	return total
}

// paths is the table of Bellman (1962) and of Held and Karp (1962). It takes
// n²·2ⁿ steps to fill.
type paths struct {
	n   int // customers
	all set
	// legs is (n + 1, n): the distances from each node to each customer.
	legs []float64
	// home is (2ⁿ, n): the shortest way from a customer of a set, through the
	// others in it, to node 0.
	home []float64
}

func newPaths(ctx context.Context, nodes int, dist func(from, to int32) float64) (*paths, error) {
	n := nodes - 1
	p := &paths{n: n, all: 1<<n - 1, home: make([]float64, n<<n)}
	for from := range int32(nodes) {
		for c := range int32(n) {
			p.legs = append(p.legs, dist(from, c+1))
		}
	}
	for s := set(1); s <= p.all; s++ {
		if s%pollEvery == 0 && ctx.Err() != nil {
			return nil, ctx.Err()
		}
		row := p.row(s)
		if s.rest() == 0 {
			row[s.first()] = dist(int32(s.first()+1), 0)
			continue
		}
		for left := s; left != 0; left = left.rest() {
			c := left.first()
			row[c] = p.through(c+1, s.without(c))
		}
	}
	return p, nil
}

func (p *paths) row(s set) []float64 { return p.home[int(s)*p.n:][:p.n] }

// through is the length of the shortest way from a node through a set to node
// 0. The set is not empty, unless the node is 0.
func (p *paths) through(node int, s set) float64 {
	if s == 0 {
		return 0
	}
	legs, home, least := p.legs[node*p.n:][:p.n], p.row(s), math.Inf(1)
	for ; s != 0; s = s.rest() {
		least = min(least, legs[s.first()]+home[s.first()])
	}
	return least
}

// route lists a set's nodes in the order of the shortest round trip from node 0.
func (p *paths) route(s set) []int32 {
	var route []int32
	for at := 0; s != 0; s = s.without(at - 1) {
		least, left := p.through(at, s), s
		for p.legs[at*p.n+left.first()]+p.row(s)[left.first()] != least {
			left = left.rest()
		}
		at = left.first() + 1
		route = append(route, int32(at))
	}
	return route
}
