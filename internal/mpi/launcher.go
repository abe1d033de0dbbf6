package mpi

import (
	"fmt"
	"runtime"
	"slices"
	"strconv"
	"strings"
)

// choice is the environment variable that names the library, or is "off".
const choice = "WEND_MPI"

// job is what a launcher tells a process through its environment.
type job struct {
	// variable is the one that gave the size.
	variable string
	size     int
	// libraries are the names to try, in order.
	libraries []string
}

// detect returns a job of size 1 unless a launcher started several ranks.
func detect(getenv func(string) string) (job, error) {
	openMPI, mpich, either := []string{"libmpi.so.40"}, []string{"libmpi.so.12", "libmpich.so.12"}, []string{"libmpi.so"}
	if runtime.GOOS == "darwin" {
		openMPI, mpich, either = []string{"libmpi.40.dylib"}, []string{"libmpi.12.dylib"}, []string{"libmpi.dylib", "/opt/homebrew/lib/libmpi.dylib"}
	}
	chosen := getenv(choice)
	// mpirun comes before srun, with which it may start its own daemons. Slurm's
	// other counts of tasks are also set for a batch script, which runs alone.
	for _, j := range []job{
		{variable: "OMPI_COMM_WORLD_SIZE", libraries: slices.Concat(openMPI, either)},
		{variable: "PMI_SIZE", libraries: slices.Concat(mpich, either, openMPI)},
		{variable: "SLURM_STEP_NUM_TASKS", libraries: slices.Concat(either, openMPI, mpich)},
	} {
		text := getenv(j.variable)
		if text == "" || strings.EqualFold(chosen, "off") {
			continue
		}
		var err error
		if j.size, err = strconv.Atoi(text); err != nil || j.size < 1 {
			return job{}, fmt.Errorf("%s is %q, and not a number of ranks", j.variable, text)
		}
		if chosen != "" {
			j.libraries = []string{chosen}
		}
		return j, nil
	}
	return job{size: 1}, nil
}

func (j job) explain(err error) error {
	return fmt.Errorf("this is one of %d ranks (%s), but %w; set %s to the path of the launcher's MPI library, "+
		"or to off for processes that work apart", j.size, j.variable, err, choice)
}
