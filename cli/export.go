package cli

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"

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
			if err := canExport(out); err != nil {
				return err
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

// canExport refuses a name that would cost a run its checkpoint, or a user another file.
func canExport(path string) error {
	if !strings.EqualFold(filepath.Ext(path), ".safetensors") {
		return errors.New("export needs --out, a file whose name ends in .safetensors")
	}
	name := filepath.Base(path)
	if _, err := os.Stat(path); err == nil && (name == checkpoints.Latest || name == checkpoints.Best) {
		return fmt.Errorf("writing %s would replace a run's checkpoint; choose another name", path)
	}
	return nil
}
