package study

import (
	"encoding/csv"
	"encoding/xml"
	"path/filepath"
	"strings"
	"testing"
)

func TestNamesStayText(t *testing.T) {
	inFolder(t)
	write(t, "odd/<script>.tsp", read(t, "files/kite.tsp"))
	write(t, "odd/=1+1.tsp", read(t, "files/kite.tsp"))
	result := compare(t, `title = "</title><script>"
		data = "odd"
		[method]
		"<script>".spec = "2opt"
		"=1+1".spec = "eda-edge:200"
		'[a]\input{x}_50%|*'.spec = "random"
		"../\u001b[2J".spec = "swap"`)
	if html := read(t, result.Report); strings.Contains(html, "<script") || strings.Contains(html, `src="http`) {
		t.Error("the report has a script, or is not whole")
	} else {
		wantText(t, html, "<td>&lt;script&gt;</td>", `src="data:image/svg`)
	}
	wantText(t, read(t, "out/table.tex"), "\n\\textless{}script\\textgreater{} &", "\n{[}a{]}\\textbackslash{}input\\{x\\}\\_50\\%\\textbar{}{*} &")
	wantText(t, read(t, "out/table.md"), "| &lt;script&gt; |", `| \[a\]\\input{x}\_50%\|\* |`)
	if strings.Contains(printed(result), "\x1b") {
		t.Error("a name steers the terminal")
	}
	lines, err := csv.NewReader(strings.NewReader(read(t, "out/instances.csv"))).ReadAll()
	if check(t, err); len(lines) != 9 || lines[1][1] != "<script>" || lines[4][1] != "'=1+1" || lines[4][3] != "'=1+1" {
		t.Errorf("the CSV is %q", lines)
	}
	plots, _ := filepath.Glob("out/plots/*.svg")
	for _, path := range plots {
		check(t, xml.Unmarshal([]byte(read(t, path)), new(struct{})))
		if strings.Contains(read(t, path), "<script") || !strings.HasPrefix(read(t, strings.TrimSuffix(path, "svg")+"pdf"), "%PDF") {
			t.Errorf("%s has a script, or no PDF", path)
		}
	}
	if len(plots) != 6 {
		t.Errorf("want two charts and four solutions, and got %q", plots)
	}
}
