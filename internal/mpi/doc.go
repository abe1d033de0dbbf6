// Package mpi lets the processes that mpirun or srun starts work together. It
// loads the system's MPI library at run time, and only in such a job.
//
// Every rank must make the same calls on its [World] in the same order, one at
// a time. A rank that cannot go on calls [World.Agree] with its error instead.
// Whatever call the others are in then fails with that error, as do all later
// calls, so no rank is left waiting.
package mpi
