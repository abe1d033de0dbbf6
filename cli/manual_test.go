package cli_test

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/wend/wend/internal/wendtest"
)

func TestTheManualsCommandsRun(t *testing.T) { wendtest.RunManual(t, "..", `\bwend`) }

// hasAnchor names headings as GitHub does.
func hasAnchor(p wendtest.Page, anchor string) bool {
	for _, heading := range regexp.MustCompile(`(?m)^#+ (.*)`).FindAllStringSubmatch(p.Prose(), -1) {
		if regexp.MustCompile(`[^\w-]`).ReplaceAllString(strings.ReplaceAll(strings.ToLower(heading[1]), " ", "-"), "") == anchor {
			return true
		}
	}
	return false
}

func TestEveryLinkLeadsSomewhereAndTheReadmeToEveryPage(t *testing.T) {
	links, readme := regexp.MustCompile(`(?:\]\(|src=")([^)":#]*)(?:#([^)]*))?[)"]`), contentOf(t, "../README.md")
	for _, p := range wendtest.Manual(t, "..") {
		if name := strings.TrimPrefix(filepath.ToSlash(p.Path), "../"); name != "README.md" && !strings.Contains(readme, "("+name) {
			t.Errorf("the README does not link to %s", name)
		}
		for _, link := range links.FindAllStringSubmatch(p.Prose(), -1) {
			target := p.Path
			if link[1] != "" {
				target = filepath.Join(filepath.Dir(p.Path), link[1])
			}
			if _, err := os.Stat(target); err != nil || link[2] != "" && !hasAnchor(wendtest.Page{Text: contentOf(t, target)}, link[2]) {
				t.Errorf("%s has the broken link %s#%s", p.Path, link[1], link[2])
			}
		}
	}
}

// This also covers the commands in sentences, and those with placeholders.
func TestEveryMentionedCommandHasItsFlags(t *testing.T) {
	mentions := regexp.MustCompile("(?m)(?:`|^)wend ([a-z]+)\\b([^`#\n]*)")
	for _, p := range wendtest.Manual(t, "..") {
		text := strings.ReplaceAll(p.Prose(), "\nwend ", "\n") + strings.Join(p.Blocks("text"), "")
		for _, mention := range mentions.FindAllStringSubmatch(text, -1) {
			help := succeed(t, mention[1]+" --help")
			for _, flag := range append(regexp.MustCompile(`--[a-z-]+`).FindAllString(mention[2], -1), "\n  wend "+mention[1]) {
				if !strings.Contains(help, flag+" ") {
					t.Errorf("%s mentions %s, but its help lacks %q", p.Path, mention[0], flag)
				}
			}
		}
	}
}

func TestEveryMentionedPackageExists(t *testing.T) {
	for _, p := range wendtest.Manual(t, "..") {
		for _, mention := range regexp.MustCompile(`\bgo (?:run|test|doc|generate) [^\n.]*\./([\w/]+)`).FindAllStringSubmatch(p.Text, -1) {
			if _, err := os.Stat(filepath.Join("..", mention[1])); err != nil {
				t.Errorf("%s mentions %s: %v", p.Path, mention[0], err)
			}
		}
	}
}

func TestGoCodeToCopyIsPartOfAnExample(t *testing.T) {
	flat := func(code string) string { return strings.Join(strings.Fields(code), " ") }
	var compiled strings.Builder
	for _, pattern := range []string{"../eval/example_test.go", "../examples/*/*.go"} {
		paths, _ := filepath.Glob(pattern)
		for _, path := range paths {
			compiled.WriteString(flat(contentOf(t, path)))
		}
	}
	for _, path := range []string{"../README.md", "../docs/extending.md"} {
		blocks := wendtest.Page{Text: contentOf(t, path)}.Blocks("go")
		if len(blocks) == 0 {
			t.Errorf("%s has no Go code", path)
		}
		for _, code := range blocks {
			if !strings.Contains(compiled.String(), flat(code)) {
				t.Errorf("no example has this code of %s:\n%s", path, code)
			}
		}
	}
}
