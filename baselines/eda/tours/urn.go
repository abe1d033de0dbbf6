package tours

import (
	"math/rand/v2"
	"slices"
)

// urn holds the nodes that are still to be placed.
type urn struct {
	nodes []int32
	place []int32 // in nodes, or -1
}

func newUrn(n int) *urn { return &urn{make([]int32, 0, n), slices.Repeat([]int32{-1}, n)} }

// fill puts nodes in an empty urn.
func (u *urn) fill(nodes []int32) {
	u.nodes = append(u.nodes, nodes...)
	for i, node := range nodes {
		u.place[node] = int32(i)
	}
}

func (u *urn) take(node int32) int32 {
	at, last := u.place[node], u.nodes[len(u.nodes)-1]
	u.nodes[at], u.place[last] = last, at
	u.nodes, u.place[node] = u.nodes[:len(u.nodes)-1], -1
	return node
}

// weight is an entry's count if its node is in the urn, and otherwise 0.
func (u *urn) weight(e *entry) int32 { return e.count &^ (u.place[e.node] >> 31) }

func (u *urn) uniform(rng *rand.Rand) int32 { return u.nodes[rng.IntN(len(u.nodes))] }

// draw takes a node, given a bin and tallies of ever narrower contexts. With c
// the counts of the nodes in the urn,
//
//	P₀(v) ∝ c₀(v) + smoothing      Pₖ(v) ∝ cₖ(v) + backoff·Pₖ₋₁(v)
func (u *urn) draw(rng *rand.Rand, widest *bin, contexts []tally, smoothing, backoff float64) int32 {
	for _, context := range slices.Backward(contexts) {
		t, total := context.entries, int32(0)
		for i := range t {
			total += u.weight(&t[i])
		}
		if total == 0 {
			continue
		}
		if r := rng.Float64() * (float64(total) + backoff); r < float64(total) {
			for i, left := 0, int32(r); ; i++ {
				if left -= u.weight(&t[i]); left < 0 {
					return u.take(int32(t[i].node))
				}
			}
		}
	}
	return u.take(widest.pick(rng, u, smoothing))
}
