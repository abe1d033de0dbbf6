package plot

import (
	"image/color"
	"math"
	"slices"

	"gonum.org/v1/plot/vg"

	"github.com/wend/wend/problem"
)

const (
	// coldest is the least heat that would show.
	coldest = 0.01
	// shades is the number of strokes in which the edges are drawn.
	shades = 10
)

// WriteHeatmap draws a valid heatmap of the instance as [Write] does a solution.
// A hotter edge is darker and thicker, and has the heat of its hotter direction.
func WriteHeatmap(path string, in *problem.Instance, h *problem.Heatmap, title string) error {
	places, height := fit(layOut(in, problem.Solution{}))
	return save(path, places, height, title, func(p *picture) {
		hot := h.Hottest(coldest, true)
		var strokes [shades]vg.Path
		for from := range int32(hot.Size()) {
			ends, heat := hot.Row(from)
			for k, to := range ends {
				if shade := min(int(heat[k]*shades), shades-1); from < to {
					strokes[shade] = append(strokes[shade], p.through(from, to)...)
				}
			}
		}
		for shade, edges := range strokes {
			if heat := float64(shade+1) / shades; edges != nil {
				p.stroke(glow(heat), p.radius()*vg.Length(0.15+0.5*heat), edges)
			}
		}
		p.nodes(in, slices.Repeat([]color.Color{ink}, len(places)), in.Demand != nil || in.Windows != nil)
	})
}

// glow runs from a pale yellow at 0 to a dark red at 1.
func glow(heat float64) color.Color {
	between := func(cold, hot float64) uint8 { return uint8(math.Round(cold + (hot-cold)*heat)) }
	return color.RGBA{between(255, 170), between(225, 20), between(150, 20), 255}
}
