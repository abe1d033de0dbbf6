package ruin

import "slices"

// nowhere is the route of a customer that is not visited.
const nowhere = -1

// stop is one visit. Its amount is what is delivered or collected there.
type stop struct {
	node   int32
	leg    float64 // distance to the next stop
	amount float64
}

// route begins and ends with a stop that cannot move. That is the depot, unless
// the route is one section of a long one.
type route struct {
	stops []stop
	sums
}

// sums add up stops. A route's last stop does not count.
type sums struct {
	length, load float64
	spared       float64 // the penalties that the visits avoid
	visits       int     // the first stop included
}

func (r *route) customers() int { return len(r.stops) - 2 }

func (r *route) copyFrom(other *route) {
	r.stops = append(r.stops[:0], other.stops...)
	r.sums = other.sums
}

// plan is a solution that can be edited, and then kept or rolled back in time
// proportional to the routes that changed.
type plan struct {
	distances
	routes []route
	// routeOf names a route that visits each customer, or nowhere.
	routeOf []int32
	// driven is how many customers at the head of route 0 can no longer move.
	driven int
	// penalty is the price of skipping each node, or nil.
	penalty []float64

	edited []int32 // routes changed since the last keep or rollBack
	before []route // by route; empty unless the route is in edited
}

// addRoute appends a route, whose legs it fills in.
func (p *plan) addRoute(stops []stop) int32 {
	r := int32(len(p.routes))
	for i, s := range stops[1:] {
		stops[i].leg, p.routeOf[stops[i].node] = p.between(stops[i].node, s.node), r
	}
	stops[len(stops)-1].amount = 0
	p.routes, p.before = append(p.routes, route{stops: stops}), append(p.before, route{})
	p.total(&p.routes[r])
	return r
}

// total recomputes a route's sums, so that rounding errors do not pile up.
func (p *plan) total(r *route) {
	r.sums = sums{visits: len(r.stops) - 1}
	for _, s := range r.stops[:r.visits] {
		r.length, r.load = r.length+s.leg, r.load+s.amount
		if p.penalty != nil {
			r.spared += p.penalty[s.node]
		}
	}
}

// all adds up the routes.
func (p *plan) all() (total sums) {
	for i := range p.routes {
		r := &p.routes[i].sums
		total = sums{total.length + r.length, total.load + r.load, total.spared + r.spared, total.visits + r.visits}
	}
	return total
}

// movable is the position of a route's first stop that can move.
func (p *plan) movable(r int32) int {
	if r == 0 {
		return 1 + p.driven
	}
	return 1
}

func (p *plan) isEdited(r int32) bool { return len(p.before[r].stops) > 0 }

// edit returns a route that the caller is about to change.
func (p *plan) edit(r int32) *route {
	if !p.isEdited(r) {
		p.before[r].copyFrom(&p.routes[r])
		p.edited = append(p.edited, r)
	}
	return &p.routes[r]
}

// insert visits node after the stop at position after of route r.
func (p *plan) insert(r int32, after int, node int32, amount float64) {
	route := p.edit(r)
	previous := &route.stops[after]
	in, out := p.between(previous.node, node), p.between(node, route.stops[after+1].node)
	route.length += in + out - previous.leg
	route.load += amount
	route.visits++
	if p.penalty != nil {
		route.spared += p.penalty[node]
	}
	previous.leg = in
	route.stops = slices.Insert(route.stops, after+1, stop{node, out, amount})
	p.routeOf[node] = r
}

// remove cuts the stops in [from, to) out of route r, and appends them to taken.
func (p *plan) remove(r int32, from, to int, taken []stop) []stop {
	route := p.edit(r)
	previous := &route.stops[from-1]
	route.length -= previous.leg
	for _, s := range route.stops[from:to] {
		route.length -= s.leg
		route.load -= s.amount
		if p.routeOf[s.node] = nowhere; p.penalty != nil {
			route.spared -= p.penalty[s.node]
		}
	}
	route.visits -= to - from
	taken = append(taken, route.stops[from:to]...)
	previous.leg = p.between(previous.node, route.stops[to].node)
	route.length += previous.leg
	route.stops = append(route.stops[:from], route.stops[to:]...)
	return taken
}

// keep makes the edits permanent.
func (p *plan) keep() {
	for _, r := range p.edited {
		p.total(&p.routes[r])
		p.before[r].stops = p.before[r].stops[:0]
	}
	p.edited = p.edited[:0]
}

// rollBack undoes the edits.
func (p *plan) rollBack() {
	for _, r := range p.edited {
		for _, s := range p.routes[r].stops {
			p.routeOf[s.node] = nowhere
		}
	}
	for _, r := range p.edited {
		p.routes[r], p.before[r] = p.before[r], p.routes[r]
		p.before[r].stops = p.before[r].stops[:0]
		for _, s := range p.routes[r].stops {
			p.routeOf[s.node] = r
		}
	}
	p.edited = p.edited[:0]
}
