//go:build !(linux || darwin) || !(amd64 || arm64) || android || nompi

package mpi

import "errors"

var errStatic = errors.New("this build cannot load MPI, which needs Linux or macOS on amd64 or arm64, and no nompi tag")

func dlopen(string) (uintptr, error) { return 0, errStatic }

func dlsym(uintptr, string) (uintptr, error) { return 0, errStatic }

func call(uintptr, ...uintptr) int32 { panic(errStatic) }
