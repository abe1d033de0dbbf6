package mpi_test

import (
	"context"
	"errors"
	"fmt"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/internal/fault"
	"github.com/wend/wend/internal/mpi"
	"github.com/wend/wend/internal/mpi/mpitest"
)

func TestOneProcessIsAWorldOfOne(t *testing.T) { checkWorld(t, nil) }

func TestThreeRanksWorkTogether(t *testing.T) {
	mpitest.Run(t, 3, func(t *testing.T, w *mpi.World) {
		checkWorld(t, w)
		if w.Threads() > max(1, runtime.NumCPU()/3) {
			t.Errorf("each of 3 ranks takes %d of %d cores", w.Threads(), runtime.NumCPU())
		}

		// Rank 2 fails, and rank 1 is interrupted, while rank 0 expects a sum.
		var err error
		switch w.Rank() {
		case 0:
			err = w.Sum32(make([]float32, 1000))
		case 1:
			err = context.Canceled
		case 2:
			err = follow(nil)
		}
		for _, err := range []error{w.Agree(err), w.Sum(nil)} {
			if err == nil || errors.Is(err, context.Canceled) || !strings.Contains(err.Error(), "nil pointer") {
				t.Errorf("rank %d got %v", w.Rank(), err)
			}
		}
	})
}

// follow raises SIGSEGV, which MPI must have left to Go.
func follow(pointer *int) (err error) {
	defer fault.Blame("", &err)
	return fmt.Errorf("read %d", *pointer)
}

func checkWorld(t *testing.T, w *mpi.World) {
	t.Helper()
	size, own := w.Size(), float32(w.Rank()+1)
	small, large := []float32{own, -own}, slices.Repeat([]float32{own}, 100_000)
	want := float32(size * (size + 1) / 2)
	if err := w.Sum32(small, nil, large); err != nil || small[1] != -want || slices.Min(large) != want || slices.Max(large) != want {
		t.Errorf("the sums are %v and %v, want %v: %v", small, large[0], want, err)
	}
	if text, err := w.Concat([]byte([]string{"a", "", "bc"}[w.Rank()])); err != nil || string(text) != "abc"[:size] {
		t.Errorf("the ranks' texts make %q: %v", text, err)
	}

	const n = 10
	shared, dealt := make([]float64, n), make([]float64, n)
	for i := range w.Mine(n) {
		shared[i]++
	}
	err := w.Deal(n, func(i int) error { dealt[i]++; return nil })
	total, totalErr := w.Total(w.Count(n))
	once := slices.Repeat([]float64{1}, n)
	if err := errors.Join(err, totalErr, w.Sum(shared, dealt)); err != nil || total != n || !slices.Equal(shared, once) || !slices.Equal(dealt, once) {
		t.Errorf("%d numbers were shared %v and dealt %v times: %v", total, shared, dealt, err)
	}
}

func TestErrorEndsADealOnAllRanks(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, w *mpi.World) {
		// Rank 0 alone would need a quarter of an hour.
		err := w.Deal(1_000_000, func(int) error {
			if time.Sleep(time.Millisecond); w.Rank() == 1 {
				return context.Canceled
			}
			return nil
		})
		if !errors.Is(err, context.Canceled) {
			t.Errorf("rank %d got %v", w.Rank(), err)
		}
	})
}

func TestRanksOutOfStepGetAnError(t *testing.T) {
	mpitest.Run(t, 2, func(t *testing.T, w *mpi.World) {
		if err := w.Sum(make([]float64, 1+w.Rank())); err == nil || !strings.Contains(err.Error(), "out of step") {
			t.Errorf("rank %d got %v", w.Rank(), err)
		}
	})
}
