package plot

import (
	"cmp"
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"
)

// Chart is lines on two axes. An axis whose values are positive and far apart
// is logarithmic.
type Chart struct {
	Title, X, Y string
	Lines       []Line
}

// Line is points that are joined in their order.
type Line struct {
	Name   string
	Points []Point
	// Curve draws a band in place of marks and bars.
	Curve bool
}

// Point has an interval around Y, unless Low and High are NaN.
type Point struct{ X, Y, Low, High float64 }

// The parts of a chart, in points.
const (
	frameLeft, frameRight vg.Length = 70, width - 18
	frameHeight           vg.Length = 220
	axisRoom              vg.Length = 44
	legendStep            vg.Length = 14
	labelSize             vg.Length = 10
)

// Add appends a point to the named line, and starts the line if it is new. It
// passes over a point that has no place.
func (c *Chart) Add(name string, p Point) {
	if !finite(p.X) || !finite(p.Y) {
		return
	}
	i := slices.IndexFunc(c.Lines, func(l Line) bool { return l.Name == name })
	if i < 0 {
		i, c.Lines = len(c.Lines), append(c.Lines, Line{Name: name})
	}
	if !finite(p.Low) || !finite(p.High) {
		p.Low, p.High = p.Y, p.Y
	}
	c.Lines[i].Points = append(c.Lines[i].Points, p)
}

// Write draws a chart that has lines, in the format that the path's suffix names.
func (c *Chart) Write(path string) error {
	columns := c.legendColumns()
	bottom := axisRoom + legendStep*vg.Length((len(c.Lines)+columns-1)/columns) + 6
	var xs, ys, ends []float64
	for _, line := range c.Lines {
		for _, p := range line.Points {
			xs, ys, ends = append(xs, p.X), append(ys, p.Y), append(ends, p.Low, p.High)
		}
	}
	return save(path, nil, bottom+frameHeight+4, c.Title, func(p *picture) {
		f := axes{p, newAxis(xs, nil, frameLeft, frameRight), newAxis(ys, ends, bottom, bottom+frameHeight)}
		f.grid(c.X, c.Y)
		for i, line := range c.Lines {
			f.line(i, line)
			room := (width - 2*margin) / vg.Length(columns)
			p.legend(i, line, vg.Point{X: margin + room*vg.Length(i%columns), Y: bottom - axisRoom - legendStep*vg.Length(i/columns) - 6}, room)
		}
	})
}

func (c *Chart) legendColumns() int {
	const lettersInRow, lettersOfMark = 96, 7
	longest := slices.MaxFunc(c.Lines, func(a, b Line) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	return max(1, lettersInRow/(len(longest.Name)+lettersOfMark))
}

// axes is a picture with the two scales of a chart.
type axes struct {
	*picture
	x, y axis
}

func (f axes) grid(xLabel, yLabel string) {
	faint := color.Gray{Y: 228}
	for _, tick := range f.x.ticks() {
		x := f.x.at(tick)
		f.stroke(faint, 0.6, polyline(vg.Point{X: x, Y: f.y.from}, vg.Point{X: x, Y: f.y.to}))
		f.label(vg.Point{X: x, Y: f.y.from - 13}, 0.5, frameLeft, tickLabel(tick))
	}
	for _, tick := range f.y.ticks() {
		y := f.y.at(tick)
		f.stroke(faint, 0.6, polyline(vg.Point{X: f.x.from, Y: y}, vg.Point{X: f.x.to, Y: y}))
		f.label(vg.Point{X: f.x.from - 5, Y: y - 3}, 1, frameLeft-26, tickLabel(tick))
	}
	f.stroke(ink, 0.8, polyline(vg.Point{X: f.x.from, Y: f.y.to}, vg.Point{X: f.x.from, Y: f.y.from}, vg.Point{X: f.x.to, Y: f.y.from}))
	f.label(vg.Point{X: (f.x.from + f.x.to) / 2, Y: f.y.from - 29}, 0.5, f.x.to-f.x.from, xLabel)
	f.Push()
	defer f.Pop()
	f.Translate(vg.Point{X: 16, Y: (f.y.from + f.y.to) / 2})
	f.Rotate(math.Pi / 2)
	f.label(vg.Point{}, 0.5, frameHeight, yLabel)
}

func (f axes) line(style int, line Line) {
	var centres, lows, highs []vg.Point
	for _, p := range line.Points {
		at := func(y float64) vg.Point { return vg.Point{X: f.x.at(p.X), Y: f.y.at(y)} }
		centres, lows, highs = append(centres, at(p.Y)), append(lows, at(p.Low)), append(highs, at(p.High))
	}
	if line.Curve {
		c := palette[style%len(palette)]
		slices.Reverse(highs)
		f.fill(color.NRGBA{c.R, c.G, c.B, 50}, polyline(slices.Concat(lows, highs)...))
	} else {
		for i, at := range centres {
			f.stroke(colour(style), 0.8, polyline(lows[i], highs[i]))
			f.mark(style, at)
		}
	}
	f.trace(style, centres...)
}

// trace dashes the lines that come after the palette's end.
func (p *picture) trace(style int, points ...vg.Point) {
	if style >= len(palette) {
		p.SetLineDash([]vg.Length{5, 2}, 0)
		defer p.SetLineDash(nil, 0)
	}
	p.stroke(colour(style), 1.4, polyline(points...))
}

// mark draws one of five polygons, so that lines differ without colour too.
func (p *picture) mark(style int, at vg.Point) {
	shape := []struct{ corners, turn, radius float64 }{{12, 0, 3.2}, {4, 0.5, 4}, {3, 0, 4.5}, {4, 0, 4.2}, {3, 0.5, 4.5}}[style%5]
	var corners []vg.Point
	for i := 0.0; i < shape.corners; i++ {
		x, y := math.Sincos(2 * math.Pi * (i + shape.turn) / shape.corners)
		corners = append(corners, at.Add(vg.Point{X: vg.Length(x * shape.radius), Y: vg.Length(y * shape.radius)}))
	}
	p.fill(colour(style), polyline(corners...))
}

func (p *picture) legend(style int, line Line, at vg.Point, room vg.Length) {
	if len(line.Points) > 1 {
		p.trace(style, at.Add(vg.Point{Y: 3}), at.Add(vg.Point{X: 18, Y: 3}))
	}
	if !line.Curve {
		p.mark(style, at.Add(vg.Point{X: 9, Y: 3}))
	}
	p.label(at.Add(vg.Point{X: 23}), 0, room-28, line.Name)
}

// label has the given share of its width to the left of at.
func (p *picture) label(at vg.Point, share, room vg.Length, text string) {
	text = p.prepare(labelSize, room, text)
	at.X -= share * p.face.Width(text)
	p.FillString(p.face, at, text)
}

func polyline(points ...vg.Point) vg.Path {
	var path vg.Path
	path.Move(points[0])
	for _, point := range points[1:] {
		path.Line(point)
	}
	return path
}
