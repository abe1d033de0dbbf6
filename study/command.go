package study

import (
	"cmp"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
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
	var files []string
	for i := range c.Args {
		c.Args[i] = anchor(t, "command", c.Args[i], &files)
	}
	lines := strings.Split(c.Parameters, "\n")
	for i := range lines {
		lines[i] = anchor(t, "parameters", lines[i], &files)
	}
	c.Parameters = strings.Join(lines, "\n")
	if c.Args[0], err = exec.LookPath(c.Args[0]); err != nil {
		return nil, t.invalid("command", "must start with a program, and list each argument apart: %v", err)
	}
	contents, err := digestFiles(append(files, c.Args[0])...)
	c.digest = digest(append([]string{contents, c.Parameters, c.Format, c.Budget.String(), c.Timeout.String()}, c.Args[1:]...)...)
	return c, t.blame("command", cmp.Or(err, c.Check()))
}

// anchor makes a path absolute that is a whole text, or all that follows its =.
// A folder counts if it has a slash. It adds a file to files.
func anchor(t *table, key, text string, files *[]string) string {
	_, value, _ := strings.Cut(text, "=")
	for _, name := range []string{strings.TrimSpace(text), strings.TrimSpace(value)} {
		path, _ := filepath.Abs(t.path(key, name))
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() && (!info.IsDir() || !strings.Contains(name, "/")) {
			continue
		}
		if !info.IsDir() {
			*files = append(*files, path)
		}
		return text[:strings.LastIndex(text, name)] + path
	}
	return text
}
