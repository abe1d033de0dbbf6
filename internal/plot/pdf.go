package plot

import (
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/vgpdf"
)

// outlined is a PDF that draws text as its glyphs' outlines. The canvas's own
// text garbles all but ASCII, and embeds a whole font.
type outlined struct{ *vgpdf.Canvas }

func (c outlined) FillString(face font.Face, at vg.Point, text string) {
	const em = 1000
	scale := face.Font.Size / vg.Length(fixed.I(em))
	place := func(p fixed.Point26_6) vg.Point {
		return at.Add(vg.Point{X: vg.Length(p.X), Y: vg.Length(-p.Y)}.Scale(scale))
	}
	var buffer sfnt.Buffer
	var path vg.Path
	for _, r := range text {
		glyph, _ := face.Face.GlyphIndex(&buffer, r) // Glyph 0 is the font's sign for one it lacks.
		segments, _ := face.Face.LoadGlyph(&buffer, glyph, fixed.I(em), nil)
		for _, s := range segments {
			switch first := place(s.Args[0]); s.Op {
			case sfnt.SegmentOpMoveTo:
				path.Move(first)
			case sfnt.SegmentOpQuadTo: // PDF has only cubic curves.
				from, to, pull := path[len(path)-1].Pos, place(s.Args[1]), first.Scale(2.0/3)
				path.CubeTo(pull.Add(from.Scale(1.0/3)), pull.Add(to.Scale(1.0/3)), to)
			default:
				path.Line(first)
			}
		}
		at.X += face.Width(string(r))
	}
	if path != nil {
		c.Fill(path)
	}
}
