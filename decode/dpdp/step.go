package dpdp

import "math"

// gauge is what one step has learned for the next of its kind.
type gauge struct {
	floor int32
	// yield is the share of the states that dominance left.
	yield float64
}

// sampled is the fewest states of which a sample is worth taking.
const sampled = 64

// advance expands the beam along some edges, and returns the number of states.
//
// Most of them would miss the cut. So a sample of the beam is expanded first, to
// find a floor that about a width of them reach. If that leaves the beam more
// than an eighth short, it tries again with a lower floor.
func (s *search) advance(edges [][]edge, width int, g *gauge) int {
	const slack, growth = 4, 1.4
	size := s.beam.size()
	every := 1 + int(math.Sqrt(float64(size))/3)
	if size >= sampled {
		s.sample.sample(&s.beam, int32(every))
	}
	for wanted := float64(width)/float64(every)/g.yield + slack; ; wanted *= growth {
		floor := int32(noFloor)
		if size >= sampled {
			floor = s.floorFor(int(wanted), edges, g.floor)
		}
		s.shareOut(size)
		if kept, tried := s.expand(&s.beam, edges, floor, true); kept >= width-width/8 || floor == noFloor {
			g.floor, g.yield = floor, float64(kept+1)/float64(tried+1)
			return kept
		}
	}
}

// floorFor returns the floor that so many of the sample's children reach. It
// looks first just under the last one.
func (s *search) floorFor(children int, edges [][]edge, last int32) int32 {
	const margin = 3 * unit
	s.shareOut(0)
	found := 0
	if last != noFloor {
		found, _ = s.expand(&s.sample, edges, last-margin, false)
	}
	if found < children {
		found, _ = s.expand(&s.sample, edges, noFloor, false)
	}
	if found < children {
		return noFloor
	}
	return s.nth(children)
}

// settle adds the best of the expanded states to a layer, up to a width. The top
// is taken from their scores, which would otherwise drift out of range.
func (s *search) settle(into *layer, states, width int, top int32) {
	cut, first := s.choose(states, width), len(into.groups)
	s.settling = s.settling[:0]
	for _, a := range s.arrivals {
		if a.chosen > 0 {
			into.add(a.node, a.chosen)
			s.settling = append(s.settling, a)
		}
	}
	s.team.For(len(s.settling), func(_, i int) {
		a, g := s.settling[i], &into.groups[first+i]
		into.fill(g, a, cut, top&^jitter)
		into.inherit(*g, &s.beam, a.node)
	})
}

// fill copies the states that make the cut to a group.
func (l *layer) fill(g *group, a *arrival, cut, top int32) {
	var visit uint64
	if a.node != 0 {
		visit = nodeKey(a.node)
	}
	states := l.states[g.first:g.end]
	scores, parents, arrived := l.scores[g.first:][:len(states)], l.parents[g.first:][:len(states)], a.states[:len(a.scores)]
	next := 0
	for i, score := range a.scores {
		if score < cut {
			continue
		}
		s, to := &arrived[i], &states[next]
		key := s.key ^ visit
		to.key, to.cost, to.used = key, s.cost, s.used
		scores[next], parents[next] = max(score-top, worstScore)&^jitter|int32(key)&jitter, s.parent
		next++
	}
	g.best = max(a.high-top, worstScore) | jitter
}
