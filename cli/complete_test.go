package cli_test

import (
	"regexp"
	"slices"
	"strings"
	"testing"
)

// completions are what a shell offers for the last word of a line, and its directive.
func completions(t *testing.T, line string) (offered []string, directive string) {
	t.Helper()
	stdout, _, _ := wendArgs(t, append([]string{"__completeNoDesc"}, strings.Split(line, " ")...))
	offered = strings.Fields(stdout)
	return offered[:len(offered)-1], offered[len(offered)-1]
}

func TestCompletionOffersNamesKeysAndPaths(t *testing.T) {
	inFolder(t, map[string]string{"runs/mine/latest.safetensors": "", "quiet.toml": "", "tsplib/a.tsp": ""})
	for line, want := range map[string]string{
		"train qui":                          "quick quiet.toml",
		"train runs/":                        "runs/mine",
		"train --from heatmap-c":             "heatmap-cvrp",
		"train quick --set train.lea":        "train.learning_rate=",
		"train quick --set rl.sam":           "rl.samples=",
		"train quick --set rl.estimator=un":  "rl.estimator=unordered-set",
		"train quick --steps ":               "",
		"train quick ":                       "",
		"compare heur":                       "heuristics",
		"eval tsp":                           "tsp: tsptw: tsplib",
		"eval cvrp:50,seed=7,c":              "cvrp:50,seed=7,count= cvrp:50,seed=7,clusters= cvrp:50,seed=7,capacity=",
		"eval tsp:20 --checkpoint r":         "runs/mine runs",
		"eval tsp:20 --method greedy+or":     "greedy+or-opt",
		"eval tsp:20 --method sample:64,tem": "sample:64,temperature=",
		"solve a.vrp --problem sd":           "sdvrp",
		"solve a.csv --format csv,cap":       "csv,capacity=",
		"bench tr":                           "train",
		"bench greedy cv":                    "cvrp",
		"list est":                           "estimators",
	} {
		if got, directive := completions(t, line); !slices.Equal(got, strings.Fields(want)) || directive == ":0" {
			t.Errorf("%q offers %q with the directive %s, want %q", line, got, directive, want)
		}
	}
	for _, line := range []string{"solve ", "eval tsplib/", "train ./", "solve a.tsp --out "} {
		if got, directive := completions(t, line); len(got) > 0 || directive != ":0" {
			t.Errorf("%q offers %q with the directive %s, and not the shell's files", line, got, directive)
		}
	}
}

func TestEveryOfferedValueIsKnown(t *testing.T) {
	inFolder(t, map[string]string{"a.tsp": rectangle})
	for _, line := range []string{"solve a.tsp --rounding ", "solve a.tsp --precision ", "generate a.tsp --out set/ --format ", "list "} {
		offered, _ := completions(t, line)
		if len(offered) == 0 {
			t.Errorf("%q offers nothing", line)
		}
		for _, value := range offered {
			if _, stderr, _ := wend(t, line+value); regexp.MustCompile("unknown|did you mean|the choices").MatchString(stderr) {
				t.Errorf("%s%s: %s", line, value, stderr)
			}
		}
	}
}

func TestEachShellHasAScript(t *testing.T) {
	for _, shell := range []string{"bash", "zsh", "fish", "powershell"} {
		wantText(t, succeed(t, "completion "+shell), "__complete", "wend")
	}
}
