package mpi

import (
	"errors"
	"fmt"
	"hash/crc32"
	"iter"
	"os"
	"regexp"
	"runtime"
	"sync/atomic"
	"unsafe"
)

// World is the ranks of a job. A nil World is one process on its own, and its
// methods do what they would for a single rank.
type World struct {
	*library
	rank, size int
	threads    int

	control, payload block
	request          request
	// failure is the error that all ranks have agreed on.
	failure error
	// leave and left order the end of the thread that began MPI.
	leave, left chan struct{}
}

var joined atomic.Bool

// Join returns the World of a process that mpirun or srun started as one of
// several, and nil in any other. A process can join once, and must then Leave.
func Join() (*World, error) {
	job, err := detect(os.Getenv)
	if err != nil || job.size == 1 {
		return nil, err
	}
	if joined.Swap(true) {
		return nil, errors.New("a process can join its MPI job only once")
	}
	l, err := load(job.libraries)
	if err != nil {
		return nil, job.explain(err)
	}
	w, begun := &World{library: l, leave: make(chan struct{}), left: make(chan struct{})}, make(chan error)
	go w.live(begun)
	if err = <-begun; err == nil && w.size != job.size {
		err = fmt.Errorf("%s counts %d, so it does not fit the launcher (or srun's --mpi)", l.name, w.size)
	}
	if err == nil {
		err = w.shareCores()
	}
	if err != nil {
		w.finish()
		return nil, job.explain(err)
	}
	return w, nil
}

// live begins and ends MPI, which one thread must do.
func (w *World) live(begun chan<- error) {
	runtime.LockOSThread()
	defer runtime.UnlockOSThread()
	defer close(w.left)
	var provided, rank, size int32
	if code := call(w.initThread, 0, 0, threadSerialized, uintptr(unsafe.Pointer(&provided))); code != 0 {
		begun <- fmt.Errorf("%s failed to start, with code %d", w.name, code)
		return
	}
	call(w.commRank, w.world, uintptr(unsafe.Pointer(&rank)))
	call(w.commSize, w.world, uintptr(unsafe.Pointer(&size)))
	if w.rank, w.size = int(rank), int(size); provided < threadSerialized {
		begun <- fmt.Errorf("%s was built without support for threads", w.name)
	} else {
		begun <- nil
	}
	<-w.leave
	call(w.finalize)
}

// Leave waits for all ranks, and ends MPI. A launcher kills the job when one
// rank exits with an error, so save and print before it.
func (w *World) Leave() {
	if w == nil {
		return
	}
	_ = w.meet(leaving, nil) // A rank that still expects a call gets an error.
	w.greatest(0)
	w.finish()
}

func (w *World) finish() {
	close(w.leave)
	<-w.left
}

// Rank is this process's number, from 0.
func (w *World) Rank() int {
	if w == nil {
		return 0
	}
	return w.rank
}

// Size is the number of ranks.
func (w *World) Size() int {
	if w == nil {
		return 1
	}
	return w.size
}

// Mine yields this rank's share of the numbers below n. They are dealt in turn,
// so any Size numbers in a row have one for each rank.
func (w *World) Mine(n int) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i := w.Rank(); i < n && yield(i); {
			i += w.Size()
		}
	}
}

// Count is how many numbers Mine yields.
func (w *World) Count(n int) int { return (n - w.Rank() + w.Size() - 1) / w.Size() }

// Threads is this rank's share of the cores that it may run on.
func (w *World) Threads() int {
	if w == nil {
		return runtime.GOMAXPROCS(0)
	}
	return w.threads
}

var allowedCores = regexp.MustCompile(`Cpus_allowed:.*`)

// shareCores counts the ranks with the same host and cores as this one. Some
// launchers bind each rank to cores of its own, and some do not.
func (w *World) shareCores() error {
	host, _ := os.Hostname()
	status, _ := os.ReadFile("/proc/self/status") // Only Linux binds ranks.
	places := make([]float64, w.size)
	places[w.rank] = float64(crc32.ChecksumIEEE(append(allowedCores.Find(status), host...)))
	err := w.Sum(places)
	sharers := 0
	for _, place := range places {
		if place == places[w.rank] {
			sharers++
		}
	}
	w.threads = max(1, min(runtime.GOMAXPROCS(0), runtime.NumCPU()/sharers))
	return err
}
