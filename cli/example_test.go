package cli_test

import (
	"context"
	"io"
	"os"

	"github.com/wend/wend/cli"
)

func ExampleRun() {
	cli.Run(context.Background(), []string{"eval", "tsp:20", "--method", "sampel:64"}, io.Discard, os.Stdout)
	// Output: wend: unknown method "sampel"; did you mean sample?
}
