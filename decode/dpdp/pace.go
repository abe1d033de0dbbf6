package dpdp

import (
	"context"
	"time"
)

// pace sets the width of each step.
type pace struct {
	ctx   context.Context
	beam  int
	began time.Time
	span  time.Duration // 0 for no limit
	// hurried is the width once the context has ended.
	hurried int
	states  int // expanded so far
}

// width is the beam, or less if that is what the time allows for each of the
// steps that are left. It is told the size of the layer to expand.
func (p *pace) width(steps, size int) int {
	if p.ctx.Err() != nil {
		return min(p.beam, p.hurried)
	}
	// A head start keeps the first steps, which are all overhead, from telling the rate.
	const headStart, margin = 1000, 0.95
	done, spent := p.states+headStart, time.Since(p.began)
	if p.states += size; p.span == 0 {
		return p.beam
	}
	affordable := (margin*p.span.Seconds() - spent.Seconds()) / spent.Seconds() * float64(done)
	return int(min(float64(p.beam), max((affordable-float64(size))/float64(steps), float64(p.hurried))))
}

// hopeless reports whether the context has ended with too much left to do, even
// for the narrowest beam: a step may look at every node.
func (p *pace) hopeless(steps, nodes int) bool {
	const bearable = 500_000
	return steps*nodes > bearable && p.ctx.Err() != nil
}
