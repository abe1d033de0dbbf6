package ruin

import "github.com/wend/wend/problem"

// timed are the rules of the TSPTW. A late vehicle warps back to the deadline,
// and the excess is the time warped (Nagata et al. 2010), which lets each place
// be priced in constant time.
type timed struct {
	windows []problem.Window
	latest  []bound // by position in the route
}

func newTimed(in *problem.Instance) *timed { return &timed{in.Windows, make([]bound, in.Size()+1)} }

// bound is the latest start of a visit that warps no more than it must, and the
// time that must be warped from there on.
type bound struct{ start, warp float64 }

// visit returns when a visit starts, and the time warped to start it then.
func (t *timed) visit(node int32, arrival float64) (start, warp float64) {
	switch w := t.windows[node]; {
	case arrival < w.Open:
		return w.Open, 0
	case arrival <= w.Close || problem.Fits(arrival, w.Close):
		return arrival, 0
	default:
		return w.Close, arrival - w.Close
	}
}

func (t *timed) score(p *plan) score {
	total := score{cost: p.routes[0].length}
	arrival := t.windows[0].Open
	for _, s := range p.routes[0].stops {
		start, warp := t.visit(s.node, arrival)
		arrival, total.excess = start+s.leg, total.excess+warp
	}
	return total
}

func (t *timed) recreate(s *search) {
	for _, visit := range s.pending {
		s.put(t.cheapest(s, visit.node), visit)
	}
}

// cheapest returns the place where node adds the least length and priced warp.
func (t *timed) cheapest(s *search, node int32) place {
	stops := s.routes[0].stops
	t.lookBack(stops)
	to, from := s.around(node, stops)
	best, arrival, warped := noPlace, t.windows[0].Open, 0.0
	for i, previous := range stops[:len(stops)-1] {
		leave, warp := t.visit(previous.node, arrival)
		arrival, warped = leave+previous.leg, warped+warp
		in, out, rest := to[previous.node], from[stops[i+1].node], t.latest[i+1]
		cost := in + out - previous.leg + s.price*(warped+rest.warp)
		if cost >= best.cost {
			continue
		}
		start, warp := t.visit(node, leave+in)
		cost += s.price * (warp + max(0, start+out-rest.start))
		if cost < best.cost && (best.route == nowhere || !s.blinks()) {
			best = place{after: i, cost: cost}
		}
	}
	return best
}

// lookBack fills in latest, from the end of the route.
func (t *timed) lookBack(stops []stop) {
	b := bound{start: t.windows[0].Close}
	for i := len(stops) - 1; i > 0; i-- {
		w := t.windows[stops[i].node]
		if b.start -= stops[i].leg; b.start > w.Close {
			b.start = w.Close
		} else if b.start < w.Open {
			b = bound{w.Open, b.warp + w.Open - b.start}
		}
		t.latest[i] = b
	}
}
