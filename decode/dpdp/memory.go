package dpdp

import (
	"cmp"
	"context"
	"fmt"
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/pbnjay/memory"
	"golang.org/x/sync/semaphore"

	"github.com/wend/wend/problem"
)

const (
	defaultBeam, timedBeam = 10_000, 1_000_000
	// maxBeam keeps the place of a state within 32 bits.
	maxBeam = 500_000_000
	// A step copies the visited sets, so time grows with the square of the nodes.
	// Time windows need a table of that size as well.
	maxNodes, maxTimedNodes = 20_000, 2_000
	gibibyte                = 1 << 30
)

// beam is the width to search with. Under a limit of time a search cannot wait
// for memory, so it keeps to its threads' share of half of it.
func (v variant) beam(in *problem.Instance, o Options) int {
	if o.Time == 0 {
		return v.asked(in, o)
	}
	cores := runtime.GOMAXPROCS(0)
	share := available() / 2 * float64(cmp.Or(min(o.Threads, cores), cores)) / float64(cores)
	return min(cmp.Or(o.Beam, timedBeam), int(max(1, min(share/v.stateBytes(in.Size()), v.mostStates(in.Size())))))
}

// asked is the width that the options name, or less if there are not so many states.
func (v variant) asked(in *problem.Instance, o Options) int {
	return int(min(float64(min(cmp.Or(o.Beam, defaultBeam), math.MaxInt/2)), v.mostStates(in.Size())))
}

// mostStates is a width that holds every state of a step.
func (v variant) mostStates(nodes int) float64 {
	n := float64(nodes)
	switch {
	case v.fleet: // A customer is unvisited, on the last route or on another.
		return n * math.Pow(3, n-1)
	case v.timed:
		return math.Gamma(n)
	}
	return n * math.Exp2(n-1)
}

// stateBytes is the memory for each state of the beam: its parent in every layer,
// two layers, and the children that wait for the cut.
func (v variant) stateBytes(nodes int) float64 {
	const layered, waiting = 2 * (32 + 4 + 4), 400
	bytes := 1.125 * (layered + float64(nodes)*(4+2.0/8))
	if v.fleet {
		bytes += bytes / depotShare
	}
	return bytes + waiting
}

// bytes is about the most memory that a search of some width takes.
func (v variant) bytes(nodes, beam int, threshold float64) float64 {
	const edgeBytes = 16
	bytes := float64(beam) * v.stateBytes(nodes)
	if threshold == 0 || v.timed {
		bytes += float64(nodes) * float64(nodes) * edgeBytes
	}
	return bytes
}

// fits says why a search is too large, if it is.
func (v variant) fits(in *problem.Instance, o Options) error {
	limit := maxNodes
	if v.timed {
		limit = maxTimedNodes
	}
	if in.Size() > limit {
		return fmt.Errorf("dpdp takes up to %d nodes, and the instance has %d; use guided", limit, in.Size())
	}
	beam := v.asked(in, o)
	if need := v.bytes(in.Size(), beam, o.Threshold); need > available() || beam > maxBeam {
		widest := max(0, min((available()-v.bytes(in.Size(), 0, o.Threshold))/v.stateBytes(in.Size()), maxBeam))
		return fmt.Errorf("a beam of %d on %d nodes needs about %.1f GiB of memory, and there is %.1f GiB; the widest that fits is %d",
			beam, in.Size(), need/gibibyte, available()/gibibyte, int(widest))
	}
	return nil
}

// available is the memory that searches may take: most of the machine's, or of
// its container's, and no more than GOMEMLIMIT.
var available = sync.OnceValue(func() float64 {
	const share, unknown = 0.9, 8 * gibibyte
	total := float64(memory.TotalMemory())
	if total == 0 {
		total = unknown
	}
	var container float64
	if text, err := os.ReadFile("/sys/fs/cgroup/memory.max"); err == nil {
		if _, err := fmt.Sscan(string(text), &container); err == nil {
			total = min(total, container)
		}
	}
	return min(share*total, float64(debug.SetMemoryLimit(-1)))
})

var inUse = sync.OnceValue(func() *semaphore.Weighted { return semaphore.NewWeighted(int64(available())) })

// reserve waits until the searches that are running leave room for one more, and
// returns the way to give that back. Once ctx has ended a search needs next to none.
func reserve(ctx context.Context, bytes float64) (release func()) {
	if bytes = min(bytes, available()); inUse().Acquire(ctx, int64(bytes)) != nil {
		return func() {}
	}
	return func() { inUse().Release(int64(bytes)) }
}
