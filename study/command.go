package study

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"

	"github.com/wend/wend/study/internal/outside"
)

// grace is what an outside solver gets, beyond twice its budget, to start and to stop.
const grace = 10 * time.Second

// A command is an outside solver.
type command struct {
	outside.Command
	digest string
}

// command makes the outside solver of a table. It will run in a folder of its
// own, so its program and the arguments that name files get absolute paths.
func (k *methodKeys) command(m *method) (c *command, err error) {
	t := m.table
	if len(k.Command) == 0 {
		return nil, t.invalid("command", `must list a program and its arguments, as in ["hgs", "{instance}", "{solution}"]`)
	}
	c = &command{Command: outside.Command{Args: slices.Clone(k.Command), Parameters: k.Parameters, Format: k.Writes, Budget: m.time}}
	if m.time > 0 {
		c.Timeout = 2*m.time + grace
	}
	if t.has("timeout") {
		if c.Timeout, err = duration(t, "timeout", k.Timeout); err != nil {
			return nil, err
		}
	}
	for i, arg := range c.Args {
		if info, err := os.Stat(t.path("command", arg)); err == nil && info.Mode().IsRegular() {
			if c.Args[i], err = filepath.Abs(t.path("command", arg)); err != nil {
				return nil, t.blame("command", err)
			}
		}
	}
	if c.Args[0], err = exec.LookPath(c.Args[0]); err != nil {
		return nil, t.invalid("command", "must start with a program, and list each argument apart: %v", err)
	}
	c.digest, err = digestCommand(&c.Command)
	return c, t.blame("command", cmp.Or(err, c.Check()))
}

// digestCommand covers the program, and the scripts or other files that it is given.
func digestCommand(c *outside.Command) (string, error) {
	files, err := digestFiles(slices.DeleteFunc(slices.Clone(c.Args), func(arg string) bool {
		info, err := os.Stat(arg)
		return err != nil || !filepath.IsAbs(arg) || !info.Mode().IsRegular()
	})...)
	return digest(append([]string{files, c.Parameters, c.Format, c.Budget.String(), c.Timeout.String()}, c.Args[1:]...)...), err
}
