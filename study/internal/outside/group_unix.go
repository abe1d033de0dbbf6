//go:build unix

package outside

import (
	"os/exec"
	"syscall"
)

// killAsGroup makes a time-out end the program's children too, as a script has them.
func killAsGroup(cmd *exec.Cmd) {
	cmd.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	cmd.Cancel = func() error { return syscall.Kill(-cmd.Process.Pid, syscall.SIGKILL) }
}
