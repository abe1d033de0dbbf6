package study

import (
	"math"
	"testing"
)

func wantClose(t *testing.T, what string, got, want float64) {
	t.Helper()
	if !(math.Abs(got-want) <= 1e-8*math.Abs(want)) {
		t.Errorf("%s is %v, want %v", what, got, want)
	}
}

// The wanted values are SciPy 1.18's t.ppf(0.975, n-1) * sem(a) and ttest_rel(a, b).pvalue.
func TestStatisticsEqualSciPys(t *testing.T) {
	a, b := []float64{7.91, 8.02, 7.64, 8.31, 7.77, 8.15, 7.49}, []float64{7.85, 8.05, 7.51, 8.11, 7.70, 8.16, 7.35}
	var longA, longB []float64
	for i := range 10_000 {
		x := math.Sin(float64(i)) + 5
		longA, longB = append(longA, x), append(longB, x+0.01*math.Cos(3*float64(i))+0.001)
	}
	for _, c := range []struct {
		a, b      []float64
		margin, p float64
	}{
		{a[:2], b[:2], 0.6988412604896046, 0.7951672353008741},
		{a[:3], b[:3], 0.48573203778998597, 0.3685303696289177},
		{a, b, 0.2663613863216631, 0.04324138138034247},
		{longA, longB, 0.013861214395980415, 4.780881580326004e-45},
	} {
		_, p := pairedTest(c.a, c.b)
		wantClose(t, "p", p, c.p)
		wantClose(t, "the margin", margin(c.a), c.margin)
	}
}

func TestTooFewOrEqualValuesHaveNoTest(t *testing.T) {
	for _, sample := range [][]float64{nil, {1}, {1, 2}, {1, math.NaN()}} {
		if _, p := pairedTest(sample, sample); !math.IsNaN(p) {
			t.Errorf("%v against itself has p = %v", sample, p)
		}
	}
	if _, p := pairedTest([]float64{2, 3}, []float64{1, 2}); p != 0 {
		t.Errorf("a constant difference has p = %v, and 0 in SciPy", p)
	}
}

func TestACurveKeepsItsEndsAndStaysShort(t *testing.T) {
	var c curve
	for effort := 1.0; effort <= 1e6; effort++ {
		c.extend(effort, -effort)
	}
	if n := len(c.Efforts); n > 300 || c.Efforts[0] != 1 || c.Efforts[n-1] != 1e6 || c.Costs[n-1] != -1e6 {
		t.Errorf("%d points, from %v to %v", n, c.Efforts[0], c.Efforts[n-1])
	}
}
