package render

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/wend/wend/internal/show"
)

// Table has names in its first column, and figures in the others.
type Table struct {
	Title  string
	Header []string
	Rows   [][]string
	Notes  []string
}

// escaped is a copy of the table with each text on one line, and replaced.
func (t Table) escaped(replacer *strings.Replacer) Table {
	each := func(texts ...string) (escaped []string) {
		for _, text := range texts {
			escaped = append(escaped, replacer.Replace(show.Line(text)))
		}
		return escaped
	}
	copied := Table{Title: each(t.Title)[0], Header: each(t.Header...), Notes: each(t.Notes...)}
	for _, row := range t.Rows {
		copied.Rows = append(copied.Rows, each(row...))
	}
	return copied
}

// Text writes the table in aligned columns.
func (t Table) Text(w io.Writer) {
	t = t.escaped(strings.NewReplacer())
	rows, widths := slices.Insert(t.Rows, 0, t.Header), make([]int, len(t.Header))
	for _, row := range rows {
		for i, text := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(text))
		}
	}
	fmt.Fprintln(w, t.Title)
	for _, row := range rows {
		fmt.Fprintf(w, "%-*s", widths[0], row[0])
		for i, text := range row[1:] {
			fmt.Fprintf(w, "  %*s", widths[i+1], text)
		}
		fmt.Fprintln(w)
	}
	fmt.Fprintf(w, "%s\n\n", strings.Join(t.Notes, "\n"))
}

// Markdown writes the table as GitHub reads it.
func (t Table) Markdown(w io.Writer) {
	pairs := []string{"<", "&lt;", ">", "&gt;", "&", "&amp;"}
	for sign := range strings.SplitSeq("\\`*_[]|#~$", "") {
		pairs = append(pairs, sign, `\`+sign)
	}
	t = t.escaped(strings.NewReplacer(pairs...))
	rule := append([]string{"---"}, slices.Repeat([]string{"--:"}, len(t.Header)-1)...)
	fmt.Fprintf(w, "### %s\n\n", t.Title)
	for _, row := range slices.Insert(t.Rows, 0, t.Header, rule) {
		fmt.Fprintf(w, "| %s |\n", strings.Join(row, " | "))
	}
	fmt.Fprintf(w, "\n%s\n\n", strings.Join(t.Notes, "\n\n"))
}

// LaTeX writes table environments that fit a page and need no package.
func (t Table) LaTeX(w io.Writer) {
	const rowsOnPage = 45
	for t.Rows = range slices.Chunk(t.Rows, rowsOnPage) {
		t.float(w)
	}
}

func (t Table) float(w io.Writer) {
	// A bracket or a star at the start of a row would be read as part of the \\ before it.
	t = t.escaped(strings.NewReplacer(
		`\`, `\textbackslash{}`, "{", `\{`, "}", `\}`, "$", `\$`, "&", `\&`, "#", `\#`, "%", `\%`, "_", `\_`,
		"~", `\textasciitilde{}`, "^", `\textasciicircum{}`, "<", `\textless{}`, ">", `\textgreater{}`, "|", `\textbar{}`,
		"[", "{[}", "]", "{]}", "*", "{*}", "--", "-{}-", `"`, `\texttt{"}`, "±", `$\pm$`,
	))
	fmt.Fprintf(w, "\\begin{table}\n\\centering\\footnotesize\\setlength{\\tabcolsep}{3pt}\n\\caption{%s.}\n", t.Title)
	fmt.Fprintf(w, "\\begin{tabular}{l%s}\n\\hline\n%s \\\\\n\\hline\n", strings.Repeat("r", len(t.Header)-1), strings.Join(t.Header, " & "))
	for _, row := range t.Rows {
		fmt.Fprintf(w, "%s \\\\\n", strings.Join(row, " & "))
	}
	fmt.Fprintf(w, "\\hline\n\\end{tabular}\n\\par\\smallskip %s\n\\end{table}\n\n", strings.Join(t.Notes, "\\par\n"))
}
