package problem_test

import (
	"math"
	"reflect"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

func triangle() *problem.Heatmap {
	h := new(problem.Heatmap)
	h.AddRow([]int32{0, 1, 2}, []float32{1, 0.25, 0.01})
	h.AddRow([]int32{0}, []float32{0.5})
	h.AddRow([]int32{1}, []float32{0.75})
	return h
}

func TestHottestJoinsDirectionsAndDropsLoopsAndColdEdges(t *testing.T) {
	want := &problem.Heatmap{Start: []int32{0, 1, 3, 4}, To: []int32{1, 2, 0, 1}, Heat: []float32{0.5, 0.75, 0.5, 0.75}}
	if got := triangle().Hottest(0.1, true); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
	if directed := triangle().Hottest(0.1, false); directed.At(0, 1) != 0.25 || directed.At(1, 2) != 0 {
		t.Errorf("directed heats changed: %+v", directed)
	}
}

func TestFaultyHeatmapsAreRefused(t *testing.T) {
	if err := triangle().Validate(3); err != nil {
		t.Fatal(err)
	}
	for want, spoil := range map[string]func(*problem.Heatmap){
		"is for 4 nodes":          func(h *problem.Heatmap) { h.AddRow(nil, nil) },
		"row 1, column 0 is NaN":  func(h *problem.Heatmap) { h.Heat[3] = float32(math.NaN()) },
		"row 2, column 1 is -0.5": func(h *problem.Heatmap) { h.Heat[4] = -0.5 },
		"outside its 3 nodes":     func(h *problem.Heatmap) { h.To[1] = 3 },
		"Start must rise":         func(h *problem.Heatmap) { h.Start[1] = 9 },
	} {
		h := triangle()
		spoil(h)
		if err := h.Validate(3); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}
