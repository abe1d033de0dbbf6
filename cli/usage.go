package cli

import (
	"errors"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wend/wend/configs"
)

// foreignFlags say what wend has in place of the flags of PyTorch programs.
var foreignFlags = map[string]string{
	"train lr":         "--set train.learning_rate=X",
	"train lr_model":   "--set train.learning_rate=X",
	"train batch":      "--set train.batch=N",
	"train batch_size": "--set train.batch=N",
	"train epochs":     "--steps or --time",
	"train n_epochs":   "--steps or --time",
	"train problem":    "--set problem.name=NAME",
	"train size":       "--set problem.size=N",
	"train graph_size": "--set problem.size=N",
	"train baseline":   "--set rl.estimator=NAME",
	"train resume":     "the same command again, or wend train FOLDER",
	"train checkpoint": "--from",
	"train load_path":  "--from",
	"train output_dir": "--out",

	"eval model":           "--checkpoint",
	"eval decode_strategy": "--method",
	"eval width":           "--method sample:K or --method beam:K",
	"eval val_size":        "--first",
}

// explainFlag adds what to do to the error about a flag.
func explainFlag(cmd *cobra.Command, err error) error {
	unknown, ok := errors.AsType[*pflag.NotExistError](err)
	if !ok || unknown.GetSpecifiedShortnames() != "" {
		return fmt.Errorf("%w; see %s --help", err, cmd.CommandPath())
	}
	name := unknown.GetSpecifiedName()
	if ours, ok := foreignFlags[cmd.Name()+" "+strings.ReplaceAll(name, "-", "_")]; ok {
		return fmt.Errorf("%w; use %s", err, ours)
	}
	if strings.Contains(name, ".") && cmd.Flag("set") != nil {
		return fmt.Errorf("%w; use --set %s=VALUE", err, name)
	}
	var known []string
	cmd.Flags().VisitAll(func(flag *pflag.Flag) { known = append(known, flag.Name) })
	return fmt.Errorf("%w%s", err, configs.Suggest(name, known))
}

func refuseUnknownCommand(root *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	names := []string{"--version"}
	for _, cmd := range root.Commands() {
		if !cmd.Hidden {
			names = append(names, cmd.Name())
		}
	}
	return &configs.NameError{Kind: "command", Name: args[0], Known: names}
}

// exactArgs answers a wrong number of arguments with the command's usage.
func exactArgs(n int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		switch {
		case len(args) == n:
			return nil
		case len(args) > n && strings.Contains(args[n], "=") && cmd.Flag("set") != nil:
			return fmt.Errorf("a key is changed by a flag: --set %s", shellWord(args[n]))
		}
		example, _, _ := strings.Cut(strings.TrimSpace(cmd.Example), "\n")
		return fmt.Errorf("wrong number of arguments (%d); the usage is %s, as in: %s", len(args), cmd.UseLine(), example)
	}
}
