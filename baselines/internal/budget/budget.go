// Package budget tells a search how much of its iterations or time is spent.
package budget

import (
	"context"
	"math"
	"time"
)

// unlimited is more iterations than any search lives to see.
const unlimited = math.MaxInt64 / 2

// Budget ends a search after a number of iterations, after a time, or when its
// context ends, whichever comes first.
type Budget struct {
	ctx        context.Context
	iterations int64
	timed      bool
	start      time.Time
	span       time.Duration
}

// New starts a budget. Zero sets no limit on iterations or on time; if both are
// zero, there are the usual number of iterations.
func New(ctx context.Context, iterations int, span time.Duration, usual int) Budget {
	b := Budget{ctx, int64(iterations), span > 0, time.Now(), span}
	switch {
	case iterations > 0:
	case b.timed:
		b.iterations = unlimited
	default:
		b.iterations = int64(usual)
	}
	return b
}

// Context is the one that the budget was given.
func (b Budget) Context() context.Context { return b.ctx }

// Spent is the share that is gone after done iterations, and 1 at the end.
func (b Budget) Spent(done int) float64 {
	if int64(done) >= b.iterations || b.ctx.Err() != nil {
		return 1
	}
	spent := float64(done) / float64(b.iterations)
	if b.timed {
		spent = max(spent, float64(time.Since(b.start))/float64(b.span))
	}
	return min(spent, 1)
}

// Take moves up to n iterations to a new budget, which has the time that is left.
func (b *Budget) Take(n int64) Budget {
	part := Budget{b.ctx, min(n, b.iterations), b.timed, time.Now(), max(1, b.span-time.Since(b.start))}
	b.iterations -= part.iterations
	return part
}

// Share takes one part in n of the iterations and of the time that are left.
func (b *Budget) Share(n int) Budget {
	part := b.Take(b.iterations / int64(n))
	part.span = max(1, part.span/time.Duration(n))
	return part
}

// Searches is how many searches to run side by side. It is one unless time alone
// is the limit, so that a count of iterations gives one result on any machine.
func (b Budget) Searches(threads int) int {
	if b.iterations < unlimited {
		return 1
	}
	return max(threads, 1)
}

// Draw removes up to n iterations, and returns how many there were.
func (b *Budget) Draw(n int) int { return int(b.Take(int64(n)).iterations) }
