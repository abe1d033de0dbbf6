package dpdp

import (
	"math"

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

// weights say what makes up the score of a move.
type weights struct {
	// heat weighs an edge's heat, and doubt its logarithm, which tells the
	// unlikely edges apart.
	heat, doubt float64
	// length weighs by how many typical edges this one is longer than those
	// expected at its ends.
	length float64
	// depot replaces heat for a fleet's edges to and from the depot.
	depot float64
	// homeward is the share of the way back to the depot that counts as spent.
	homeward float64
	// room is what an empty vehicle is worth, in round trips to where it is.
	room float64
	// wait weighs the time spent waiting for a window, in typical edges.
	wait                                             float64
	floor, pot, gamma, far, dpot, ddoubt, local, ret float64
}

// scorer rates edges.
type scorer struct {
	weights
	in    *problem.Instance
	fleet bool
	// expected is the mean length of each node's edges, weighted by heat, and
	// typical the mean of those.
	expected []float64
	typical  float64
}

func newScorer(w weights, in *problem.Instance, hot *problem.Heatmap, fleet bool) *scorer {
	s := &scorer{weights: w, in: in, fleet: fleet, expected: make([]float64, in.Size())}
	for from := range int32(in.Size()) {
		var lengths, heats float64
		ends, heat := hot.Row(from)
		for k, to := range ends {
			if !fleet || from != 0 && to != 0 {
				lengths, heats = lengths+float64(heat[k])*in.Dist(from, to), heats+float64(heat[k])
			}
		}
		if heats > 0 {
			s.expected[from] = lengths / heats
		}
		s.typical += s.expected[from] / float64(in.Size())
	}
	if s.typical == 0 {
		s.typical = max(in.Dist(0, int32(in.Size()-1)), 1e-100)
	}
	if w.heat == 0 {
		clear(s.expected)
	}
	return s
}

// edge rates the move between two nodes.
func (s *scorer) edge(from, to int32, heat float32) edge {
	length, h, worth, doubt := s.in.Dist(from, to), float64(heat), s.heat, s.doubt
	if s.fleet && (from == 0 || to == 0) {
		worth, doubt = s.depot, s.ddoubt
	}
	excess := length - (s.expected[from]+s.expected[to])/2 + s.homeward*(s.in.Dist(to, 0)-s.in.Dist(from, 0))
	gain := worth*math.Pow(h, s.gamma) + doubt*math.Log(h+s.floor) - s.length*excess/s.typical
	return edge{to: to, gain: fixed(gain), length: length}
}

// roomAt is the score of an empty vehicle at a node.
func (s *scorer) roomAt(node int32) float64 {
	return s.length * s.room * (s.in.Dist(0, node) + s.in.Dist(node, 0)) / s.typical
}
