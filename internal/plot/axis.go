package plot

import (
	"cmp"
	"math"
	"slices"
	"strconv"

	"gonum.org/v1/plot/vg"
)

// logSpan is the ratio of largest to least value above which an axis is logarithmic.
const logSpan = 30

// An axis maps values to a stretch of the canvas.
type axis struct {
	log       bool
	low, high float64 // after scale
	from, to  vg.Length
}

// newAxis fits an axis to some centres, and to the ends of their intervals.
func newAxis(centres, ends []float64, from, to vg.Length) axis {
	least := slices.Min(centres)
	a := axis{log: least > 0 && slices.Max(centres) > logSpan*least, low: math.Inf(1), high: math.Inf(-1), from: from, to: to}
	for _, value := range slices.Concat(centres, ends) {
		if scaled := a.scale(value); finite(scaled) {
			a.low, a.high = min(a.low, scaled), max(a.high, scaled)
		}
	}
	room := cmp.Or(a.high-a.low, math.Abs(a.high), 1) / 20
	a.low, a.high = a.low-room, a.high+room
	return a
}

func finite(value float64) bool { return !math.IsNaN(value) && !math.IsInf(value, 0) }

func (a axis) scale(value float64) float64 {
	if a.log {
		return math.Log10(max(value, 0))
	}
	return value
}

// at is a value's place, or the nearer end for a value beyond it.
func (a axis) at(value float64) vg.Length {
	share := (a.scale(value) - a.low) / (a.high - a.low)
	return a.from + vg.Length(min(max(share, 0), 1))*(a.to-a.from)
}

// ticks are a few round values within the axis.
func (a axis) ticks() []float64 {
	var values []float64
	if a.log {
		for power := math.Floor(a.low); power <= a.high; power += math.Ceil((a.high - a.low) / 8) {
			values = append(values, math.Pow(10, power))
			if a.high-a.low < 3 {
				values = append(values, 2*math.Pow(10, power), 5*math.Pow(10, power))
			}
		}
	} else {
		step := roundUp((a.high - a.low) / 7)
		for i := range 8 {
			values = append(values, (math.Ceil(a.low/step)+float64(i))*step)
		}
	}
	return slices.DeleteFunc(values, func(value float64) bool { return a.scale(value) < a.low || a.scale(value) > a.high })
}

// roundUp returns the next number that is 1, 2 or 5 times a power of ten.
func roundUp(value float64) float64 {
	power := math.Pow(10, math.Floor(math.Log10(value)))
	for _, factor := range []float64{1, 2, 5} {
		if factor*power >= value {
			return factor * power
		}
	}
	return 10 * power
}

func tickLabel(value float64) string { return strconv.FormatFloat(value+0, 'g', 8, 64) }
