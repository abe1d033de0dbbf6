package outside

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// The files in the folder where the program runs.
const (
	solutionFile   = "solution"
	parametersFile = "parameters"
	logFile        = "log"
)

// Command is an [eval.Constructor].
type Command struct {
	// Args and the text of the Parameters file may hold placeholders.
	Args       []string
	Parameters string
	// Format is that of the instance's file, or empty for its problem's usual one.
	Format string
	// Budget is what the program is told, and Timeout is when it should be killed.
	Budget, Timeout time.Duration
}

// placeholder also matches a shell's ${NAME}, which is left as it is.
var placeholder = regexp.MustCompile(`\$?\{[A-Za-z][\w-]*\}`)

// values gives each placeholder its text. None of it comes from an instance.
func (c *Command) values(instanceFile string, seed int) map[string]string {
	return map[string]string{
		"{instance}": instanceFile, "{solution}": solutionFile, "{parameters}": parametersFile,
		"{seconds}": strconv.FormatFloat(c.Budget.Seconds(), 'f', -1, 64), "{seed}": strconv.Itoa(seed),
	}
}

func (c *Command) placeholders() []string {
	found := placeholder.FindAllString(strings.Join(c.Args[1:], " ")+" "+c.Parameters, -1)
	return slices.DeleteFunc(found, func(name string) bool { return name[0] == '$' })
}

// Check finds the placeholders that are unknown, missing or without a value.
func (c *Command) Check() error {
	used, known := c.placeholders(), slices.Sorted(maps.Keys(c.values("", 0)))
	for _, name := range used {
		if !slices.Contains(known, name) {
			return &configs.NameError{Kind: "placeholder", Name: name, Known: known}
		}
	}
	switch {
	case !slices.Contains(used, "{instance}"):
		return errors.New("the command is never told the {instance}")
	case slices.Contains(used, "{parameters}") != (c.Parameters != ""):
		return errors.New("the key parameters and the placeholder {parameters} need each other")
	case slices.Contains(used, "{seconds}") && c.Budget == 0:
		return errors.New("{seconds} needs the key time")
	}
	return nil
}

// Fits accepts any problem, since only the program knows what it solves.
func (*Command) Fits(string, problem.Problem) bool { return true }

// Solve returns the program's solution, unchecked. It kills the program when ctx ends.
func (c *Command) Solve(ctx context.Context, task eval.Task) (problem.Solution, error) {
	dir, err := os.MkdirTemp("", "wend-")
	if err != nil {
		return problem.Solution{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()

	name, err := c.write(dir, c.pose(task.Instance))
	if err != nil {
		return problem.Solution{}, err
	}
	// The solution names nodes as that file does, and their order is the original's.
	written, err := formats.ReadInstance(filepath.Join(dir, name), formats.Options{Problem: task.Instance.Problem})
	if err != nil {
		return problem.Solution{}, err
	}
	seed := 1 + task.Rand.IntN(math.MaxInt32-1) // LKH takes 0 to mean the clock.
	if err := c.run(ctx, dir, c.values(name, seed)); err != nil {
		return problem.Solution{}, err
	}
	answer, err := formats.ReadSolution(filepath.Join(dir, solutionFile), written)
	if errors.Is(err, os.ErrNotExist) {
		err = errors.New("it wrote no {solution}" + lastWords(dir))
	} else if err != nil {
		err = errors.New(strings.ReplaceAll(err.Error(), dir+string(filepath.Separator), "its "))
	}
	return answer.Solution, err
}

// pose copies an instance as solvers expect it. Without labels, its nodes are
// numbered in order from the depot. In TSPLIB's integers, unrounded points span
// a side whose diagonal is under 100,000, the longest distance that HGS-CVRP takes.
func (c *Command) pose(in *problem.Instance) *problem.Instance {
	const side = 70_000
	plain := *in
	plain.Name, plain.Labels = "instance", nil
	otherLengths := in.Matrix != nil || in.Z != nil || in.MaxLength != 0 || in.Windows != nil || in.Penalty != nil
	builtIn := in.Graph == nil && in.Columns == nil && in.Constants == nil
	if c.Format != "" || otherLengths || !builtIn || in.Metric != problem.Euclidean || in.Rounding != problem.Unrounded {
		return &plain
	}
	plain.Points, plain.Rounding = slices.Clone(in.UnitPoints()), problem.Nearest
	for i, p := range plain.Points {
		plain.Points[i] = problem.Point{X: math.Round(side * p.X), Y: math.Round(side * p.Y)}
	}
	return &plain
}

// write puts the instance in an empty folder, and returns its file's name.
func (c *Command) write(dir string, in *problem.Instance) (string, error) {
	if _, err := formats.WriteInstances(dir, []*problem.Instance{in}, c.Format); err != nil {
		return "", errors.New(strings.ReplaceAll(err.Error(), dir, "the instance"))
	}
	files, err := os.ReadDir(dir)
	if err != nil {
		return "", err
	}
	return files[0].Name(), nil
}

func (c *Command) run(ctx context.Context, dir string, values map[string]string) error {
	fill := func(text string) string {
		return placeholder.ReplaceAllStringFunc(text, func(name string) string { return cmp.Or(values[name], name) })
	}
	if err := os.WriteFile(filepath.Join(dir, parametersFile), []byte(fill(c.Parameters)+"\n"), 0o600); err != nil {
		return err
	}
	cmd := exec.CommandContext(ctx, c.Args[0])
	for _, arg := range c.Args[1:] {
		cmd.Args = append(cmd.Args, fill(arg))
	}
	log, err := os.Create(filepath.Join(dir, logFile))
	if err != nil {
		return err
	}
	defer func() { _ = log.Close() }()
	cmd.Dir, cmd.Stdout, cmd.Stderr = dir, log, log
	if !slices.Contains(c.placeholders(), "{solution}") {
		solution, err := os.Create(filepath.Join(dir, solutionFile))
		if err != nil {
			return err
		}
		defer func() { _ = solution.Close() }()
		cmd.Stdout = solution
	}
	killAsGroup(cmd)
	if err := cmd.Run(); err != nil {
		return cmp.Or(ctx.Err(), fmt.Errorf("%w%s", err, lastWords(dir)))
	}
	return nil
}

// lastWords quotes the end of what the program printed, if anything.
func lastWords(dir string) string {
	const most = 200
	log, err := os.Open(filepath.Join(dir, logFile))
	if err != nil {
		return ""
	}
	defer func() { _ = log.Close() }()
	_, _ = log.Seek(-most, io.SeekEnd) // A shorter log stays at its start.
	end, _ := io.ReadAll(log)
	if end = bytes.TrimSpace(end); len(end) == 0 {
		return ""
	}
	return fmt.Sprintf("; its output ends in %q", end)
}
