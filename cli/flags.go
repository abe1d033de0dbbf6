package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

const (
	maxThreads      = 4096
	checkpointUsage = "a checkpoint, a run's folder, a PyTorch file or a shipped network's name (default the problem's shipped one)"
)

var (
	devices   = []string{"auto", "cpu", "cuda"}
	roundings = []string{"none", "nearest", "up", "down", "tenths"}
)

// computeFlags say where and how a command computes.
type computeFlags struct {
	seed      uint64
	threads   int
	device    string
	precision string
}

func (f *computeFlags) bind(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.Uint64Var(&f.seed, "seed", 0, "seed of training and of methods, never of the data")
	flags.IntVar(&f.threads, "threads", 0, "number of threads (default all cores)")
	flags.StringVar(&f.device, "device", "auto", "auto, cpu or cuda")
	flags.StringVar(&f.precision, "precision", "fp32", "of the network's products: fp32 or bf16")
}

func (f *computeFlags) compute() (nn.Compute, error) {
	switch f.device {
	case "auto", "cpu":
	case "cuda":
		return nn.Compute{}, errors.New("--device cuda: this release has no GPU back end; use --device cpu")
	default:
		return nn.Compute{}, &configs.NameError{Kind: "device", Name: f.device, Known: devices}
	}
	if f.threads < 0 || f.threads > maxThreads {
		return nn.Compute{}, fmt.Errorf("--threads must be from 1 to %d, or 0 for all cores, not %d", maxThreads, f.threads)
	}
	precision, err := nn.ParsePrecision(f.precision)
	return nn.Compute{Threads: f.threads, Precision: precision}, err
}

// methodFlags choose a method and its budget.
type methodFlags struct {
	computeFlags
	method     string
	checkpoint string
	loaded     *checkpoints.Checkpoint // if it was read to choose the method
	heatmap    string
	time       time.Duration
	bound      bool
}

func (f *methodFlags) bind(cmd *cobra.Command, fallback string) {
	f.computeFlags.bind(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.method, "method", "", "name[:value][,key=value], chained with +; see wend list (default "+fallback+")")
	flags.StringVar(&f.checkpoint, "checkpoint", "", checkpointUsage)
	flags.StringVar(&f.heatmap, "heatmap", "", "a .npy file of heats for dpdp or guided, in place of a network")
	flags.DurationVar(&f.time, "time", 0, "budget for each instance, such as 10s")
	flags.BoolVar(&f.bound, "bound", false, "measure the gap to the Held-Karp lower bound, where there is no reference")
}

func (f *methodFlags) solver(c *console, keep int, heatmaps []*problem.Heatmap) (*eval.Solver, error) {
	compute, err := f.compute()
	if err != nil {
		return nil, err
	}
	options := eval.Options{
		Seed: f.seed, Threads: compute.Threads, Precision: compute.Precision, Time: f.time, Keep: keep, Checkpoint: f.checkpoint,
		Heatmaps: heatmaps,
	}
	if f.loaded != nil && f.loaded.Config.Kind == configs.HeatmapRun {
		options.HeatNetwork, err = f.loaded.Heatmaps()
	} else if f.loaded != nil {
		options.Policy, err = f.loaded.Policy()
	}
	if err != nil {
		return nil, err
	}
	solver, err := eval.NewSolver(f.method, options)
	if run := filepath.Join(runsFolder, f.checkpoint); errors.Is(err, fs.ErrNotExist) && isRun(run) {
		return nil, fmt.Errorf("there is no checkpoint %s; did you mean %s?", f.checkpoint, run)
	}
	if err == nil && f.checkpoint != "" && !solver.Learned() {
		c.notef("note: %s does not use the checkpoint", f.method)
	}
	if err == nil && heatmaps != nil && !solver.Heated() {
		return nil, fmt.Errorf("%s does not use a heatmap; dpdp and guided do", f.method)
	}
	return solver, err
}

// weights names the network that a solver uses, or is empty if it uses none.
func (f *methodFlags) weights(solver *eval.Solver) string {
	if !solver.Learned() {
		return ""
	}
	return cmp.Or(f.checkpoint, "the shipped one")
}

// dataFlags say how to read DATA, and how much of it.
type dataFlags struct {
	reading formats.Options
	first   int
}

func (f *dataFlags) bindFirst(cmd *cobra.Command) {
	cmd.Flags().IntVar(&f.first, "first", 0, "take only the first N instances")
}

func (f *dataFlags) open(source string) (*eval.Data, error) {
	data, err := eval.Open(source, f.reading)
	if err == nil && f.first > 0 {
		data.Count = min(data.Count, f.first)
	}
	return data, err
}

// openWhole refuses a folder with a malformed file.
func (f *dataFlags) openWhole(source string) (*eval.Data, error) {
	data, err := f.open(source)
	if err == nil && len(data.Unreadable) > 0 {
		return nil, errors.New(data.Unreadable[0].Reason)
	}
	return data, err
}

// bindReading adds the flags that say how to read an instance file.
func bindReading(cmd *cobra.Command, options *formats.Options) {
	flags := cmd.Flags()
	flags.StringVar(&options.Problem, "problem", "", "read the file as this problem, such as sdvrp for a .vrp")
	flags.StringVar(&options.Rounding, "rounding", "", "replace the file's rounding of distances: "+strings.Join(roundings, ", "))
	flags.StringVar(&options.Format, "format", "", "one of "+strings.Join(formats.Readers.Names(), ", ")+" (default by content)")
}

// positive refuses a count or a time that was given as zero or less.
func positive[T int | time.Duration](cmd *cobra.Command, flag string, value T) error {
	if cmd.Flags().Changed(flag) && value <= 0 {
		return fmt.Errorf("--%s must be positive, not %v", flag, value)
	}
	return nil
}
