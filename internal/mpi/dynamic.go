//go:build (linux || darwin) && (amd64 || arm64) && !android && !nompi

package mpi

import "github.com/ebitengine/purego"

// dlopen is global because Open MPI's plug-ins use the library's symbols.
func dlopen(name string) (uintptr, error) {
	return purego.Dlopen(name, purego.RTLD_NOW|purego.RTLD_GLOBAL)
}

func dlsym(library uintptr, name string) (uintptr, error) { return purego.Dlsym(library, name) }

// call calls a C function that returns an int.
//
//go:uintptrescapes
func call(function uintptr, args ...uintptr) int32 {
	result, _, _ := purego.SyscallN(function, args...)
	return int32(result)
}
