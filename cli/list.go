package cli

import (
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
	"github.com/wend/wend/rl"
	"github.com/wend/wend/study"
)

// listed is one registered part, or a preset.
type listed struct {
	Name    string `json:"name"`
	Summary string `json:"summary"`
	// Keys are key=default, as a spec or --set writes them.
	Keys     []string `json:"keys,omitempty"`
	Problems []string `json:"problems,omitempty"`
	// Recipe and Compute say how a shipped network was trained.
	Recipe  []string `json:"recipe,omitempty"`
	Compute string   `json:"compute,omitempty"`
}

var listKinds = []string{"problems", "methods", "checkpoints", "presets", "studies", "estimators", "encoders", "formats"}

func listCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:       "list [KIND]",
		Short:     "List the " + strings.Join(listKinds, ", "),
		ValidArgs: listKinds,
		Args:      cobra.MaximumNArgs(1),
		RunE: func(_ *cobra.Command, args []string) error {
			lists := map[string][]listed{
				"problems": partsOf(&problem.Problems), "methods": methods(), "checkpoints": shipped(),
				"presets": presets(configs.Presets()), "studies": presets(study.Presets()),
				"estimators": partsOf(&rl.Estimators), "encoders": partsOf(&nn.Encoders), "formats": partsOf(&formats.Readers),
			}
			if len(args) == 1 {
				if !slices.Contains(listKinds, args[0]) {
					return &configs.NameError{Kind: "kind of list", Name: args[0], Known: listKinds}
				}
				maps.DeleteFunc(lists, func(kind string, _ []listed) bool { return kind != args[0] })
			}
			return report(c, lists, func(w io.Writer) { writeLists(w, lists) })
		},
	}
}

func partsOf[T any](registry *configs.Registry[T]) []listed {
	var parts []listed
	for _, name := range registry.Names() {
		part := listed{Name: name, Summary: registry.Summary(name)}
		for _, setting := range registry.Defaults(name) {
			part.Keys = append(part.Keys, setting.String())
		}
		parts = append(parts, part)
	}
	return parts
}

func methods() []listed {
	solves := map[string][]string{}
	for _, name := range problem.Problems.Names() {
		if p, err := problem.Problems.New(name, nil); err == nil {
			for _, method := range eval.MethodsFor(name, p) {
				solves[method] = append(solves[method], name)
			}
		}
	}
	parts := partsOf(&eval.Methods)
	for i := range parts {
		parts[i].Problems = solves[parts[i].Name]
	}
	return parts
}

func shipped() []listed {
	var parts []listed
	for _, network := range checkpoints.Shipped() {
		parts = append(parts, listed{Name: network.Name, Summary: network.Scores, Recipe: network.Recipe, Compute: network.Compute})
	}
	return parts
}

func presets(all []configs.Preset) []listed {
	var parts []listed
	for _, preset := range all {
		parts = append(parts, listed{Name: preset.Name, Summary: preset.Summary})
	}
	return parts
}

func writeLists(w io.Writer, lists map[string][]listed) {
	gap := ""
	for _, kind := range listKinds {
		if lists[kind] == nil {
			continue
		}
		fmt.Fprintf(w, "%s%s\n", gap, strings.ToUpper(kind))
		gap = "\n"
		for i, part := range lists[kind] {
			if i > 0 && part.Summary == lists[kind][i-1].Summary {
				part.Summary = "the same"
			}
			fmt.Fprintf(w, "  %s\t%s\n", part.Name, part.Summary)
			if part.Problems != nil {
				fmt.Fprintf(w, "\t  for:  %s\n", strings.Join(part.Problems, " "))
			}
			if part.Keys != nil {
				fmt.Fprintf(w, "\t  keys: %s\n", strings.Join(part.Keys, " "))
			}
			if part.Recipe != nil {
				fmt.Fprintf(w, "\t  trained in %s by\n\t    %s\n", part.Compute, strings.Join(part.Recipe, "\n\t    "))
			}
		}
	}
}
