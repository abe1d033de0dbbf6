package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/train"
)

// tableInstances bounds the validation instances of train's closing table.
const tableInstances = 1000

type trainFlags struct {
	computeFlags
	settings          []string
	out, from, labels string
	time              time.Duration
	steps             int
}

func trainCommand(c *console) *cobra.Command {
	var f trainFlags
	cmd := &cobra.Command{
		Use:   "train PRESET|FILE.toml",
		Short: "Train a policy or a heatmap network, or resume its run",
		Long:  "Train a policy or a heatmap network. The same --out resumes a run; Ctrl-C saves it first.",
		Example: `  wend train quick
  wend train quick-cvrp20 --time 10m --set rl.estimator=unordered-set
  wend train am-tsp50 --from runs/quick --out runs/tsp50
  wend train heatmap-cvrp --from heatmap-cvrp --set train.data=solved/ --steps 500`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.join(); err != nil {
				return err
			}
			run, err := f.config(cmd, args[0])
			if err != nil {
				return err
			}
			if f.out == "" {
				f.out = filepath.Join("runs", strings.TrimSuffix(filepath.Base(args[0]), ".toml"))
			}
			return f.run(cmd.Context(), c, run)
		},
	}
	f.bind(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.settings, "set", nil, "change a config key, as train.batch=64; may be repeated")
	flags.StringVar(&f.out, "out", "", "the run's folder (default runs/NAME)")
	flags.StringVar(&f.from, "from", "", "start a new run from this checkpoint's weights")
	flags.StringVar(&f.labels, "labels", "", "the file that keeps a heatmap network's labels (default OUT/labels.jsonl)")
	flags.DurationVar(&f.time, "time", 0, "replace the budget with this time, such as 10m")
	flags.IntVar(&f.steps, "steps", 0, "replace the budget with this number of steps")
	return cmd
}

// config applies the flags, which come after every --set.
func (f *trainFlags) config(cmd *cobra.Command, name string) (*configs.Run, error) {
	given, settings := cmd.Flags().Changed, []string{}
	switch {
	case given("steps") && given("time"):
		return nil, errors.New("--steps and --time each replace the whole budget; give one")
	case given("time"):
		settings = append(settings, fmt.Sprint("train.time=", f.time))
	case given("steps"):
		settings = append(settings, fmt.Sprint("train.steps=", f.steps))
	}
	if given("seed") {
		settings = append(settings, fmt.Sprint("seed=", f.seed))
	}
	if err := cmp.Or(positive(cmd, "steps", f.steps), positive(cmd, "time", f.time)); err != nil {
		return nil, err
	}
	run, err := configs.Load(name, f.settings...)
	if err != nil {
		return nil, err
	}
	return run, run.Set(settings...)
}

func (f *trainFlags) run(ctx context.Context, c *console, run *configs.Run) error {
	compute, err := f.compute()
	if err != nil {
		return err
	}
	compute.Ranks = c.ranks
	bar, shown := c.newProgress(), objectiveOf(run.Problem.Name)
	result, err := train.Run(ctx, run, train.Options{
		Dir: f.out, From: f.from, Labels: f.labels, Compute: compute,
		Progress: func(p train.Progress) { showTraining(bar, shown, p) },
	})
	bar.clear()
	if errors.Is(err, context.Canceled) && result.Checkpoint != "" {
		stopped := fmt.Errorf("%w at step %d and saved to %s; the same command resumes", err, result.Steps, result.Checkpoint)
		return cmp.Or(report(c, result, func(io.Writer) {}), stopped)
	}
	if err != nil || c.ranks.Rank() > 0 {
		return err
	}
	return report(c, result, func(w io.Writer) {
		fmt.Fprintf(w, "trained\t%d steps, %d instances, %.1f s\n", result.Steps, result.Instances, result.Seconds)
		fmt.Fprintf(w, "validation %s\t%s\ncheckpoint\t%s\n\n", shown.name, shown.show(result.ValidationCost), result.Checkpoint)
		if result.Heatmaps != nil {
			fmt.Fprintf(w, "Try next:\n  %s eval %s --first 100 --method dpdp:10000 --checkpoint %s\n", c.program, shellWord(testSetOf(run, result.Heatmaps.Problem)), shellWord(f.out))
			return
		}
		writeRivals(ctx, w, run, result, compute)
		fmt.Fprintf(w, "\nTry next:\n  %s eval %s --checkpoint %s\n", c.program, shellWord(testSetOf(run, result.Policy.Problem)), shellWord(f.out))
	})
}

func showTraining(bar *progress, shown objective, p train.Progress) {
	if p.Note != "" {
		bar.notef("step %d: %s", p.Steps, p.Note)
	}
	if p.Validated {
		bar.notef("step %d: validation %s %s", p.Steps, shown.name, shown.show(p.ValidationCost))
	}
	if p.Rate > 0 {
		last := shown.name + " " + shown.show(p.Cost)
		if math.IsNaN(p.Cost) {
			last = fmt.Sprintf("loss %.4f", p.Loss)
		}
		bar.update(p.Done, p.Remaining, fmt.Sprintf("step %d, %s, %s", p.Steps, last, showRate(p.Rate)))
	}
}

// writeRivals sets the policy beside the heuristics that fit its problem.
func writeRivals(ctx context.Context, w io.Writer, run *configs.Run, result train.Result, compute nn.Compute) {
	data := eval.Instances("validation", result.Validation[:min(tableInstances, len(result.Validation))])
	options := eval.Options{Threads: compute.Threads, Policy: result.Policy, Problem: result.Policy.Problem}
	shown, fitting := objectiveOf(run.Problem.Name), eval.MethodsFor(run.Problem.Name, options.Problem)
	fmt.Fprintf(w, "on %d validation instances\tmean %s\tfeasible\n", data.Count, shown.name)
	for _, method := range []string{"greedy", "farthest-insertion", "savings", "tsiligirides", "nearest-neighbor"} {
		if !slices.Contains(fitting, method) {
			continue
		}
		summary, err := measure(ctx, method, options, data)
		if method == "greedy" {
			method = "this policy, greedy"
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
