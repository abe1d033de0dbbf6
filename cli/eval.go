package cli

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/spf13/cobra"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem/formats"
)

type evalFlags struct {
	methodFlags
	dataFlags
	reference, out string
}

func evalCommand(c *console) *cobra.Command {
	var f evalFlags
	cmd := &cobra.Command{
		Use:   "eval DATA",
		Short: "Measure a method on a generated set, a file or a folder",
		Example: `  wend eval tsp:20 --checkpoint runs/quick
  wend eval cvrp:100,seed=7,count=500 --method savings
  wend eval tsplib/ --method lin-kernighan --time 5s --reference best-known.csv`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := cmp.Or(positive(cmd, "first", f.first), positive(cmd, "time", f.time)); err != nil {
				return err
			}
			if f.method == "" && f.givesHeat() {
				f.method = "dpdp"
			}
			f.method = cmp.Or(f.method, "greedy")
			return f.run(cmd.Context(), c, args[0])
		},
	}
	f.bind(cmd, "greedy, or dpdp with a heatmap or its network")
	bindReading(cmd, &f.reading)
	f.bindFirst(cmd)
	cmd.Flags().StringVar(&f.reference, "reference", "", "best-known costs: a CSV by file name, or one a line by position")
	cmd.Flags().StringVar(&f.out, "out", "", "write each solution as a line of this .jsonl file")
	return cmd
}

func (f *evalFlags) run(ctx context.Context, c *console, source string) error {
	evaluation, err := f.evaluation(c, source)
	if err != nil {
		return err
	}
	result := &evalResult{Data: source, folder: evaluation.Data.Folder, weights: f.weights(evaluation.Solver)}
	var summary *eval.Summary
	var stopped error
	measure := func(lines io.Writer) error {
		summary, stopped = watch(ctx, c, evaluation, result, lines)
		if errors.Is(stopped, context.Canceled) && len(summary.Costs) > 0 {
			return nil // what has finished is worth keeping
		}
		return stopped
	}
	if f.out == "" {
		err = measure(nil)
	} else {
		err = atomicfile.Write(f.out, measure)
	}
	if err != nil {
		return cmp.Or(stopped, err)
	}
	result.summarize(summary)
	if err := report(c, result, result.write); err != nil {
		return err
	}
	if stopped != nil {
		return fmt.Errorf("%w after %d of %d instances", stopped, result.Count, evaluation.Data.Count)
	}
	if unread := evaluation.Data.Unreadable; len(unread) > 0 {
		return fmt.Errorf("the result leaves out %s: %s", show.Count(len(unread), "unreadable file"), unread[0].Reason)
	}
	return nil
}

func (f *evalFlags) evaluation(c *console, source string) (e *eval.Evaluation, err error) {
	e = new(eval.Evaluation)
	if f.bound {
		e.Bound = eval.LowerBound
	}
	if e.Data, err = f.open(source); err != nil {
		return nil, err
	}
	if f.reference != "" {
		if e.References, err = formats.ReadReferences(f.reference); err != nil {
			return nil, err
		}
	}
	inputs := append(slices.Clone(e.Data.Files), f.reference, f.checkpoint, f.heatmap)
	for _, file := range e.Data.Files {
		if solution, ok := formats.SolutionBeside(file); ok {
			inputs = append(inputs, solution)
		}
	}
	for _, file := range e.Data.Unreadable {
		inputs = append(inputs, filepath.Join(source, file.Name))
	}
	if err := checkOutput(f.out, inputs...); err != nil {
		return nil, err
	}
	if slices.Contains([]string{".csv", ".sol", ".tour"}, strings.ToLower(filepath.Ext(f.out))) {
		return nil, fmt.Errorf("%s: eval writes a line of JSON for each solution; end the name in .jsonl", f.out)
	}
	f.noteUnknown(c, e.Data)
	heatmaps, err := readHeatmaps(f.heatmap, e.Data.Count)
	if err != nil {
		return nil, err
	}
	e.Solver, err = f.solver(c, 1, heatmaps)
	return e, err
}

// noteUnknown names the files that may have been meant as instances.
func (f *evalFlags) noteUnknown(c *console, data *eval.Data) {
	names := slices.DeleteFunc(slices.Clone(data.Unknown), func(name string) bool {
		path := filepath.Join(data.Name, name)
		return sameFile(path, f.reference) || sameFile(path, f.out)
	})
	if len(names) > 0 {
		c.notef("note: left out %s in no known format, such as %s; wend solve FILE says why", show.Count(len(names), "file"), names[0])
	}
}

// watch runs an evaluation with its progress shown. It gathers the entries in
// result, and writes them to lines unless that is nil.
func watch(ctx context.Context, c *console, e *eval.Evaluation, result *evalResult, lines io.Writer) (*eval.Summary, error) {
	bar, began := c.newProgress(), time.Now()
	defer bar.clear()
	ctx = noteFirstLongRun(ctx, c)
	e.Progress = func(done int) { bar.count(done, e.Data.Count, began) }
	e.Each = func(entry eval.Entry) error {
		result.add(entry)
		if entry.ReferenceFault != nil {
			bar.notef("warning: the reference %v", entry.ReferenceFault)
		}
		if lines == nil {
			return nil
		}
		line := newSolved(entry.Instance, entry.Result)
		line.Reference, line.Gap = known(entry.Reference), known(eval.Gap(entry.Cost, entry.Reference))
		return json.NewEncoder(lines).Encode(line)
	}
	summary, err := e.Run(ctx)
	if err == nil && e.References != nil && len(summary.Gaps) == 0 {
		bar.notef("warning: the reference file has a cost for none of these instances")
	}
	return summary, err
}
