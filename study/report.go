package study

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/internal/plot"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/study/internal/render"
)

// Limits on the solutions that a report draws for each data set.
const (
	maxSamples    = 6
	maxSampleSize = 3000 // nodes and edges
)

var plotSuffixes = []string{".svg", ".pdf"}

// A publication is the files of a finished study, while they are written.
type publication struct {
	dir   string
	names []string // of the plots so far
	files errgroup.Group
}

// publish writes the tables, the plots and the report.
func (s *Study) publish(result *Result, dir string, facts []render.Fact) error {
	if err := clearPlots(dir); err != nil {
		return err
	}
	p := &publication{dir: dir}
	p.files.SetLimit(8)
	p.files.Go(func() error { return atomicfile.Write(filepath.Join(dir, csvFile), result.writeCSV) })
	page := &render.Page{Title: result.Title, Notes: s.Notes, Facts: facts, Study: s.text, Settings: s.settings}
	var charts []*plot.Chart
	for _, request := range s.plots {
		charts = append(charts, request.chart(result.Tables))
	}
	page.Charts = p.charts(append(charts, learningCurves(s.methods)...)...)
	var tables []render.Table
	for _, t := range result.Tables {
		trade := plotRequest{title: "Gap against time on " + t.Data, plotKeys: plotKeys{X: "time", Y: "gap"}}
		section := render.Section{Tables: t.layout(), Charts: p.charts(trade.chart([]*Table{t}), t.convergence()), Samples: p.samples(t)}
		page.Sections, tables = append(page.Sections, section), append(tables, section.Tables...)
	}
	p.tables(markdownFile, tables, render.Table.Markdown)
	p.tables(latexFile, tables, render.Table.LaTeX)
	p.files.Go(func() error { return store(plotList(dir), &p.names) })
	if err := p.files.Wait(); err != nil {
		return err
	}
	return atomicfile.Write(result.Report, page.Write)
}

// plotList is the file that names the plots of the last result.
func plotList(dir string) string { return filepath.Join(dir, cellsFolder, "plots") }

// clearPlots removes the last result's plots, and no file that a user has added.
func clearPlots(dir string) error {
	if names := fetch[[]string](plotList(dir)); names != nil {
		for _, name := range *names {
			for _, suffix := range plotSuffixes {
				_ = os.Remove(filepath.Join(dir, plotsFolder, filepath.Base(name)+suffix)) // It may be gone already.
			}
		}
	}
	return os.MkdirAll(filepath.Join(dir, plotsFolder), 0o777)
}

func (p *publication) tables(name string, tables []render.Table, write func(render.Table, io.Writer)) {
	p.files.Go(func() error {
		return atomicfile.Write(filepath.Join(p.dir, name), func(w io.Writer) error {
			for _, t := range tables {
				write(t, w)
			}
			return nil
		})
	})
}

func (p *publication) charts(charts ...*plot.Chart) (pictures []render.Picture) {
	for _, chart := range charts {
		if len(chart.Lines) > 0 {
			pictures = append(pictures, p.picture(chart.Title, chart.Write))
		}
	}
	return pictures
}

// samples draws the first instance's solution by the first method of each table.
func (p *publication) samples(t *Table) (pictures []render.Picture) {
	in := t.data.first
	if in.Size() > maxSampleSize || in.Graph != nil && in.Size()+len(in.Graph.Edges) > maxSampleSize {
		return nil
	}
	objective, sign := t.objective()
	for i, r := range t.Rows {
		o := r.cells[0].outcome
		if o.Sample == nil || len(pictures) == maxSamples || i > 0 && r.method.table == t.Rows[i-1].method.table {
			continue
		}
		title := fmt.Sprintf("%s on %s: %s %s", r.Method, in.Name, objective, show.Value(sign*o.Costs[0], ""))
		pictures = append(pictures, p.picture(title, func(path string) error { return plot.Write(path, in, *o.Sample, title) }))
	}
	return pictures
}

var nonWords = regexp.MustCompile(`[^a-z0-9]+`)

// picture starts to write a plot as SVG and PDF, under a plain name of its own.
func (p *publication) picture(title string, write func(path string) error) render.Picture {
	subject, _, _ := strings.Cut(title, ": ")
	stem := strings.Trim(fmt.Sprintf("%.80s", nonWords.ReplaceAllString(strings.ToLower(subject), "-")), "-")
	name := stem
	for i := 2; name == "" || slices.Contains(p.names, name); i++ {
		name = fmt.Sprint(stem, "_", i)
	}
	p.names = append(p.names, name)
	path := filepath.Join(p.dir, plotsFolder, name)
	for _, suffix := range plotSuffixes {
		p.files.Go(func() error { return write(path + suffix) })
	}
	return render.Picture{Title: title, Path: path + ".svg"}
}
