package wendtest

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/cli"
)

// A Page is a Markdown file of the manual.
type Page struct{ Path, Text string }

// Manual reads the README, the changelog and the docs of the checkout at root.
func Manual(t *testing.T, root string) (pages []Page) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	for _, path := range append(paths, filepath.Join(root, "README.md"), filepath.Join(root, "CHANGELOG.md")) {
		text, err := os.ReadFile(path)
		check(t, err)
		pages = append(pages, Page{path, strings.ReplaceAll(string(text), "\r\n", "\n")})
	}
	return pages
}

var fenced = regexp.MustCompile("(?ms)^```(\\w*)\n(.*?)^```$")

// Blocks are the page's code in one language.
func (p Page) Blocks(language string) (blocks []string) {
	for _, match := range fenced.FindAllStringSubmatch(p.Text, -1) {
		if match[1] == language {
			blocks = append(blocks, match[2])
		}
	}
	return blocks
}

// Prose is the page without its code.
func (p Page) Prose() string { return fenced.ReplaceAllString(p.Text, "") }

// RunManual runs the commands that follow the pattern program in the manual's sh
// blocks, with the least budgets. Each page has an empty folder, in which the
// files that it takes for granted have small stand-ins.
func RunManual(t *testing.T, root, program string) {
	t.Helper()
	root, err := filepath.Abs(root)
	check(t, err)
	line, word := regexp.MustCompile(`(?m)^[^#\n]*?(?:`+program+`) ([^#|)\n]*)`), regexp.MustCompile(`'[^']*'|\S+`)
	count := 0
	for _, page := range Manual(t, root) {
		t.Chdir(t.TempDir())
		for _, command := range line.FindAllStringSubmatch(strings.Join(page.Blocks("sh"), ""), -1) {
			args := word.FindAllString(command[1], -1)
			for i := range args {
				args[i] = strings.Trim(args[i], "'")
				if i > 0 && !slices.Contains(outputFlags, args[i-1]) {
					standIn(t, root, page, strings.TrimPrefix(args[i], "train.data="))
				}
			}
			succeed(t, page, shorten(t, args))
			count++
		}
	}
	if count == 0 {
		t.Errorf("the manual never runs %s", program)
	}
}

var outputFlags = []string{"--out", "--plot", "--trace", "--save-heatmap"}

// leastBudgets follow a command's own flags, and so replace them.
var leastBudgets = map[string]string{
	"train":    "--steps 1 --set train.batch=2 --set train.validation=2",
	"eval":     "--first 1",
	"estimate": "--first 1",
	"compare":  "--set first=1",
	"bench":    "--seconds 0 --batch 2",
}

// shorten also drops --time, under which a busy machine may find no solution.
func shorten(t *testing.T, args []string) []string {
	t.Helper()
	if i := slices.Index(args, "--time"); i >= 0 {
		_, err := time.ParseDuration(args[i+1])
		check(t, err)
		args = slices.Delete(args, i, i+2)
	}
	return append(args, strings.Fields(leastBudgets[args[0]])...)
}

func succeed(t *testing.T, page Page, args []string) {
	t.Helper()
	var output strings.Builder
	if code := cli.Run(t.Context(), args, &output, &output); code != 0 {
		t.Errorf("%s: %v exits with %d: %s", filepath.Base(page.Path), args, code, &output)
	}
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
