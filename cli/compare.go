package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/study"
)

type compareFlags struct {
	computeFlags
	settings []string
	out      string
	rerun    bool
}

func compareCommand(c *console) *cobra.Command {
	var f compareFlags
	cmd := &cobra.Command{
		Use:   "compare PRESET|FILE.toml",
		Short: "Run a study of several methods, and write its tables and report",
		Long:  "Run a study. Finished cells are stored in --out, so the same command resumes, and a new method costs only itself.",
		Example: `  wend compare heuristics
  wend compare study.toml --set first=100 --set 'seeds=[1,2,3]'`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := c.join(); err != nil {
				return err
			}
			if cmd.Flags().Changed("seed") {
				f.settings = append(f.settings, fmt.Sprint("seeds=", f.seed))
			}
			f.out = cmp.Or(f.out, filepath.Join("studies", strings.TrimSuffix(filepath.Base(args[0]), ".toml")))
			return f.run(cmd.Context(), c, args[0])
		},
	}
	f.bind(cmd)
	flags := cmd.Flags()
	flags.StringArrayVar(&f.settings, "set", nil, "change a key of the study, as first=100; may be repeated")
	flags.StringVar(&f.out, "out", "", "the study's folder (default studies/NAME)")
	flags.BoolVar(&f.rerun, "rerun", false, "compute again what the folder has stored")
	return cmd
}

func (f *compareFlags) run(ctx context.Context, c *console, name string) error {
	compute, err := f.compute()
	if err != nil {
		return err
	}
	s, err := study.Load(ctx, name, f.settings...)
	if joined, ok := err.(interface{ Unwrap() []error }); ok && len(joined.Unwrap()) > 1 {
		c.notef("%v", err)
		err = fmt.Errorf("%s has %d mistakes, and nothing was run", name, len(joined.Unwrap()))
	}
	if err != nil {
		return err
	}
	for _, note := range s.Notes {
		c.notef("note: %s", note)
	}
	compute.Ranks = c.ranks
	bar := c.newProgress()
	result, err := s.Run(ctx, study.Options{
		Dir: f.out, Rerun: f.rerun, Compute: compute,
		Progress: func(p study.Progress) { bar.update(p.Done, p.Remaining, show.Line(p.Status)) },
	})
	bar.clear()
	if errors.Is(err, context.Canceled) {
		return fmt.Errorf("%w; %s keeps what has finished, and the command resumes without --rerun", err, f.out)
	}
	if err != nil || result == nil {
		return err
	}
	return report(c, result, func(w io.Writer) {
		result.WriteText(w)
		fmt.Fprintf(w, "%d computed, %d reused. The report is %s, beside the tables and plots.\n", result.Computed, result.Reused, result.Report)
	})
}
