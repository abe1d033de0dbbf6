package cli

import (
	"cmp"
	"fmt"
	"io"
	"slices"

	"github.com/spf13/cobra"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/bisection"
	"github.com/wend/wend/problem/formats"
)

// checkResult is what check prints.
type checkResult struct {
	solved
	StatedCost *number `json:"stated_cost,omitempty"`
}

func checkCommand(c *console) *cobra.Command {
	var reading formats.Options
	var parts int
	cmd := &cobra.Command{
		Use:     "check INSTANCE SOLUTION",
		Short:   "Recompute a solution's feasibility and cost",
		Long:    "Recompute a solution's feasibility and cost. It is an error if the solution is infeasible, or states another cost.",
		Example: "  wend check berlin52.tsp berlin52.opt.tour",
		Args:    exactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			instance, err := formats.ReadInstance(args[0], reading)
			if err != nil {
				return err
			}
			verdict, err := check(instance, args[1], parts, cmd.Flags().Changed("parts"))
			if err != nil {
				return err
			}
			result := checkResult{newSolved(instance, verdict.Result), known(verdict.Stated)}
			return cmp.Or(report(c, result, func(w io.Writer) {
				result.writeHeading(w)
				result.writeVerdict(w)
			}), verdict.Fault)
		},
	}
	bindReading(cmd, &reading)
	cmd.Flags().IntVar(&parts, "parts", 2, "the number of sides that a partition must have")
	return cmd
}

func check(instance *problem.Instance, path string, parts int, given bool) (eval.Verdict, error) {
	if !given {
		verdict, err := eval.Check(instance, path)
		if last := slices.Max(append([]int32{0}, verdict.Solution.Parts...)); verdict.Fault != nil && int(last) >= parts {
			verdict.Fault = fmt.Errorf("%w; if it is meant to have %d sides, add --parts %[2]d", verdict.Fault, int(last)+1)
		}
		return verdict, err
	}
	if instance.Problem != "bisection" {
		return eval.Verdict{}, fmt.Errorf("--parts is for bisection, and %s is %s", instance.Name, instance.Problem)
	}
	if parts < 2 || parts > instance.Size() {
		return eval.Verdict{}, fmt.Errorf("--parts must be from 2 to the graph's %d vertices, not %d", instance.Size(), parts)
	}
	return eval.CheckAs(bisection.Problem{Parts: parts}, instance, path)
}
