package cli

import (
	"encoding/json"
	"fmt"
	"io"
	"math"
	"regexp"
	"strings"
	"text/tabwriter"

	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/nn"
)

// console is where a command's results and notes go.
type console struct {
	stdout, stderr io.Writer
	json           bool
	// name is the executable's, and program is what the user types to run it.
	name, program string
	// ranks is nil unless the command has joined an MPI job.
	ranks *nn.Ranks
}

// join makes the command one rank of its MPI job, if a launcher started it. Rank
// 0 then prints for all, and an error that any rank returns ends them all.
func (c *console) join() (err error) {
	if c.ranks, err = nn.JoinRanks(); c.ranks.Rank() > 0 {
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

type number = show.Number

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

func objectiveOf(problems ...string) (o objective) {
	o.name, o.sign = show.Objective(problems...)
	return o
}

func (o objective) show(cost float64) string { return o.showOr(cost, "-") }

func (o objective) showOr(cost float64, missing string) string {
	return show.Value(o.sign*cost, missing)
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
