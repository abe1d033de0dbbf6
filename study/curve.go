package study

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/interp"
	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/internal/plot"
)

// A curve is a cost against an effort, which is positive and rises.
type curve struct{ Efforts, Costs []float64 }

// extend adds a point. It replaces the last one if that is close to the one
// before, so a curve's length grows with the logarithm of the effort.
func (c *curve) extend(effort, cost float64) {
	const leastGrowth = 1.05
	n := len(c.Efforts)
	if effort <= 0 || math.IsInf(cost, 0) || n > 0 && effort <= c.Efforts[n-1] {
		return
	}
	if n > 1 && c.Efforts[n-1] < leastGrowth*c.Efforts[n-2] {
		n--
	}
	c.Efforts, c.Costs = append(c.Efforts[:n], effort), append(c.Costs[:n], cost)
}

// addBand draws the mean and the range of the seeds' curves, times sign, at the
// efforts of the one that goes furthest. The others stay level past their ends.
func addBand(chart *plot.Chart, name string, curves []curve, sign float64) {
	curves = slices.DeleteFunc(curves, func(c curve) bool { return len(c.Efforts) == 0 })
	if len(curves) == 0 {
		return
	}
	lines := make([]interp.PiecewiseLinear, len(curves))
	for i, c := range curves {
		// It needs two points, and never returns an error.
		_ = lines[i].Fit(append([]float64{0}, c.Efforts...), append([]float64{c.Costs[0]}, c.Costs...))
	}
	furthest := slices.MaxFunc(curves, func(a, b curve) int { return cmp.Compare(slices.Max(a.Efforts), slices.Max(b.Efforts)) })
	band := plot.Line{Name: name, Curve: len(furthest.Efforts) > 1}
	for _, effort := range furthest.Efforts {
		costs := make([]float64, len(lines))
		for i, line := range lines {
			costs[i] = sign * line.Predict(effort)
		}
		band.Points = append(band.Points, plot.Point{X: effort, Y: stat.Mean(costs, nil), Low: slices.Min(costs), High: slices.Max(costs)})
	}
	chart.Lines = append(chart.Lines, band)
}
