// Package mpitest starts a test's own binary as an MPI job.
package mpitest

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/wend/wend/internal/mpi"
)

// Launcher is a program that starts ranks.
type Launcher string

// The launchers, as Debian names them.
const (
	openMPI Launcher = "mpirun.openmpi"
	mpich   Launcher = "mpirun.mpich"
)

// Each runs a subtest for each launcher.
func Each(t *testing.T, test func(*testing.T, Launcher)) {
	for _, launcher := range []Launcher{openMPI, mpich} {
		t.Run(string(launcher), func(t *testing.T) { test(t, launcher) })
	}
}

// Command starts the test's binary with the arguments, as several ranks. It
// skips the test if the launcher is not installed.
func (l Launcher) Command(t *testing.T, ranks int, args ...string) *exec.Cmd {
	t.Helper()
	if _, err := exec.LookPath(string(l)); err != nil {
		t.Skip(err)
	}
	self, err := os.Executable()
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	t.Cleanup(cancel)
	cmd := exec.CommandContext(ctx, string(l), append([]string{"-n", strconv.Itoa(ranks), self}, args...)...)
	// A launcher that is killed outright leaves its ranks behind.
	cmd.Cancel, cmd.WaitDelay = func() error { return cmd.Process.Signal(syscall.SIGTERM) }, 10*time.Second
	cmd.Env = append(os.Environ(),
		"OMPI_ALLOW_RUN_AS_ROOT=1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM=1",
		"OMPI_MCA_rmaps_base_oversubscribe=1", "PRTE_MCA_rmaps_default_mapping_policy=:oversubscribe",
		"OMPI_MCA_mpi_yield_when_idle=1", "OMPI_MCA_hwloc_base_binding_policy=none",
		// Shared memory alone, which containers allow and which starts fastest.
		"OMPI_MCA_pml=ob1", "OMPI_MCA_btl=self,vader", "OMPI_MCA_btl_vader_single_copy_mechanism=none", "UCX_TLS=self,posix,sysv",
	)
	return cmd
}

// inJob is set for the processes that Run starts.
const inJob = "WEND_TEST_RANK"

// Run calls test on every rank of a job under each launcher, and fails if any
// rank does. The calling test is run again on each rank, up to this call.
func Run(t *testing.T, ranks int, test func(*testing.T, *mpi.World)) {
	if os.Getenv(inJob) != "" {
		world, err := mpi.Join()
		if err != nil || world.Size() != ranks {
			t.Fatalf("joined %d of %d ranks: %v", world.Size(), ranks, err)
		}
		defer world.Leave()
		test(t, world)
		return
	}
	only := "-test.run=^" + strings.ReplaceAll(regexp.QuoteMeta(t.Name()), "/", "$/^") + "$"
	Each(t, func(t *testing.T, launcher Launcher) {
		cmd := launcher.Command(t, ranks, only, "-test.v")
		cmd.Env = append(cmd.Env, inJob+"=1")
		output, err := cmd.CombinedOutput()
		if t.Logf("%s", output); err != nil || !strings.Contains(string(output), "--- PASS") {
			t.Errorf("the job failed: %v", err)
		}
	})
}

// TempDir returns rank 0's temporary folder on every rank.
func TempDir(t *testing.T, world *mpi.World) string {
	t.Helper()
	var own string
	if world.Rank() == 0 {
		own = t.TempDir()
	}
	dir, err := world.Concat([]byte(own))
	if err != nil {
		t.Fatal(err)
	}
	return string(dir)
}
