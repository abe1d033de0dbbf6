package cli

import (
	"context"
	"fmt"
	"io"
	"math"
	"sync"
	"time"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/internal/plot"
	"github.com/wend/wend/problem"
)

// longRun is a budget that may take minutes or hours.
const longRun = 10_000_000

func noteLongRun(c *console, p eda.Progress) {
	if p.Generation == 0 && p.Budget >= longRun {
		c.notef("note: the budget is %d evaluations; --time or evaluations=N sets another", p.Budget)
	}
}

// noteFirstLongRun is for many instances, which may be solved at once.
func noteFirstLongRun(ctx context.Context, c *console) context.Context {
	var first sync.Once
	return eda.Watch(ctx, func(p eda.Progress) { first.Do(func() { noteLongRun(c, p) }) })
}

// watcher records an EDA's generations for --trace and for an animated --plot.
type watcher struct {
	trace     string
	lines     []byte
	animation plot.Animation
}

// watch also shows how far the run is, unless it is timed and so has a countdown.
func (w *watcher) watch(ctx context.Context, bar *progress, timed bool, plotPath string) context.Context {
	animates, nextFrame, began := plot.Animates(plotPath), 0, time.Now()
	return eda.Watch(ctx, func(p eda.Progress) {
		if !timed {
			noteLongRun(bar.console, p)
			share := float64(p.Evaluations) / float64(p.Budget)
			left := min(float64(time.Since(began))*(1-share)/share, math.MaxInt64/2)
			bar.update(share, time.Duration(left), fmt.Sprintf("generation %d, best %.6g", p.Generation, p.Cost))
		}
		if w.trace != "" {
			w.lines = fmt.Appendf(w.lines, "%d,%d,%v,%.6g,%.6g\n", p.Generation, p.Evaluations, p.Cost, p.Distance(), p.Unseen)
		}
		if animates && p.Generation >= nextFrame { // ever rarer, as most happens early
			nextFrame = p.Generation + 1 + p.Generation/8
			w.animation.Add(fmt.Sprintf("generation %d, best %.6g", p.Generation, p.Cost), p.Best, p.Offspring)
		}
	})
}

func (w *watcher) draw(path string, in *problem.Instance, s problem.Solution, title string) error {
	if plot.Animates(path) {
		return w.animation.Write(path, in, s, title)
	}
	return plot.Write(path, in, s, title)
}

func (w *watcher) saveTrace(method string) error {
	if w.trace == "" {
		return nil
	}
	if w.lines == nil {
		return fmt.Errorf("cannot write %s: --trace needs an EDA, and %s has no generations", w.trace, method)
	}
	return atomicfile.Write(w.trace, func(file io.Writer) error {
		_, err := fmt.Fprintf(file, "generation,evaluations,best,distance,unseen\n%s", w.lines)
		return err
	})
}
