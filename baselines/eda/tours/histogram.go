package tours

import "math/rand/v2"

// histogram counts the nodes that were seen in each of n places, such as after a
// node or at a position.
type histogram []bin

type bin struct {
	counts   []int32  // by node
	seen     []uint16 // each observation, to draw one in constant time
	distinct int
}

func newHistogram(n int) histogram {
	h, counts := make(histogram, n), make([]int32, n*n)
	for i := range h {
		h[i].counts = counts[i*n:][:n]
	}
	return h
}

func (b *bin) reset() {
	clear(b.counts)
	b.seen, b.distinct = b.seen[:0], 0
}

func (b *bin) add(node int32) {
	b.distinct += int(uint32(b.counts[node]-1) >> 31)
	b.counts[node]++
	b.seen = append(b.seen, uint16(node))
}

// unseen is the share of the counts that are 0, of so many in each bin.
func (h histogram) unseen(choices int) float64 {
	seen := 0
	for i := range h {
		seen += h[i].distinct
	}
	return max(0, 1-float64(seen)/float64(len(h)*max(choices, 1)))
}

// pick draws a node of the urn, in proportion to its count plus the smoothing.
// It proposes observations until one is in the urn, and turns to a scan of the
// urn once that has cost about as much.
func (b *bin) pick(rng *rand.Rand, u *urn, smoothing float64) int32 {
	const nodesPerProposal = 8
	seen, prior := float64(len(b.seen)), smoothing*float64(len(u.nodes))
	for range len(u.nodes) / nodesPerProposal {
		r := rng.Float64() * (seen + prior)
		if r >= seen {
			return u.uniform(rng)
		}
		if node := int32(b.seen[int(r)]); u.place[node] >= 0 {
			return node
		}
	}
	total := int32(0)
	for _, node := range u.nodes {
		total += b.counts[node]
	}
	r := rng.Float64() * (float64(total) + prior)
	if r >= float64(total) {
		return u.uniform(rng)
	}
	for i, left := 0, int32(r); ; i++ {
		if left -= b.counts[u.nodes[i]]; left < 0 {
			return u.nodes[i]
		}
	}
}
