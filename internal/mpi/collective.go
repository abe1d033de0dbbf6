package mpi

import (
	"context"
	"errors"
	"fmt"
	"time"
	"unsafe"
)

// patience is how long a rank keeps its core while it waits for the others.
const patience = 20 * time.Millisecond

// Agree returns nil if every rank passes nil. Otherwise all return an error: a
// rank's own, if it has one. That of a rank whose context ended reaches the
// others as [context.Canceled], and gives way to any other error.
func (w *World) Agree(err error) error {
	if w == nil {
		return err
	}
	failure := w.meet(agreeing, err)
	if err == nil || stopped(err) && !stopped(failure) {
		return failure
	}
	return err
}

func stopped(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// The purposes of a meeting. That of a sum is its size in bytes.
const (
	agreeing = -1 - iota
	leaving
)

// meet opens every call. It is one message of a fixed size, so a rank with an
// error can answer whatever call the others are making.
func (w *World) meet(purpose int, err error) error {
	if w.failure != nil {
		return w.failure
	}
	const stop = 1 // Errors claim more, and the lowest rank's most.
	claim := 0
	if stopped(err) {
		claim = stop
	} else if err != nil {
		claim = stop + w.size - w.rank
	}
	agreed := w.greatest(float64(claim), float64(purpose), -float64(purpose))
	switch claim := int(agreed[0]); {
	case claim > stop:
		rank := stop + w.size - claim
		w.failure = fmt.Errorf("rank %d: %s", rank, w.tell(rank, fmt.Append(nil, err)))
	case claim == stop:
		w.failure = context.Canceled
	case agreed[1] != -agreed[2]:
		w.failure = errors.New("the ranks are out of step; give them all the same program and command")
	}
	return w.failure
}

// greatest returns the maximum over the ranks of each value, until its next call.
func (w *World) greatest(values ...float64) []float64 {
	shared := resize[float64](w.library, &w.control, len(values))
	copy(shared, values)
	w.reduce(&w.control, len(values), w.doubles, w.max)
	return shared
}

// reduce combines the ranks' blocks. Libraries tune the blocking call best, but
// it keeps its core, which is slow where ranks outnumber cores.
func (w *World) reduce(b *block, count int, datatype, op uintptr) {
	const large = 1 << 15
	if count >= large {
		call(w.allreduce, w.inPlace, b.address(), uintptr(count), datatype, op, w.world)
		return
	}
	call(w.iallreduce, w.inPlace, b.address(), uintptr(count), datatype, op, w.world, uintptr(unsafe.Pointer(&w.request.handle)))
	w.wait(&w.request, patience)
}

// Concat returns the data of all ranks, in their order.
func (w *World) Concat(data []byte) (all []byte, err error) {
	if w == nil {
		return data, nil
	}
	lengths := make([]float64, w.size)
	lengths[w.rank] = float64(len(data))
	if err := w.Sum(lengths); err != nil {
		return nil, err
	}
	for rank, length := range lengths {
		if length > 0 {
			all = append(all, w.tell(rank, data)...)
		}
	}
	return all, nil
}

// tell returns one rank's data on all, until the next call.
func (w *World) tell(teller int, data []byte) []byte {
	if w.rank != teller {
		data = nil
	}
	shared := resize[byte](w.library, &w.payload, int(w.greatest(float64(len(data)))[0]))
	copy(shared, data)
	call(w.bcast, w.payload.address(), uintptr(len(shared)), w.bytes, uintptr(teller), w.world)
	return shared
}

// Sum replaces each value with its sum over the ranks, in one message. Every
// rank gets the same bits.
func (w *World) Sum(parts ...[]float64) error {
	if w == nil {
		return nil
	}
	return sum(w, w.doubles, parts)
}

// Sum32 is Sum for float32.
func (w *World) Sum32(parts ...[]float32) error {
	if w == nil {
		return nil
	}
	return sum(w, w.floats, parts)
}

// Total is the sum of one count from each rank.
func (w *World) Total(count int) (int, error) {
	total := []float64{float64(count)}
	err := w.Sum(total)
	return int(total[0]), err
}

// Map returns a number for each of the items, which all ranks have. Each rank
// calls measure with its share.
func Map[T any](w *World, items []T, measure func(share []T) ([]float64, error)) ([]float64, error) {
	var share []T
	for i := range w.Mine(len(items)) {
		share = append(share, items[i])
	}
	own, err := measure(share)
	if err != nil {
		return nil, err
	}
	all := make([]float64, len(items))
	for i := range w.Mine(len(items)) {
		all[i], own = own[0], own[1:]
	}
	return all, w.Sum(all)
}

func sum[T float32 | float64](w *World, datatype uintptr, parts [][]T) error {
	count := 0
	for _, part := range parts {
		count += len(part)
	}
	shared := resize[T](w.library, &w.payload, count)[:0]
	for _, part := range parts {
		shared = append(shared, part...)
	}
	if err := w.meet(count*int(unsafe.Sizeof(T(0))), nil); err != nil {
		return err
	}
	w.reduce(&w.payload, count, datatype, w.sum)
	for _, part := range parts {
		shared = shared[copy(part, shared):]
	}
	return nil
}
