package tsptw

import (
	"sync"

	"github.com/wend/wend/problem"
)

// soonest gives the least time from one node to another. With a matrix or a
// rounding, the way through a third node may be the faster, as it is in several
// public files. Copies of a state share one soonest.
type soonest struct {
	in    *problem.Instance
	size  int
	paths func() []float64 // nil where the direct way is taken to be fastest
}

func newSoonest(in *problem.Instance) *soonest {
	s := &soonest{in: in, size: in.Size()}
	if in.MayHaveShortcuts() {
		s.paths = sync.OnceValue(in.ShortestPaths)
	}
	return s
}

func (s *soonest) travel(from, to int32) float64 {
	if s.paths == nil {
		return s.in.Dist(from, to)
	}
	return s.paths()[int(from)*s.size+int(to)]
}
