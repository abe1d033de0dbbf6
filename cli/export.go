package cli

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/wend/wend/checkpoints"
)

// exportResult is what export prints.
type exportResult struct {
	Checkpoint string `json:"checkpoint"`
}

func exportCommand(c *console) *cobra.Command {
	var out string
	cmd := &cobra.Command{
		Use:     "export CHECKPOINT --out FILE",
		Short:   "Write a checkpoint's weights alone, in 16 bits, for sharing",
		Example: "  wend export runs/quick --out quick.safetensors",
		Args:    exactArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			if out == "" {
				return errors.New("export needs --out, the file to write")
			}
			checkpoint, err := checkpoints.Load(args[0])
			if err != nil {
				return err
			}
			if err := checkOutput(out, args[0], checkpoint.Path); err != nil {
				return err
			}
			if err := checkpoint.Export(out); err != nil {
				return err
			}
			return report(c, exportResult{out}, func(w io.Writer) { fmt.Fprintln(w, "wrote", out) })
		},
	}
	cmd.Flags().StringVar(&out, "out", "", "the .safetensors file to write")
	return cmd
}
