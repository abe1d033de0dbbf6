package heldkarp_test

import (
	"math"
	"math/rand/v2"
	"testing"

	"github.com/wend/wend/baselines/heldkarp"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/tsp"
)

func TestSurveySharesAreThoseOfOneTreesWithDegreesNearTwo(t *testing.T) {
	const n, last = 60, heldkarp.SurveyRounds - 1
	in, _ := problem.Generate(tsp.Problem{}, n, rand.New(rand.NewPCG(1, 2)))
	survey, err := heldkarp.NewSurvey(t.Context(), in, 5)
	if err != nil {
		t.Fatal(err)
	}
	total, free := 0.0, 0
	for a := range int32(n) {
		degree := 0.0
		for b := range int32(n) {
			if degree += survey.Share(last, a, b); a < b && survey.Alpha(a, b) < 1e-12 {
				free++
			}
		}
		if total += degree; math.Abs(degree-2) > 0.4 {
			t.Errorf("node %d has a mean degree of %v", a, degree)
		}
	}
	if math.Abs(total-2*n) > 1e-9 || free != n-1 {
		t.Errorf("the degrees sum to %v, and %d edges have no α", total, free)
	}
}
