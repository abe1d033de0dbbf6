package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/wend/wend/internal/mpi"
	"github.com/wend/wend/problem"
)

// console is where a command's results and notes go.
type console struct {
	stdout, stderr io.Writer
	json           bool
	// program is what the user types to run this program.
	program string
	// ranks is nil unless the command has joined an MPI job.
	ranks *mpi.World
}

// join makes the command one rank of its MPI job, if a launcher started it. Rank
// 0 then prints for all, and an error that any rank returns ends them all.
func (c *console) join() (err error) {
	if c.ranks, err = mpi.Join(); c.ranks.Rank() > 0 {
		c.stdout, c.stderr = io.Discard, io.Discard
	}
	return err
}

// report prints a result as JSON, or else as the text that write makes, in
// which tabs separate aligned columns.
func report[T any](c *console, result T, write func(io.Writer)) error {
	if c.json {
		return json.NewEncoder(c.stdout).Encode(result)
	}
	table := tabwriter.NewWriter(c.stdout, 0, 0, 2, ' ', 0)
	write(table)
	return table.Flush()
}

func (c *console) notef(format string, args ...any) { fmt.Fprintf(c.stderr, format+"\n", args...) }

// number is a float that JSON writes as null where it has no finite value.
type number float64

func (n number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// known is for keys that are left out where there is no value.
func known(value float64) *number {
	if math.IsNaN(value) {
		return nil
	}
	return new(number(value))
}

// objective is how tables show a problem's costs.
type objective struct {
	name string
	sign float64
}

// objectiveOf shows costs, unless there is one problem and it maximises.
func objectiveOf(problems ...string) objective {
	if len(problems) == 1 {
		p, _ := problem.Problems.New(problems[0], nil)
		if gain, ok := p.(problem.Maximizer); ok {
			return objective{gain.Maximizes(), -1}
		}
	}
	return objective{"cost", 1}
}

func (o objective) show(cost float64) string { return o.showOr(cost, "-") }

// showOr writes a whole number as one, and any other to at least five digits.
func (o objective) showOr(cost float64, missing string) string {
	value := o.sign*cost + 0 // never -0
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return missing
	case value == math.Round(value):
		return strconv.FormatFloat(value, 'f', 0, 64)
	case size < 1:
		return strconv.FormatFloat(value, 'g', 5, 64)
	case size < 1000:
		return strconv.FormatFloat(value, 'f', 4, 64)
	}
	return strconv.FormatFloat(value, 'f', 2, 64)
}

func showGap(gap float64) string {
	if math.IsNaN(gap) {
		return "-"
	}
	return fmt.Sprintf("%.3f%%", 100*gap)
}

func showRate(rate float64) string {
	if rate < 100 {
		return fmt.Sprintf("%.3g instances/s", rate)
	}
	return fmt.Sprintf("%.0f instances/s", rate)
}

var plainWord = regexp.MustCompile(`^[\w./:,=+-]+$`)

// shellWord quotes text, if it must, for a command that the user may paste.
func shellWord(text string) string {
	if plainWord.MatchString(text) {
		return text
	}
	return "'" + strings.ReplaceAll(text, "'", `'\''`) + "'"
}
