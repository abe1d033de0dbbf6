package mpi

import (
	"bytes"
	"cmp"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strings"
	"unsafe"
)

// abi is the constants of mpi.h, in which the two families of libraries differ.
type abi struct {
	world, noInfo                uintptr
	bytes, floats, doubles       uintptr
	sum, max                     uintptr
	inPlace, noStatus, anySource uintptr
}

const (
	minusOne = ^uintptr(0)
	// threadSerialized, in both families, lets any thread call, one at a time.
	threadSerialized = 2
	// maxVersion is MPICH's MPI_MAX_LIBRARY_VERSION_STRING.
	maxVersion = 8192
)

// mpichFamily matches the versions of the libraries that share MPICH's ABI.
var mpichFamily = regexp.MustCompile(`MPICH|MVAPICH|Intel\(R\) MPI`)

var mpichABI = abi{
	world: 0x44000000, noInfo: 0x1c000000,
	bytes: 0x4c00010d, floats: 0x4c00040a, doubles: 0x4c00080b,
	sum: 0x58000003, max: 0x58000001,
	inPlace: minusOne, noStatus: 1, anySource: minusOne - 1,
}

// openABI has the addresses of the library's own objects as its handles.
func openABI(symbol func(name string) uintptr) abi {
	return abi{
		world: symbol("ompi_mpi_comm_world"), noInfo: symbol("ompi_mpi_info_null"),
		bytes: symbol("ompi_mpi_byte"), floats: symbol("ompi_mpi_float"), doubles: symbol("ompi_mpi_double"),
		sum: symbol("ompi_mpi_op_sum"), max: symbol("ompi_mpi_op_max"),
		inPlace: 1, noStatus: 0, anySource: minusOne,
	}
}

// library is the addresses of MPI's functions. Their results go unchecked,
// because MPI ends the job on an error.
type library struct {
	abi
	name string

	initThread, finalize, commRank, commSize uintptr
	allocMem, freeMem                        uintptr
	allreduce, iallreduce, bcast             uintptr
	send, irecv, test                        uintptr
	schedYield                               uintptr
}

// load opens the first of the libraries that exists.
func load(names []string) (*library, error) {
	keepSignals()
	var failures []string
	for _, name := range names {
		handle, err := dlopen(name)
		if err == nil {
			return bind(name, handle)
		}
		failures = append(failures, err.Error())
	}
	return nil, fmt.Errorf("no MPI library was found (%s)", strings.Join(slices.Compact(failures), "; "))
}

// keepSignals stops the network layers UCX and PSM from taking over signals as
// they load. Go needs SIGSEGV to turn a nil pointer in a user's rules into an error.
func keepSignals() {
	for name, value := range map[string]string{"UCX_ERROR_SIGNALS": "", "UCX_DEBUG_SIGNO": "0", "HFI_NO_BACKTRACE": "1", "IPATH_NO_BACKTRACE": "1"} {
		if _, set := os.LookupEnv(name); !set {
			_ = os.Setenv(name, value) // Only a malformed name fails.
		}
	}
}

func bind(name string, handle uintptr) (*library, error) {
	var missing string
	symbol := func(name string) uintptr {
		address, err := dlsym(handle, name)
		if err != nil {
			missing = cmp.Or(missing, name)
		}
		return address
	}
	l := &library{
		abi: mpichABI, name: name,
		initThread: symbol("MPI_Init_thread"), finalize: symbol("MPI_Finalize"), commRank: symbol("MPI_Comm_rank"), commSize: symbol("MPI_Comm_size"),
		allocMem: symbol("MPI_Alloc_mem"), freeMem: symbol("MPI_Free_mem"),
		allreduce: symbol("MPI_Allreduce"), iallreduce: symbol("MPI_Iallreduce"), bcast: symbol("MPI_Bcast"),
		send: symbol("MPI_Send"), irecv: symbol("MPI_Irecv"), test: symbol("MPI_Test"),
		schedYield: symbol("sched_yield"),
	}
	getVersion := symbol("MPI_Get_library_version")
	_, notOpen := dlsym(handle, "ompi_mpi_comm_world")
	if notOpen == nil {
		l.abi = openABI(symbol)
	}
	if missing != "" {
		return nil, fmt.Errorf("%s has no %s", name, missing)
	}
	text, length := make([]byte, maxVersion), int32(0)
	call(getVersion, uintptr(unsafe.Pointer(&text[0])), uintptr(unsafe.Pointer(&length)))
	if version, _, _ := bytes.Cut(text, []byte{0}); notOpen != nil && !mpichFamily.Match(version) {
		return nil, fmt.Errorf("%s (%.40q) is of neither Open MPI's family nor MPICH's", name, version)
	}
	return l, nil
}
