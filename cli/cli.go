package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/wend/wend/configs"
)

const (
	exitError       = 1
	exitInterrupted = 130 // as shells report Ctrl-C
)

// Main runs the command in os.Args, and exits. The first Ctrl-C or SIGTERM asks
// the command to stop with what it has; a second ends the process at once.
func Main() {
	paceCollector()
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	context.AfterFunc(ctx, stop)
	c := &console{stdout: os.Stdout, stderr: os.Stderr, program: invocation()}
	os.Exit(c.run(ctx, os.Args[1:]))
}

// invocation is how the program was started. What go run builds is temporary.
func invocation() string {
	if info, ok := debug.ReadBuildInfo(); ok && strings.Contains(os.Args[0], "go-build") {
		return "go run " + strings.Replace(info.Path, info.Main.Path, ".", 1)
	}
	return shellWord(os.Args[0])
}

// Run runs one command, and returns its exit code. Results go to stdout;
// progress, and an error as one line, go to stderr.
func Run(ctx context.Context, args []string, stdout, stderr io.Writer) int {
	return (&console{stdout: stdout, stderr: stderr, program: "wend"}).run(ctx, args)
}

func (c *console) run(ctx context.Context, args []string) int {
	root := newRoot(c)
	root.SetArgs(append([]string{}, args...)) // nil would mean os.Args
	err := root.ExecuteContext(ctx)
	defer c.ranks.Leave()
	if err = c.ranks.Agree(err); err == nil {
		return 0
	}
	message, code := strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "; "), exitError
	if errors.Is(err, context.Canceled) {
		message, code = strings.ReplaceAll(message, context.Canceled.Error(), "interrupted"), exitInterrupted
	}
	fmt.Fprintln(c.stderr, "wend:", message)
	return code
}

func newRoot(c *console) *cobra.Command {
	root := &cobra.Command{
		Use:   "wend",
		Short: "Train routing policies, and measure them against heuristics",
		Example: `  wend train quick
  wend eval tsp:20 --checkpoint runs/quick
  wend solve cities.csv --plot tour.svg`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	})
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print the result as one JSON object")
	root.AddCommand(trainCommand(c), evalCommand(c), compareCommand(c), estimateCommand(c), solveCommand(c), checkCommand(c),
		exportCommand(c), generateCommand(c), benchCommand(c), listCommand(c))
	return root
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	var names []string
	for _, cmd := range root.Commands() {
		names = append(names, cmd.Name())
	}
	return &configs.NameError{Kind: "command", Name: args[0], Known: names}
}

// exactArgs answers a wrong number of arguments with the command's usage.
func exactArgs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) != n {
			return fmt.Errorf("wrong number of arguments (%d); the usage is: %s", len(args), cmd.UseLine())
		}
		return nil
	}
}

// version is that of the module which the program was built from.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
