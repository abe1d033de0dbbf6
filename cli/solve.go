package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"

	"github.com/spf13/cobra"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/plot"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

type solveFlags struct {
	methodFlags
	reading    formats.Options
	keep       int
	out, plot  string
	heatmapOut string
	watcher
}

func solveCommand(c *console) *cobra.Command {
	var f solveFlags
	cmd := &cobra.Command{
		Use:   "solve FILE",
		Short: "Solve the instance in a file",
		Long:  "Solve the instance in a file. Ctrl-C stops the search, and prints the best solution so far.",
		Example: `  wend solve cities.csv --plot tour.svg
  wend solve X-n101-k25.vrp --time 10s --out best.sol
  wend solve berlin52.tsp --checkpoint runs/quick --method sample:1280+2opt --keep 3`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.method == "" && (f.heatmapOut != "" || f.givesHeat()) {
				f.method = "dpdp"
			}
			if f.method == "" && f.checkpoint != "" {
				f.method = "greedy"
			}
			f.method = cmp.Or(f.method, "auto")
			if err := cmp.Or(positive(cmd, "keep", f.keep), positive(cmd, "time", f.time), f.checkOutputs(args[0])); err != nil {
				return err
			}
			return f.run(cmd.Context(), c, args[0])
		},
	}
	f.bind(cmd, "auto; greedy with --checkpoint, dpdp with a heatmap or its network")
	bindReading(cmd, &f.reading)
	cmd.Flags().IntVar(&f.keep, "keep", 1, "print the N best distinct solutions that a policy finds")
	cmd.Flags().StringVar(&f.out, "out", "", "write the best solution as .tour, .sol, .json or .csv")
	cmd.Flags().StringVar(&f.plot, "plot", "", "draw the best solution as .svg, .pdf or .png, or animate an EDA's run as .gif")
	cmd.Flags().StringVar(&f.heatmapOut, "save-heatmap", "", "write the heatmap of dpdp or guided as .npy, or draw it as .svg, .pdf or .png")
	cmd.Flags().StringVar(&f.trace, "trace", "", "write a line of CSV for each generation of an EDA")
	return cmd
}

func (f *solveFlags) checkOutputs(input string) error {
	var err error
	for _, output := range []string{f.out, f.plot, f.trace, f.heatmapOut} {
		err = cmp.Or(err, checkOutput(output, input, f.checkpoint, f.heatmap))
	}
	if err == nil && f.heatmapOut != "" {
		err = canSaveHeatmap(f.heatmapOut)
	}
	if err == nil && f.out != "" {
		err = formats.CanWriteSolution(f.out)
	}
	if err == nil && f.plot != "" && !plot.Animates(f.plot) {
		err = plot.CanWrite(f.plot)
	}
	return err
}

func (f *solveFlags) run(ctx context.Context, c *console, path string) error {
	instance, err := formats.ReadInstance(path, f.reading)
	if errors.Is(err, fs.ErrNotExist) && problem.IsSet(path) {
		return fmt.Errorf("solve takes a file, and %s is a generated set; use wend eval, or write it with wend generate", path)
	}
	if err != nil {
		return err
	}
	solver, err := f.solverFor(c, instance)
	if err != nil {
		return err
	}
	var bound *number
	if f.bound {
		lower, err := eval.LowerBound(ctx, instance)
		if err != nil {
			return err
		}
		bound = known(lower)
	}
	bar, stop := c.newProgress(), c.countdown("solving", f.time)
	best, err := solver.Solve(f.watch(ctx, bar, f.time > 0, f.plot), instance)
	stop()
	bar.clear()
	if err != nil {
		return err
	}
	if ctx.Err() != nil {
		c.notef("interrupted; this is the best solution so far")
	}
	result := f.newResult(c, instance, best, bound)
	result.weights = f.weights(solver)
	// Printing comes first, so that a file that cannot be written loses nothing.
	return errors.Join(report(c, result, result.write), f.save(instance, best, result.Report))
}

// solverFor also refuses a heatmap that is not the instance's, or cannot be saved.
func (f *solveFlags) solverFor(c *console, instance *problem.Instance) (*eval.Solver, error) {
	heatmaps, err := readHeatmaps(f.heatmap, 1)
	switch {
	case err != nil:
		return nil, err
	case len(heatmaps) > 1:
		return nil, fmt.Errorf("%s holds %d heatmaps, and one is needed", f.heatmap, len(heatmaps))
	case len(heatmaps) == 1 && heatmaps[0].Size() != instance.Size():
		return nil, fmt.Errorf("%s: %w", f.heatmap, heatmaps[0].Validate(instance.Size()))
	}
	solver, err := f.solver(c, f.keep, heatmaps)
	if err == nil && f.heatmapOut != "" && !solver.Heated() {
		return nil, fmt.Errorf("cannot write %s: %s makes no heatmap; dpdp and guided do", f.heatmapOut, f.method)
	}
	return solver, err
}

// solveResult is what solve prints.
type solveResult struct {
	solved
	LowerBound *number `json:"lower_bound,omitempty"`
	// Solutions, with --keep, are all that were kept, the best first.
	Solutions []solved `json:"solutions,omitempty"`

	weights string
}

func (f *solveFlags) newResult(c *console, instance *problem.Instance, best eval.Result, bound *number) solveResult {
	result := solveResult{solved: newSolved(instance, best), LowerBound: bound}
	if f.keep > 1 {
		for _, kept := range append([]eval.Result{best}, best.Others...) {
			result.Solutions = append(result.Solutions, newSolved(instance, kept))
		}
		if found := len(result.Solutions); found < f.keep {
			c.notef("note: %s found only %s", best.Method, show.Count(found, "distinct solution"))
		}
	}
	if bound != nil {
		result.Gap = known(eval.Gap(best.Cost, float64(*bound)))
	}
	return result
}

func (r solveResult) write(w io.Writer) {
	r.writeHeading(w)
	fmt.Fprintf(w, "method\t%s\n", r.Method)
	writeWeights(w, r.weights)
	fmt.Fprintf(w, "time\t%.3f s\n", r.Seconds)
	if r.Gap != nil {
		fmt.Fprintf(w, "lower bound\t%s, a gap of at most %s\n", objectiveOf().show(float64(*r.LowerBound)), show.Gap(float64(*r.Gap)))
	}
	r.writeVerdict(w)
	r.writeSolution(w)
	for _, other := range r.Solutions[min(1, len(r.Solutions)):] {
		fmt.Fprintln(w)
		other.writeVerdict(w)
		other.writeSolution(w)
	}
}

func (f *solveFlags) save(instance *problem.Instance, best eval.Result, written formats.Report) error {
	var outErr, plotErr, heatErr error
	if f.out != "" {
		outErr = formats.WriteSolution(f.out, instance, best.Solution, written)
	}
	if f.plot != "" {
		shown := objectiveOf(instance.Problem)
		title := fmt.Sprintf("%s: %s, %s %s", instance.Name, best.Method, shown.name, shown.showOr(best.Cost, "infeasible"))
		plotErr = f.draw(f.plot, instance, best.Solution, title)
	}
	if f.heatmapOut != "" {
		heatErr = saveHeatmap(f.heatmapOut, instance, best.Heatmap)
	}
	return errors.Join(outErr, plotErr, heatErr, f.saveTrace(best.Method))
}
