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
	// Keys are key=default, as a spec or --set writes them, or a key alone if it
	// is unset by default.
	Keys     []string `json:"keys,omitempty"`
	Problems []string `json:"problems,omitempty"`
	// Recipe and Compute say how a shipped network was trained.
	Recipe  []string `json:"recipe,omitempty"`
	Compute string   `json:"compute,omitempty"`
}

var listKinds = []string{"problems", "methods", "checkpoints", "presets", "studies", "estimators", "encoders", "formats"}

func listCommand(c *console) *cobra.Command {
	return &cobra.Command{
		Use:     "list [KIND]",
		Short:   "List the " + strings.Join(listKinds, ", "),
		Example: "  wend list methods",
		Args:    cobra.MaximumNArgs(1),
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
			part.Keys = append(part.Keys, strings.TrimSuffix(setting.String(), "="))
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
	gap, keyed := "", false
	for _, kind := range listKinds {
		if lists[kind] == nil {
			continue
		}
		fmt.Fprintf(w, "%s%s\n", gap, strings.ToUpper(kind))
		gap = "\n"
		for parts := lists[kind]; len(parts) > 0; {
			alike := leadingAlike(parts)
			parts[0].write(w, alike, len(lists) == 1)
			parts, keyed = parts[1+len(alike):], keyed || parts[0].Keys != nil
		}
	}
	if keyed {
		fmt.Fprintln(w, "\nKeys are shown with their defaults. Where that is absent or 0, the manual says what is chosen.")
	}
}

// leadingAlike names the parts that follow the first and differ from it only in name.
func leadingAlike(parts []listed) (names []string) {
	for _, part := range parts[1:] {
		if part.Summary != parts[0].Summary || parts[0].Keys != nil || part.Keys != nil || part.Problems != nil {
			break
		}
		names = append(names, part.Name)
	}
	return names
}

func (l listed) write(w io.Writer, alike []string, withRecipe bool) {
	const namesPerLine = 6
	fmt.Fprintf(w, "  %s\t%s\n", l.Name, l.Summary)
	for names := range slices.Chunk(alike, namesPerLine) {
		fmt.Fprintf(w, "\t  also: %s\n", strings.Join(names, " "))
	}
	if l.Problems != nil {
		fmt.Fprintf(w, "\t  for:  %s\n", strings.Join(l.Problems, " "))
	}
	if l.Keys != nil {
		fmt.Fprintf(w, "\t  keys: %s\n", strings.Join(l.Keys, " "))
	}
	if l.Recipe != nil && withRecipe {
		fmt.Fprintf(w, "\t  trained in %s by\n\t    %s\n", l.Compute, strings.Join(l.Recipe, "\n\t    "))
	}
}
