package decode

import (
	"cmp"
	"context"
	"slices"

	"github.com/wend/wend/internal/fault"
)

// Workspace runs decoders, one at a time, and keeps its buffers between runs.
// Give each goroutine its own. The zero value is ready to use.
type Workspace struct{ search search }

// Paths returns every path that the decoder finds. A path drawn several times
// is repeated, and adjacent repeats share their Moves. The order has no
// meaning, except that StochasticBeam's is the order of drawing.
func (w *Workspace) Paths(ctx context.Context, decoder Decoder, task Task) ([]Path, error) {
	var paths []Path
	err := w.run(ctx, decoder, task, func(done []partial) {
		paths = slices.Grow(paths, len(done))
		for i := range done {
			p := &done[i]
			path := Path{Moves: w.search.moves(p), Cost: p.cost, LogProb: p.logProb, Gumbel: p.gumbel}
			path.MoveLogProbs = w.search.moveLogProbs(p, len(path.Moves))
			path.Imposed = min(w.search.imposed, len(path.Moves))
			for range p.count {
				paths = append(paths, path)
			}
		}
	})
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(paths, func(a, b Path) int { return cmp.Compare(b.Gumbel, a.Gumbel) })
	return paths, nil
}

// run decodes a task, and passes each block of complete paths to finish.
func (w *Workspace) run(ctx context.Context, decoder Decoder, task Task, finish func([]partial)) (err error) {
	if err := decoder.CheckKeys(); err != nil {
		return err
	}
	defer fault.Blame(task.Instance.Name, &err)
	w.search.reset(ctx, task, finish)
	return decoder.decode(&w.search)
}
