package mpi

import (
	"strings"
	"testing"
)

func TestOnlyALauncherMakesRanks(t *testing.T) {
	for name, c := range map[string]struct {
		environment map[string]string
		size        int
	}{
		"a shell":                    {nil, 1},
		"a batch script of 8 tasks":  {map[string]string{"SLURM_NTASKS": "8", "SLURM_PROCID": "0"}, 1},
		"srun of one task":           {map[string]string{"SLURM_NTASKS": "8", "SLURM_STEP_NUM_TASKS": "1"}, 1},
		"srun":                       {map[string]string{"SLURM_STEP_NUM_TASKS": "8"}, 8},
		"Open MPI on 2 Slurm nodes":  {map[string]string{"SLURM_STEP_NUM_TASKS": "2", "OMPI_COMM_WORLD_SIZE": "16"}, 16},
		"MPICH on 2 Slurm nodes":     {map[string]string{"SLURM_STEP_NUM_TASKS": "2", "PMI_SIZE": "16"}, 16},
		"processes that work apart":  {map[string]string{"SLURM_STEP_NUM_TASKS": "8", "WEND_MPI": "Off"}, 1},
		"a library, but no launcher": {map[string]string{"WEND_MPI": "libmpi.so"}, 1},
	} {
		if job, err := detect(func(name string) string { return c.environment[name] }); err != nil || job.size != c.size {
			t.Errorf("%s: %d ranks, want %d: %v", name, job.size, c.size, err)
		}
	}
}

func TestRankWithoutALibraryStops(t *testing.T) {
	t.Setenv("PMI_SIZE", "2")
	t.Setenv("WEND_MPI", "libabsent.so")
	defer joined.Store(false)
	if _, err := Join(); err == nil || !strings.Contains(err.Error(), "one of 2 ranks (PMI_SIZE), but no MPI library was found") {
		t.Errorf("got %v", err)
	}
}
