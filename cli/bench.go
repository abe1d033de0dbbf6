package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
)

type benchFlags struct {
	computeFlags
	settings   []string
	checkpoint string
	batch      int
	seconds    float64
}

// benchResult is what bench prints.
type benchResult struct {
	Job       string `json:"job"`
	Problem   string `json:"problem"`
	Size      int    `json:"size"`
	Batch     int    `json:"batch"`
	Device    string `json:"device"`
	Kernel    string `json:"kernel"`
	Precision string `json:"precision"`
	Threads   int    `json:"threads"`
	Steps     int    `json:"steps"`
	MeanCost  number `json:"mean_cost"`
	Rate      number `json:"instances_per_second"`
}

func benchCommand(c *console) *cobra.Command {
	var f benchFlags
	cmd := &cobra.Command{
		Use:   "bench JOB PROBLEM SIZE",
		Short: "Time a step of training or decoding",
		Long: `Time a step of training or decoding, with its instances generated inside the timing.
After one step of warm-up, the rate is that of the median step. JOB is one of:

  train       a frozen copy's greedy rollout, one sample, backward, clipping, Adam (batch 512)
  multistart  6 layers, a sample from each start, backward, clipping, Adam (batch 64)
  greedy      encode, decode, check (batch 512)
  sample      encode, the best of 1,280 samples (batch 1)

or any other method, such as beam:1280 (batch 1). Weights are random without --checkpoint.`,
		Example: "  wend bench train tsp 20\n  wend bench greedy tsp 100 --batch 64 --checkpoint runs/tsp100",
		Args:    exactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			size, err := strconv.Atoi(args[2])
			if err != nil {
				return fmt.Errorf("the size %q is not a whole number", args[2])
			}
			if err := positive(cmd, "batch", f.batch); err != nil {
				return err
			}
			if f.checkpoint != "" && slices.ContainsFunc(f.settings, func(s string) bool { return strings.HasPrefix(s, "model.") }) {
				return errors.New("--checkpoint brings its own model, which --set cannot change")
			}
			if !(f.seconds >= 0) {
				return fmt.Errorf("--seconds cannot be %v", f.seconds)
			}
			return f.run(cmd.Context(), c, benchResult{Job: args[0], Problem: args[1], Size: size})
		},
	}
	f.bind(cmd)
	flags := cmd.Flags()
	flags.IntVar(&f.batch, "batch", 0, "instances in a step (default by job)")
	flags.StringVar(&f.checkpoint, "checkpoint", "", "the weights to use")
	flags.Float64Var(&f.seconds, "seconds", 5, "time steps for this long, and at least two")
	flags.StringArrayVar(&f.settings, "set", nil, "change a config key, as model.width=256; may be repeated")
	return cmd
}

func (f *benchFlags) run(ctx context.Context, c *console, r benchResult) error {
	compute, err := f.compute()
	if err != nil {
		return err
	}
	job, err := jobOf(r.Job)
	if err != nil {
		return err
	}
	if _, err := problem.ParseSet(fmt.Sprint(r.Problem, ":", r.Size)); err != nil {
		return err
	}
	run, err := configs.Load("am-tsp20", slices.Concat(job.settings, []string{
		"problem.name=" + r.Problem, fmt.Sprint("problem.size=", r.Size), fmt.Sprint("seed=", f.seed),
		fmt.Sprint("train.batch=", cmp.Or(f.batch, job.batch)),
	})...)
	if err != nil {
		return err
	}
	// As a later layer, these can replace the job's estimator and drop its keys.
	if err := run.Set(f.settings...); err != nil {
		return err
	}
	r.Problem, r.Size = run.Problem.Name, run.Problem.Size.Max
	var step benchStep
	if job.method == "" {
		step, err = f.trainingStep(run, compute)
	} else {
		step, err = f.solvingStep(run, compute, job.method)
	}
	if err != nil {
		return err
	}
	times, costs, err := timeSteps(ctx, step, f.seconds)
	if err != nil {
		return err
	}
	slices.Sort(times)
	r.Batch, r.Steps, r.MeanCost = run.Train.Batch, len(times), number(stat.Mean(costs, nil))
	r.Rate = number(float64(r.Batch) / times[(len(times)-1)/2])
	r.Device, r.Kernel, r.Precision, r.Threads = "cpu", kernel.Name(), f.precision, cmp.Or(f.threads, runtime.GOMAXPROCS(0))
	return report(c, r, r.write)
}

func (r benchResult) write(w io.Writer) {
	shown := objectiveOf(r.Problem)
	fmt.Fprintf(w, "job\t%s %s %d, batch %d\n", r.Job, r.Problem, r.Size, r.Batch)
	fmt.Fprintf(w, "compute\t%s, %s, %s\n", r.Kernel, r.Precision, show.Count(r.Threads, "thread"))
	fmt.Fprintf(w, "mean %s\t%s\n", shown.name, shown.show(float64(r.MeanCost)))
	fmt.Fprintf(w, "rate\t%s, the median of %d steps\n", showRate(float64(r.Rate)), r.Steps)
}
