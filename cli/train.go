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
		Long: "Train a policy or a heatmap network. The same --out resumes a run; Ctrl-C saves it first.\n" +
			"With --from the config may be left out, which fine-tunes that checkpoint.",
		Example: `  wend train quick
  wend train quick-cvrp20 --time 10m --set rl.estimator=unordered-set
  wend train am-tsp50 --from runs/quick --out runs/tsp50
  wend train --from tsp --set train.data=instances/
  wend train --from heatmap-cvrp --set train.data=solved/ --steps 500`,
		Args: func(cmd *cobra.Command, args []string) error {
			if len(args) == 0 && f.from != "" {
				return nil
			}
			return exactArgs(1)(cmd, args)
		},
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.join(); err != nil {
				return err
			}
			run, err := f.config(cmd, args)
			if err != nil {
				return err
			}
			f.out = cmp.Or(f.out, filepath.Join("runs", f.name(args)))
			return f.run(cmd.Context(), c, run)
		},
	}
	f.bind(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.settings, "set", nil, "change a config key, as train.batch=64; may be repeated")
	flags.StringVar(&f.out, "out", "", "the run's folder (default runs/NAME)")
	flags.StringVar(&f.from, "from", "", "start a new run from the weights of this checkpoint or shipped network")
	flags.StringVar(&f.labels, "labels", "", "the file that keeps a heatmap network's labels (default OUT/labels.jsonl)")
	flags.DurationVar(&f.time, "time", 0, "replace the budget with this time, such as 10m")
	flags.IntVar(&f.steps, "steps", 0, "replace the budget with this number of steps")
	return cmd
}

// name is that of the config, or else of the checkpoint that is fine-tuned.
func (f *trainFlags) name(args []string) string {
	if len(args) == 0 {
		return strings.TrimSuffix(filepath.Base(f.from), ".safetensors") + "-tuned"
	}
	return strings.TrimSuffix(filepath.Base(args[0]), ".toml")
}

// load reads the config that the arguments name, if they name one, and applies --set.
func (f *trainFlags) load(args []string) (*configs.Run, error) {
	if len(args) > 0 {
		return configs.Load(args[0], f.settings...)
	}
	run, err := train.FineTuning(f.from)
	if err != nil {
		return nil, err
	}
	return run, run.Set(f.settings...)
}

// config applies the flags, which come after every --set.
func (f *trainFlags) config(cmd *cobra.Command, args []string) (*configs.Run, error) {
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
	run, err := f.load(args)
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
		r := rivalryOf(run, result, compute)
		r.write(ctx, w, run.Problem.Name, result.Validation[:min(tableInstances, len(result.Validation))])
		fmt.Fprintf(w, "\nTry next:\n  %s eval %s%s --checkpoint %s\n", c.program, shellWord(testSetOf(run, r.options.Problem)), r.flags, shellWord(f.out))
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
