package dpdp

import (
	"math"
	"slices"

	"github.com/wend/wend/problem"
)

// Scores are in fixed point. Their lowest bits come from a state's key, so that
// few states tie even where all edges look alike.
const (
	unit       = 1 << 16
	jitter     = 1<<6 - 1
	maxGain    = 1 << 27
	worstScore = -1 << 28
)

// fixed turns an amount of heat into one of score.
func fixed(heat float64) int32 {
	return (int32(min(max(heat*unit, -maxGain), maxGain)) + jitter/2) &^ jitter
}

// tiny stands in for a length of zero in a divisor.
const tiny = 1e-100

// scorer rates the edges of an instance.
type scorer struct {
	weights
	in    *problem.Instance
	fleet bool
	// expected is the mean length of each node's edges, weighted by heat, and
	// typical the mean of those.
	expected []float64
	typical  float64
	// remoteness is each node's distance to node 0, as a share of the greatest.
	remoteness []float64
	// bonus is what a visit to each node adds.
	bonus []float64
}

func newScorer(w weights, in *problem.Instance, hot *problem.Heatmap, fleet bool) *scorer {
	s := &scorer{weights: w, in: in, fleet: fleet, remoteness: remoteness(in, 0)}
	farthest := int32(slices.Index(s.remoteness, slices.Max(s.remoteness)))
	for node, fromFarthest := range remoteness(in, farthest) {
		s.bonus = append(s.bonus, w.outward*(s.remoteness[node]-0.5)+w.front*(0.5-fromFarthest))
	}
	s.bonus[0] = -w.route
	if w.urgency > 0 {
		for sooner, node := range byDeadline(in) {
			s.bonus[node] -= w.urgency * float64(sooner)
		}
	}
	for node := range int32(in.Size()) {
		s.expected = append(s.expected, s.expect(node, hot))
		s.typical += s.expected[node] / float64(in.Size())
	}
	// Where customers crowd, the edges between them say little of what a route costs.
	if fleet || s.typical == 0 {
		s.typical = max(s.typical, 0.7*in.Dist(farthest, 0)/math.Sqrt(float64(in.Size())), tiny)
	}
	if w.heat == 0 {
		clear(s.expected)
	}
	return s
}

// refundShares gives each visit back some of its node's half of the potential,
// beyond the usual. Nodes would otherwise wait their turn for having much heat.
func (s *scorer) refundShares(p potential) {
	for node := 1; node < len(p); node++ {
		s.bonus[node] += s.refund * (-float64(p[node].Base)/unit/2 - s.potential)
	}
}

// remoteness is each node's distance to one, as a share of the greatest.
func remoteness(in *problem.Instance, to int32) []float64 {
	shares := make([]float64, in.Size())
	for node := range shares {
		shares[node] = in.Dist(int32(node), to)
	}
	greatest := max(slices.Max(shares), tiny)
	for node := range shares {
		shares[node] /= greatest
	}
	return shares
}

// expect is the mean length of a node's edges by heat, but for those of a fleet's depot.
func (s *scorer) expect(from int32, hot *problem.Heatmap) float64 {
	var lengths, heats float64
	ends, heat := hot.Row(from)
	for k, to := range ends {
		if !s.touchesDepot(from, to) {
			lengths, heats = lengths+float64(heat[k])*s.in.Dist(from, to), heats+float64(heat[k])
		}
	}
	return lengths / max(heats, tiny)
}

func (s *scorer) touchesDepot(from, to int32) bool { return s.fleet && (from == 0 || to == 0) }

// edge rates the move between two nodes. With room to price, the way back to the
// depot counts as spent already.
func (s *scorer) edge(from, to int32, heat float32) edge {
	const coldest = 1e-6
	length, h, worth, doubt := s.in.Dist(from, to), float64(heat), s.heat, s.doubt
	if s.touchesDepot(from, to) {
		worth, doubt = s.depotHeat, s.depotDoubt
	}
	excess := length - (s.expected[from]+s.expected[to])/2
	if s.room > 0 {
		excess += s.in.Dist(to, 0) - s.in.Dist(from, 0)
	}
	gain := worth*h + doubt*math.Log(h+coldest) - s.length*excess/s.typical + s.bonus[to]
	return edge{to: to, gain: fixed(gain), length: length}
}

// roomAt is the score of an empty vehicle at a node.
func (s *scorer) roomAt(node int32) float64 {
	return s.length * s.room * (s.in.Dist(0, node) + s.in.Dist(node, 0)) / s.typical
}
