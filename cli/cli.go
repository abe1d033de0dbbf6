package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"path/filepath"
	"runtime/debug"
	"strings"
	"syscall"

	"github.com/spf13/cobra"

	"github.com/wend/wend/internal/version"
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
	name := strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe")
	c := &console{stdout: os.Stdout, stderr: os.Stderr, name: name, program: invocation()}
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
	return (&console{stdout: stdout, stderr: stderr, name: "wend", program: "wend"}).run(ctx, args)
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
		Use:   c.name,
		Short: "Train routing policies, and measure them against heuristics",
		Long: "Train routing policies, and measure them against heuristics.\n" +
			"The manual is at https://github.com/wend/wend#manual",
		Example: `  wend train quick
  wend eval tsp:20 --checkpoint runs/quick
  wend solve cities.csv --plot tour.svg`,
		Version:       version.String(),
		SilenceErrors: true,
		SilenceUsage:  true,
		Args:          refuseUnknownCommand,
		RunE:          func(cmd *cobra.Command, _ []string) error { return cmd.Help() },
	}
	root.SetOut(c.stdout)
	root.SetErr(c.stderr)
	root.SetVersionTemplate("wend version " + root.Version + "\n") // also in a program of another name
	root.SetFlagErrorFunc(explainFlag)
	root.PersistentFlags().BoolVar(&c.json, "json", false, "print the result as one JSON object")
	addGroup(root, "Main commands:", trainCommand(c), evalCommand(c), solveCommand(c), compareCommand(c), listCommand(c))
	addGroup(root, "Tools:", checkCommand(c), generateCommand(c), exportCommand(c), estimateCommand(c), benchCommand(c))
	return root
}

// addGroup adds commands that the help shows under one title.
func addGroup(root *cobra.Command, title string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: title, Title: title})
	for _, cmd := range commands {
		cmd.GroupID = title
		addCompletion(cmd)
		root.AddCommand(cmd)
	}
}
