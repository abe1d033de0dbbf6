package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"time"

	"github.com/spf13/cobra"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/rl"
)

type estimateFlags struct {
	computeFlags
	dataFlags
	checkpoint string
	samples    int
}

// estimateResult is what estimate prints.
type estimateResult struct {
	Samples   int            `json:"samples"`
	Count     int            `json:"count"`
	Mean      rl.Estimates   `json:"mean"`
	Estimates []rl.Estimates `json:"estimates"`
	problem   string
}

func estimateCommand(c *console) *cobra.Command {
	var f estimateFlags
	cmd := &cobra.Command{
		Use:     "estimate DATA",
		Short:   "Estimate the expected cost of a policy's samples, in five ways",
		Example: "  wend estimate tsp:20 --first 100 --samples 8 --checkpoint runs/quick",
		Args:    exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(positive(cmd, "first", f.first), positive(cmd, "samples", f.samples)); err != nil {
				return err
			}
			result, err := f.run(cmd.Context(), c, args[0])
			if err != nil {
				return err
			}
			return report(c, result, result.write)
		},
	}
	f.bind(cmd)
	bindReading(cmd, &f.reading)
	cmd.Flags().StringVar(&f.checkpoint, "checkpoint", "", checkpointUsage)
	cmd.Flags().IntVar(&f.samples, "samples", 8, "number of paths behind each estimate")
	f.bindFirst(cmd)
	return cmd
}

func (f *estimateFlags) run(ctx context.Context, c *console, source string) (*estimateResult, error) {
	compute, err := f.compute()
	if err != nil {
		return nil, err
	}
	data, err := f.openWhole(source)
	if err != nil {
		return nil, err
	}
	checkpoint, err := f.load(data)
	if err != nil {
		return nil, err
	}
	network, err := checkpoint.Policy()
	if err != nil {
		return nil, err
	}
	result := &estimateResult{Samples: f.samples, problem: checkpoint.Config.Problem.Name}
	return result, result.fill(ctx, c, data, rl.NewCostEstimator(network, compute, f.samples, f.seed))
}

// load reads the checkpoint, which by default is shipped for the first instance's problem.
func (f *estimateFlags) load(data *eval.Data) (*checkpoints.Checkpoint, error) {
	if f.checkpoint != "" {
		return checkpoints.Load(f.checkpoint)
	}
	for first, err := range data.All() {
		if err != nil {
			return nil, err
		}
		if shipped, err := checkpoints.LoadShipped(first.Problem); !errors.Is(err, fs.ErrNotExist) {
			return shipped, err
		}
		break
	}
	return nil, fmt.Errorf("estimate %w, and none is shipped for %s: give --checkpoint", eval.ErrNoPolicy, data.Name)
}

func (r *estimateResult) fill(ctx context.Context, c *console, data *eval.Data, estimator *rl.CostEstimator) error {
	bar, began := c.newProgress(), time.Now()
	defer bar.clear()
	for batch, err := range data.Batches() {
		if err != nil {
			return err
		}
		for _, instance := range batch {
			if instance.Problem != r.problem {
				return fmt.Errorf("the checkpoint is a policy for %s, and %s is an instance of %s", r.problem, instance.Name, instance.Problem)
			}
		}
		estimates, err := estimator.Estimate(ctx, batch)
		if err != nil {
			return err
		}
		r.Estimates, r.Count = append(r.Estimates, estimates...), r.Count+len(batch)
		bar.count(r.Count, data.Count, began)
	}
	r.Mean = rl.MeanEstimates(r.Estimates)
	return nil
}

func (r *estimateResult) write(w io.Writer) {
	shown := objectiveOf(r.problem)
	fmt.Fprintf(w, "estimate\texpected %s, from %d paths, mean of %s\n", shown.name, r.Samples, show.Count(r.Count, "instance"))
	fmt.Fprintf(w, "Monte Carlo\t%s\n", shown.show(r.Mean.MonteCarlo))
	fmt.Fprintf(w, "importance\t%s\n", shown.show(r.Mean.Importance))
	fmt.Fprintf(w, "normalised\t%s\n", shown.show(r.Mean.Normalized))
	fmt.Fprintf(w, "unordered set\t%s\n", shown.show(r.Mean.UnorderedSet))
	fmt.Fprintf(w, "beam\t%s\n", shown.show(r.Mean.Beam))
}
