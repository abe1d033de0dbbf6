package plot

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTicksAreRoundAndWideRangesLogarithmic(t *testing.T) {
	for want, values := range map[string][]float64{
		"0 0.2 0.4 0.6 0.8 1":              {0, 1},
		"-4 -2 0 2":                        {-5, 3},
		"0.001 0.01 0.1 1 10":              {0.001, 20},
		"1 2 5 10 20 50 100":               {1, 100},
		"3.8 3.9 4 4.1 4.2":                {4},
		"7542 7542.2 7542.4 7542.6 7542.8": {7542, 7542.8},
	} {
		var labels []string
		for _, tick := range newAxis(values, nil, 0, 1).ticks() {
			labels = append(labels, tickLabel(tick))
		}
		if got := strings.Join(labels, " "); got != want {
			t.Errorf("%v has the ticks %s, want %s", values, got, want)
		}
	}
}

func TestAChartOfOddValuesHasOnlyFinitePlaces(t *testing.T) {
	chart, nan := &Chart{Title: "<b>", X: "x", Y: "y"}, math.NaN()
	for i, p := range []Point{{0, 1, nan, nan}, {0, 1000, -5, 2000}, {nan, 1, 0, 2}, {0, math.Inf(1), 0, 2}} {
		chart.Add(fmt.Sprint("line ", i), p)
	}
	path := filepath.Join(t.TempDir(), "chart.svg")
	if err := chart.Write(path); err != nil {
		t.Fatal(err)
	}
	svg, _ := os.ReadFile(path)
	if text := string(svg); len(chart.Lines) != 2 || strings.Contains(text, "NaN") || strings.Contains(text, "Inf") || !strings.Contains(text, "sans-serif") {
		t.Errorf("%d lines in %s", len(chart.Lines), text)
	}
}
