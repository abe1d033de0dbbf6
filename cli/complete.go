package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
	"github.com/wend/wend/rl"
	"github.com/wend/wend/study"
)

// A completer gives the words that may be meant by what is typed so far.
type completer struct {
	choices func(typed string) []listed
	// paths is set where a file or a folder will do as well.
	paths bool
}

var (
	completeCheckpoint = completer{func(string) []listed { return append(shipped(), runFolders()...) }, true}
	completeData       = completer{setChoices, true}
	completeProblem    = completer{choices: func(string) []listed { return partsOf(&problem.Problems) }}
	completePath       = completer{func(string) []listed { return nil }, true}
	completeNothing    = oneOf()
)

// argumentCompleters are by command, and then by position.
var argumentCompleters = map[string][]completer{
	"train":    {{func(string) []listed { return append(presets(configs.Presets()), runFolders()...) }, true}},
	"compare":  {{func(string) []listed { return presets(study.Presets()) }, true}},
	"eval":     {completeData},
	"estimate": {completeData},
	"generate": {completeData},
	"solve":    {completePath},
	"check":    {completePath, completePath},
	"export":   {completeCheckpoint},
	"bench":    {{choices: func(typed string) []listed { return append(words("train"), methodChoices(typed)...) }}, completeProblem},
	"list":     {oneOf(listKinds...)},
}

// flagCompleters are by flag or, before that, by command and flag. Other flags name files.
var flagCompleters = map[string]completer{
	"checkpoint": completeCheckpoint, "from": completeCheckpoint, "problem": completeProblem,
	"method": {choices: methodChoices}, "set": {choices: settingChoices}, "compare set": completeNothing,
	"format": {choices: func(typed string) []listed { return specChoices(&formats.Readers, "", typed) }}, "generate format": oneOf(writtenFormats...),
	"device": oneOf(devices...), "precision": oneOf("fp32", "bf16"), "rounding": oneOf(roundings...),
}

// addCompletion tells a command's shell completion what its arguments and flags take.
func addCompletion(cmd *cobra.Command) {
	cmd.ValidArgsFunction = func(cmd *cobra.Command, args []string, typed string) ([]string, cobra.ShellCompDirective) {
		if completers := argumentCompleters[cmd.Name()]; len(args) < len(completers) {
			return completers[len(args)].complete(cmd, args, typed)
		}
		return completeNothing.complete(cmd, args, typed)
	}
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		c, ok := flagCompleters[cmd.Name()+" "+flag.Name]
		if !ok {
			c, ok = flagCompleters[flag.Name]
		}
		if !ok && flag.Value.Type() != "string" {
			c, ok = completeNothing, true
		}
		if ok {
			_ = cmd.RegisterFlagCompletionFunc(flag.Name, c.complete) // It fails only for a flag that is absent or has one.
		}
	})
}

func (c completer) complete(_ *cobra.Command, _ []string, typed string) (found []string, directive cobra.ShellCompDirective) {
	matching := func(choices []listed) {
		for _, choice := range choices {
			if strings.HasPrefix(choice.Name, typed) {
				found = append(found, cobra.CompletionWithDesc(choice.Name, choice.Summary))
			}
		}
	}
	if matching(c.choices(typed)); c.paths && found == nil {
		return nil, cobra.ShellCompDirectiveDefault
	} else if c.paths { // A shell offers paths only if it is given no words.
		matching(pathsBeside(typed))
	}
	directive = cobra.ShellCompDirectiveNoFileComp
	if word, _, _ := strings.Cut(strings.Join(found, "\t"), "\t"); strings.TrimRight(word, ":=") != word {
		directive |= cobra.ShellCompDirectiveNoSpace
	}
	return found, directive
}

func oneOf(names ...string) completer {
	return completer{choices: func(string) []listed { return words(names...) }}
}

func words(names ...string) (choices []listed) {
	for _, name := range names {
		choices = append(choices, listed{Name: name})
	}
	return choices
}

// pathsBeside lists the folder that is being typed, less its hidden files.
func pathsBeside(typed string) (choices []listed) {
	folder, _ := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(folder))
	for _, entry := range entries {
		if !strings.HasPrefix(entry.Name(), ".") && !isRun(folder+entry.Name()) {
			choices = append(choices, listed{Name: folder + entry.Name()})
		}
	}
	return choices
}

// runFolders are the runs in their default place.
func runFolders() (choices []listed) {
	found, _ := filepath.Glob(filepath.Join(runsFolder, "*", checkpoints.Latest))
	for _, path := range found {
		choices = append(choices, listed{Name: filepath.Dir(path), Summary: "a run"})
	}
	return choices
}

// specChoices are a registry's names or, after a comma, the named part's keys.
// Each follows the text before.
func specChoices[T any](registry *configs.Registry[T], before, typed string, moreKeys ...string) (choices []listed) {
	comma := strings.LastIndex(typed, ",")
	if comma < 0 {
		choices = partsOf(registry)
		for i := range choices {
			choices[i].Name = before + choices[i].Name
		}
		return choices
	}
	for _, setting := range registry.Defaults(typed[:strings.IndexAny(typed, ":,")]) {
		moreKeys = append(moreKeys, setting.Key)
	}
	for _, key := range moreKeys {
		choices = append(choices, listed{Name: before + typed[:comma+1] + key + "="})
	}
	return choices
}

// methodChoices complete the last method of a chain.
func methodChoices(typed string) []listed {
	last := strings.LastIndex(typed, "+") + 1
	return specChoices(&eval.Methods, typed[:last], typed[last:])
}

// setChoices complete a generated set.
func setChoices(typed string) []listed {
	choices := specChoices(&problem.Problems, "", typed, "seed", "count")
	if !strings.Contains(typed, ",") {
		for i := range choices {
			choices[i].Name += ":"
		}
	}
	return choices
}

// settingChoices are the keys of a config, and the names that choose its parts.
func settingChoices(typed string) []listed {
	switch key, _, hasValue := strings.Cut(typed, "="); {
	case key == "problem.name" && hasValue:
		return specChoices(&problem.Problems, key+"=", "")
	case key == "model.encoder" && hasValue:
		return specChoices(&nn.Encoders, key+"=", "")
	case key == "rl.estimator" && hasValue:
		return specChoices(&rl.Estimators, key+"=", "")
	}
	keys := slices.Concat(partKeys("problem", &problem.Problems), partKeys("model", &nn.Encoders), partKeys("rl", &rl.Estimators))
	for _, kind := range []string{configs.PolicyRun, configs.HeatmapRun} {
		run := configs.Default()
		run.Kind = kind
		for _, setting := range run.Settings() {
			keys = append(keys, setting.Key+"=")
		}
	}
	slices.Sort(keys)
	return words(slices.Compact(keys)...)
}

func partKeys[T any](table string, registry *configs.Registry[T]) (keys []string) {
	for _, name := range registry.Names() {
		for _, setting := range registry.Defaults(name) {
			keys = append(keys, table+"."+setting.Key+"=")
		}
	}
	return keys
}
