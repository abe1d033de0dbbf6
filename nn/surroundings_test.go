package nn

import (
	"math"
	"slices"
	"testing"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

func TestRoughLogIsNearHalfTheBinaryLogarithm(t *testing.T) {
	for d := float32(0); d < 100; d = 1.1*d + 0.001 {
		if want := math.Log2(4*float64(d+touching)) / 2; math.Abs(float64(roughLog(d))-want) > 0.044 {
			t.Errorf("at %v: %v, want %v", d, roughLog(d), want)
		}
	}
}

func TestNeighborsComeNearestFirstAndMissingOnesAreZero(t *testing.T) {
	line := ruler{Features: &problem.Features{Nodes: 4}, xs: []float32{0, 1, 0.5, 3}, ys: make([]float32, 4)}
	var v vicinity
	v.centre(&line, 1, []int32{0, 1, 2, 3})
	got := make([]float32, 3*neighbors)
	v.describeNeighbors(got)
	want := []float32{-0.5 * 4 / 1.5, 0, 2*roughLog(0.5) + 1, -2, 0, 2*roughLog(1) + 1, 2 * 4 / 3.0, 0, 2*roughLog(2) + 1, 0, 0, 0}
	if !slices.EqualFunc(got, want, func(a, b float32) bool { return math.Abs(float64(a-b)) < 1e-6 }) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestMovesLeadHomeAwayOrNowhere(t *testing.T) {
	got := make([]float32, moveFeatures*3)
	describeMoves(got, []float32{0.5, 2, 0}, []float32{0, 1, 0.5, 3, 1}, 1, []int32{2, 3, 4})
	if outward := got[3:]; outward[0] > -0.9 || outward[1] < 0.9 || outward[2] != 0 {
		t.Errorf("the moves lead outward by %v; want about -1, 1 and 0", outward)
	}
}

func TestTamedScalarsKeepTheirOrderAndStayBounded(t *testing.T) {
	plain, local := &Graph{}, &Graph{Config: configs.Model{Local: true}}
	for x := float32(0.01); x < 1e3; x *= 1.1 {
		if got := local.tamed(x); got >= 5 || got > x || x <= 4 && got != x || local.tamed(1.1*x) <= got || plain.tamed(x) != x {
			t.Errorf("%v becomes %v, and %v in a plain model", x, got, plain.tamed(x))
		}
	}
}
