package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

var writtenFormats = []string{"csv", "json", "jsonl", "npz", "pkl", "tsplib", "tsptw"}

type generateFlags struct {
	dataFlags
	out, format string
	seed        uint32
}

// generateResult is what generate prints.
type generateResult struct {
	Out   string `json:"out"`
	Count int    `json:"count"`
	Notes string `json:"notes,omitempty"`
}

func generateCommand(c *console) *cobra.Command {
	var f generateFlags
	cmd := &cobra.Command{
		Use:   "generate DATA --out PATH",
		Short: "Write a generated set as files, or convert files to another format",
		Example: `  wend generate tsp:100 --out tsp100.npz
  wend generate cvrp:50,count=20,points=clustered --out cvrp50/ --format vrp`,
		Args: exactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			source := args[0]
			if f.out == "" {
				return errors.New("generate needs --out PATH")
			}
			if err := positive(cmd, "first", f.first); err != nil {
				return err
			}
			if cmd.Flags().Changed("seed") && problem.IsSet(source) {
				source += fmt.Sprintf(",seed=%d", f.seed)
			}
			return f.run(cmd.Context(), c, source)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.out, "out", "", "a file, or a folder for formats that hold one instance each")
	flags.StringVar(&f.format, "format", "", "one of "+strings.Join(writtenFormats, ", ")+" (default by the suffix of --out)")
	flags.StringVar(&f.reading.Problem, "problem", "", "read files as this problem")
	flags.StringVar(&f.reading.Rounding, "rounding", "", "replace the files' rounding of distances")
	flags.Uint32Var(&f.seed, "seed", 1234, "the same as seed=N in a generated set's name")
	f.bindFirst(cmd)
	return cmd
}

func (f *generateFlags) run(ctx context.Context, c *console, source string) error {
	data, err := f.openWhole(source)
	if err != nil {
		return err
	}
	for _, input := range data.Files {
		if sameFile(f.out, input) || sameFile(f.out, filepath.Dir(input)) {
			return fmt.Errorf("writing to %s could overwrite the input %s; choose another path", f.out, input)
		}
	}
	var instances []*problem.Instance
	for instance, err := range data.All() {
		if err := errors.Join(err, ctx.Err()); err != nil {
			return err
		}
		instances = append(instances, instance)
	}
	result := generateResult{Out: f.out, Count: len(instances)}
	if result.Notes, err = formats.WriteInstances(f.out, instances, f.format); err != nil {
		return err
	}
	if result.Notes != "" {
		c.notef("note: %s", result.Notes)
	}
	return report(c, result, func(w io.Writer) {
		fmt.Fprintf(w, "wrote %s to %s\n", show.Count(result.Count, "instance"), result.Out)
	})
}
