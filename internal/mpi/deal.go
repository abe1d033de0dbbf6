package mpi

import (
	"sync"
	"sync/atomic"
	"unsafe"
)

// Deal calls do once for each number below n, in order, on whichever rank is
// free. It returns when all ranks have finished. After an error no more numbers
// are dealt, and all ranks return one, as from Agree. do must not use the World.
func (w *World) Deal(n int, do func(i int) error) error {
	// All that follows needs every rank.
	if err := w.Agree(nil); err != nil {
		return err
	}
	var dealt atomic.Int64
	draw := func(failed bool) int {
		if failed {
			dealt.Store(int64(n))
		}
		return int(dealt.Add(1) - 1)
	}
	var dealer sync.WaitGroup
	if w.Rank() > 0 {
		draw = w.ask
	} else if w != nil {
		dealer.Go(func() { w.answer(n, draw) })
	}
	var err error
	for i := draw(false); i < n; i = draw(err != nil) {
		err = do(i)
	}
	dealer.Wait()
	return w.Agree(err)
}

// ask gets a number from rank 0.
func (w *World) ask(failed bool) int {
	asker := w.rank
	if failed {
		asker = -asker
	}
	w.post(0, asker)
	return w.receive(0)
}

// answer serves the other ranks until each has drawn a number past the last.
func (w *World) answer(n int, draw func(failed bool) int) {
	for working := w.size - 1; working > 0; {
		asker := w.receive(w.anySource)
		i := draw(asker < 0)
		if w.post(max(asker, -asker), i); i >= n {
			working--
		}
	}
}

const tag = 0

func (w *World) post(to, number int) {
	resize[float64](w.library, &w.control, 1)[0] = float64(number)
	call(w.send, w.control.address(), 1, w.doubles, uintptr(to), tag, w.world)
}

func (w *World) receive(from uintptr) int {
	number := resize[float64](w.library, &w.control, 1)
	call(w.irecv, w.control.address(), 1, w.doubles, from, tag, w.world, uintptr(unsafe.Pointer(&w.request.handle)))
	w.wait(&w.request, 0)
	return int(number[0])
}
