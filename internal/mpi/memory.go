package mpi

import (
	"time"
	"unsafe"
)

// block is memory from MPI, through which all messages pass. Go's own will not
// do: fast networks remember where a buffer's pages are, and would not notice
// when Go's runtime gives them back to the system.
type block struct {
	start unsafe.Pointer
	size  int
}

// resize returns a block as count elements. It forgets what the block held.
func resize[T byte | float32 | float64](l *library, b *block, count int) []T {
	if size := count * int(unsafe.Sizeof(T(0))); size > b.size {
		if b.start != nil {
			old := b.address()
			b.start = nil
			call(l.freeMem, old)
		}
		call(l.allocMem, uintptr(size), l.noInfo, uintptr(unsafe.Pointer(&b.start)))
		b.size = size
	}
	return unsafe.Slice((*T)(b.start), count)
}

func (b *block) address() uintptr { return uintptr(b.start) }

// request is an MPI_Request, which is an int or a pointer.
type request struct {
	handle uint64
	done   int32
}

// wait polls a request, and once it has done so for a while it sleeps between
// polls. MPI's own waiting would take a whole core for as long as it lasts.
func (l *library) wait(r *request, eager time.Duration) {
	for start := time.Now(); ; {
		call(l.test, uintptr(unsafe.Pointer(&r.handle)), uintptr(unsafe.Pointer(&r.done)), l.noStatus)
		switch {
		case r.done != 0:
			return
		case time.Since(start) < eager:
			call(l.schedYield)
		default:
			time.Sleep(time.Millisecond)
		}
	}
}
