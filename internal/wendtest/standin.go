package wendtest

import (
	"os"
	"path"
	"path/filepath"
	"strings"
	"testing"
)

// A square and its diagonal, as METIS lists them.
const graph = "4 5\n2 3 4\n1 3\n1 2 4\n1 3\n"

// standIns make the files whose names match a pattern. The first match counts.
var standIns = []struct{ pattern, command, text string }{
	{pattern: "runs/quick", command: "train quick"},
	{pattern: "runs/cvrp", command: "train quick-cvrp20"},
	{pattern: "runs/heatmap-cvrp", command: "train heatmap-cvrp --set problem.size=8"},
	{pattern: "*.tsp", command: "generate tsp:12,count=1"},
	{pattern: "*.vrp", command: "generate cvrp:8,count=1"},
	{pattern: "*.pkl", command: "generate tsp:12,count=2"},
	{pattern: "cities.csv", command: "generate tsp:12,count=1"},
	{pattern: "solved/", command: "generate cvrp:8,count=2"},
	{pattern: "*/", command: "generate tsp:12,count=2"},
	{pattern: "best-known.csv", text: "1\n1\n"},
	{pattern: "*.graph", text: graph},
	{pattern: "G124.02", text: graph},
	{pattern: "study.toml", text: "data = 'tsp:12'\nmethods = ['greedy', '2opt']\n"},
}

// standIn makes the file that a word of a command names, unless it exists or the
// word names none. Any other table is the one that the page shows first.
func standIn(t *testing.T, root string, page Page, name string) {
	t.Helper()
	if _, err := os.Stat(name); err == nil {
		return
	}
	for _, s := range standIns {
		if match, _ := path.Match(s.pattern, name); match && s.command != "" {
			succeed(t, page, shorten(t, append(strings.Fields(s.command), "--out", name)))
			return
		} else if match {
			check(t, os.WriteFile(name, []byte(s.text), 0o666))
			return
		}
	}
	switch tables := page.Blocks("csv"); {
	case path.Ext(name) == ".csv" && tables != nil:
		check(t, os.WriteFile(name, []byte(tables[0]), 0o666))
	case path.Ext(name) == ".pt":
		copyFile(t, filepath.Join(root, "checkpoints/testdata/imports/am-tsp/epoch-0.pt"), name)
	case strings.HasPrefix(name, "examples/"):
		copyFile(t, filepath.Join(root, name), name)
	}
}

func copyFile(t *testing.T, from, to string) {
	t.Helper()
	data, err := os.ReadFile(from)
	check(t, err)
	check(t, os.MkdirAll(filepath.Dir(to), 0o777))
	check(t, os.WriteFile(to, data, 0o666))
}
