package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/train"
)

const (
	// runsFolder holds the runs that are given no folder of their own.
	runsFolder = "runs"
	// tableInstances bounds the validation instances of train's closing table.
	tableInstances = 1000
)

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
		Use:   "train PRESET|FILE.toml|RUN",
		Short: "Train a policy or a heatmap network, or resume its run",
		Long: "Train a policy or a heatmap network. Ctrl-C saves the run; the same command, or its folder, resumes it.\n" +
			"With --from the config may be left out, which fine-tunes that checkpoint.",
		Example: `  wend train quick
  wend train quick-cvrp20 --time 10m --set rl.estimator=unordered-set
  wend train runs/quick --steps 10000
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
			args, err := f.followRun(args)
			if err != nil {
				return err
			}
			run, err := f.config(cmd, args)
			if err != nil {
				return err
			}
			f.out = cmp.Or(f.out, filepath.Join(runsFolder, f.name(args)))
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

func isRun(folder string) bool {
	_, err := os.Stat(filepath.Join(folder, checkpoints.Latest))
	return err == nil
}

// followRun turns an argument that is a run's folder into its config and --out.
// A preset of the same name comes first.
func (f *trainFlags) followRun(args []string) ([]string, error) {
	if len(args) == 0 || !isRun(args[0]) {
		return args, nil
	}
	if _, err := configs.Load(args[0]); err == nil {
		return args, nil
	}
	config := filepath.Join(args[0], "config.toml")
	if f.out != "" && !sameFile(f.out, args[0]) {
		return nil, fmt.Errorf("the run in %s resumes in its own folder; a new run takes its weights by --from %[1]s, or its config as %s", args[0], config)
	}
	f.out = args[0]
	return []string{config}, nil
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
	if err := checkRules(*run); err != nil {
		c.notef("warning: the rules of %s fail the test of package conformance: %v", run.Problem.Name, err)
	}
	compute.Ranks = c.ranks
	bar, shown := c.newProgress(), objectiveOf(run.Problem.Name)
	started := false
	result, err := train.Run(ctx, run, train.Options{
		Dir: f.out, From: f.from, Labels: f.labels, Compute: compute,
		Progress: func(p train.Progress) {
			if !started {
				c.notef("training %s, in %s", describeRun(run), f.out)
			}
			started = true
			showTraining(bar, shown, p)
		},
	})
	bar.clear()
	if errors.Is(err, context.Canceled) && result.Checkpoint != "" {
		stopped := fmt.Errorf("%w at step %d and saved to %s; the same command resumes", context.Canceled, result.Steps, result.Checkpoint)
		return cmp.Or(report(c, result, func(io.Writer) {}), stopped)
	}
	if err != nil || c.ranks.Rank() > 0 {
		return err
	}
	if !started {
		c.notef("note: %s has already spent its budget; give a larger --steps or --time to go on, or another --out to start anew", f.out)
	}
	return report(c, result, func(w io.Writer) {
		fmt.Fprintf(w, "trained\t%s, %d instances, %.1f s\n", show.Count(result.Steps, "step"), result.Instances, result.Seconds)
		fmt.Fprintf(w, "validation %s\t%s\ncheckpoint\t%s\n\n", shown.name, shown.show(result.ValidationCost), result.Checkpoint)
		r := rivalryOf(run, result, compute)
		r.write(ctx, w, run.Problem.Name, result.Validation[:min(tableInstances, len(result.Validation))])
		fmt.Fprintf(w, "\nTry next:\n  %s eval %s%s --checkpoint %s\n", c.program, shellWord(testSetOf(run, r.options.Problem)), r.flags, shellWord(f.out))
	})
}
