package plot

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/wend/wend/problem"
)

var (
	ink  = color.Gray{Y: 40}
	pale = color.Gray{Y: 190}
	// palette follows Okabe and Ito's, which the colour-blind can tell apart.
	palette = []color.RGBA{
		{0, 114, 178, 255}, {213, 94, 0, 255}, {0, 158, 115, 255}, {204, 121, 167, 255},
		{230, 159, 0, 255}, {86, 180, 233, 255}, {110, 70, 160, 255}, {140, 110, 60, 255},
	}
)

// maxLabels is the most nodes whose names stay legible.
const maxLabels = 60

func colour(i int) color.Color { return palette[uint(i)%uint(len(palette))] }

// draw shows each route or part in a colour, nodes left out in grey, and the
// depot as a square.
func (p *picture) draw(in *problem.Instance, s problem.Solution) {
	radius := p.radius()
	colours := slices.Repeat([]color.Color{pale}, len(p.places))
	for node, part := range s.Parts[:min(len(s.Parts), len(colours))] {
		colours[node] = colour(int(part))
	}
	if in.Graph != nil {
		p.edges(in.Graph, colours, radius/4)
	}
	depot := in.Graph == nil && !slices.Contains(slices.Concat(s.Routes...), 0)
	directed := in.Windows != nil || !in.Symmetric()
	for r, route := range s.Routes {
		for _, node := range route {
			colours[node] = colour(r)
		}
		p.route(route, colour(r), radius/2, depot, len(s.Routes) > 5)
		if directed {
			p.arrows(route, colour(r), 2*radius)
		}
	}
	p.nodes(in, colours, depot)
}

// radius is that of a node's dot.
func (p *picture) radius() vg.Length { return vg.Length(min(3, 32/math.Sqrt(float64(len(p.places))))) }

func (p *picture) nodes(in *problem.Instance, colours []color.Color, depot bool) {
	radius := p.radius()
	for node, at := range p.places {
		var dot vg.Path
		dot.Move(at.Add(vg.Point{X: radius}))
		dot.Arc(at, radius, 0, 2*math.Pi)
		p.fill(colours[node], dot)
		if len(p.places) <= maxLabels {
			p.text(7, at.Add(vg.Point{X: 4, Y: 4}), in.Label(int32(node)))
		}
	}
	if corner := (vg.Point{X: 4.5, Y: 4.5}); depot {
		p.fill(ink, vg.Rectangle{Min: p.places[0].Sub(corner), Max: p.places[0].Add(corner)}.Path())
	}
}

// edges draws those between two parts darker.
func (p *picture) edges(g *problem.Graph, colours []color.Color, thickness vg.Length) {
	for _, e := range g.Edges {
		shade := pale
		if colours[e.From] != colours[e.To] {
			shade = ink
		}
		p.stroke(shade, thickness, p.through(e.From, e.To))
	}
}

// route fades the legs to and from the depot in a crowd, where they would hide the rest.
func (p *picture) route(stops []int32, c color.Color, thickness vg.Length, depot, crowded bool) {
	if len(stops) == 0 {
		return
	}
	p.stroke(c, thickness, p.through(stops...))
	first, last := stops[0], stops[len(stops)-1]
	switch {
	case !depot:
		p.stroke(c, thickness, p.through(last, first))
	case crowded:
		p.stroke(c, thickness/4, p.through(last, 0, first))
	default:
		p.stroke(c, thickness, p.through(last, 0, first))
	}
}

// arrows shows the direction in the middle of each leg that has room for it.
func (p *picture) arrows(stops []int32, c color.Color, size vg.Length) {
	for i := 1; i < len(stops); i++ {
		from, to := p.places[stops[i-1]], p.places[stops[i]]
		leg := to.Sub(from)
		length := vg.Length(math.Hypot(float64(leg.X), float64(leg.Y)))
		if length < 3*size {
			continue
		}
		middle, ahead := from.Add(leg.Scale(0.5)), leg.Scale(size/length)
		aside := vg.Point{X: -ahead.Y / 2, Y: ahead.X / 2}
		var head vg.Path
		head.Move(middle.Add(ahead))
		head.Line(middle.Add(aside))
		head.Line(middle.Sub(aside))
		p.fill(c, head)
	}
}

func (p *picture) through(nodes ...int32) vg.Path {
	points := make([]vg.Point, len(nodes))
	for i, node := range nodes {
		points[i] = p.places[node]
	}
	return polyline(points...)
}
