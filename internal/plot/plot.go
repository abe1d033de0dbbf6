package plot

import (
	"fmt"
	"image/color"
	"io"
	"path/filepath"
	"strings"

	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgpdf"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
)

var canvases = map[string]func(width, height vg.Length) vg.CanvasWriterTo{
	".svg": func(w, h vg.Length) vg.CanvasWriterTo { return sansSerif{vgsvg.New(w, h)} },
	".pdf": func(w, h vg.Length) vg.CanvasWriterTo { return outlined{vgpdf.New(w, h)} },
	".png": func(w, h vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(w, h), vgimg.UseDPI(144))}
	},
}

// sansSerif is an SVG whose text stays sans-serif where the Go font is missing.
type sansSerif struct{ *vgsvg.Canvas }

func (c sansSerif) WriteTo(w io.Writer) (int64, error) {
	const ours, common = `style="font-family:Go;font-variant:none;font-weight:normal;font-style:normal;`, `style="font-family:Go,Arial,sans-serif;`
	var svg strings.Builder
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	return strings.NewReader(strings.ReplaceAll(svg.String(), ours, common)).WriteTo(w)
}

// CanWrite says why path names no format of [Write], if so.
func CanWrite(path string) error {
	if canvases[strings.ToLower(filepath.Ext(path))] == nil {
		return fmt.Errorf("%s: a plot's file must end in .svg, .pdf or .png, or in .gif for an animation", path)
	}
	return nil
}

// Write draws a solution under a title, in the format that the path's suffix
// names. The solution need not be feasible, but its nodes must be the instance's.
func Write(path string, in *problem.Instance, s problem.Solution, title string) error {
	places, height := fit(layOut(in, s))
	return save(path, places, height, title, func(p *picture) { p.draw(in, s) })
}

// save writes what draw makes of a new picture.
func save(path string, places []vg.Point, height vg.Length, title string, draw func(*picture)) error {
	if err := CanWrite(path); err != nil {
		return err
	}
	canvas := canvases[strings.ToLower(filepath.Ext(path))](width, height+heading)
	p, err := newPicture(canvas, places, height, title)
	if err != nil {
		return err
	}
	draw(p)
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := canvas.WriteTo(w)
		return err
	})
}

// A picture is a canvas with a place for each node.
type picture struct {
	vg.Canvas
	places []vg.Point
	face   font.Face
}

// newPicture starts with a title on white.
func newPicture(canvas vg.Canvas, places []vg.Point, height vg.Length, title string) (*picture, error) {
	outlines, err := opentype.Parse(goregular.TTF)
	if err != nil {
		return nil, err
	}
	p := &picture{Canvas: canvas, places: places, face: font.Face{Font: font.Font{Typeface: "sans-serif"}, Face: outlines}}
	p.fill(color.White, vg.Rectangle{Max: vg.Point{X: width, Y: height + heading}}.Path())
	p.text(13, vg.Point{X: margin, Y: height + heading/4}, title)
	return p, nil
}

func (p *picture) fill(c color.Color, path vg.Path) {
	p.SetColor(c)
	p.Fill(path)
}

func (p *picture) stroke(c color.Color, thickness vg.Length, path vg.Path) {
	p.SetColor(c)
	p.SetLineWidth(thickness)
	p.Stroke(path)
}

// text moves left and shrinks as far as it must to stay in the picture.
func (p *picture) text(size vg.Length, at vg.Point, text string) {
	const edge = 4
	text = p.prepare(size, width-2*edge, text)
	at.X = min(at.X, width-edge-p.face.Width(text))
	p.FillString(p.face, at, text)
}

// prepare sets the ink, and the size at which a text fits the room. It blanks
// the characters that XML forbids; the canvas escapes the rest.
func (p *picture) prepare(size, room vg.Length, text string) string {
	text = show.Line(text)
	p.face.Font.Size = size
	p.face.Font.Size *= min(1, room/p.face.Width(text))
	p.SetColor(ink)
	return text
}
