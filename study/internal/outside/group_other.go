//go:build !unix

package outside

import "os/exec"

// killAsGroup leaves the default, which ends only the program itself.
func killAsGroup(*exec.Cmd) {}
