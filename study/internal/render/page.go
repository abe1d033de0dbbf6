package render

import (
	_ "embed"
	"encoding/base64"
	"html/template"
	"io"
	"os"
)

//go:embed page.html
var pageTemplate string

// Page is a report. Its HTML holds its pictures, and has no scripts.
type Page struct {
	Title    string
	Notes    []string
	Charts   []Picture
	Sections []Section
	Facts    []Fact
	// Study is the text of the study, and Settings are the changes to it.
	Study    string
	Settings []string
}

// Section is the results on one data set.
type Section struct {
	Tables          []Table
	Charts, Samples []Picture
}

// Fact is a line on how the results were made.
type Fact struct{ Name, Value string }

// Picture is an SVG file.
type Picture struct{ Title, Path string }

// Source is the file as a URL. A browser runs nothing in an image.
func (p Picture) Source() (template.URL, error) {
	svg, err := os.ReadFile(p.Path)
	return template.URL("data:image/svg+xml;base64," + base64.StdEncoding.EncodeToString(svg)), err
}

// Write writes the page as HTML.
func (p *Page) Write(w io.Writer) error {
	page, err := template.New("page").Parse(pageTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, p)
}
