package cli

import (
	"context"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/train"
)

// rivalry sets a trained network beside the heuristics that fit its problem.
type rivalry struct {
	options eval.Options
	// The first of the methods runs the network, and is shown by its title.
	methods []string
	title   string
	// flags are those that eval needs for the network.
	flags string
}

func rivalryOf(run *configs.Run, result train.Result, compute nn.Compute) rivalry {
	options := eval.Options{Threads: compute.Threads, Policy: result.Policy, HeatNetwork: result.Heatmaps}
	heuristics := []string{"farthest-insertion", "savings", "tsiligirides", "nearest-neighbor"}
	if result.Policy != nil {
		options.Problem = result.Policy.Problem
		return rivalry{options, append([]string{"greedy"}, heuristics...), "this policy, ", ""}
	}
	options.Problem = result.Heatmaps.Problem
	beams := []string{fmt.Sprint("dpdp:", run.Heatmap.Beam), fmt.Sprint("dpdp-cost:", run.Heatmap.Beam)}
	return rivalry{options, append(beams, heuristics...), "this network, ", " --first 100 --method dpdp:10000"}
}

func (r rivalry) write(ctx context.Context, w io.Writer, problemName string, instances []*problem.Instance) {
	data := eval.Instances("validation", instances)
	shown, fitting := objectiveOf(problemName), eval.MethodsFor(problemName, r.options.Problem)
	fmt.Fprintf(w, "on %d validation instances\tmean %s\tfeasible\n", data.Count, shown.name)
	for i, method := range r.methods {
		if name, _, _ := strings.Cut(method, ":"); !slices.Contains(fitting, name) {
			continue
		}
		summary, err := measure(ctx, method, r.options, data)
		if i == 0 {
			method = r.title + method
		}
		if err != nil {
			fmt.Fprintf(w, "%s\t-\t%v\n", method, err)
			continue
		}
		fmt.Fprintf(w, "%s\t%s\t%d\n", method, shown.show(summary.MeanCost()), summary.Feasible)
	}
}

func measure(ctx context.Context, method string, options eval.Options, data *eval.Data) (*eval.Summary, error) {
	solver, err := eval.NewSolver(method, options)
	if err != nil {
		return nil, err
	}
	return (&eval.Evaluation{Solver: solver, Data: data}).Run(ctx)
}

// testSetOf names a run's data, or the generated set that is like its instances.
func testSetOf(run *configs.Run, p problem.Problem) string {
	if run.Train.Data != "" {
		return run.Train.Data
	}
	name, defaults := fmt.Sprintf("%s:%d", run.Problem.Name, run.Problem.Size.Max), problem.Problems.Defaults(run.Problem.Name)
	for _, setting := range configs.Settings(p) {
		if !slices.Contains(defaults, setting) {
			name += "," + setting.String()
		}
	}
	return name
}
