package fleet_test

import (
	"math/rand/v2"
	"reflect"
	"testing"

	"github.com/wend/wend/baselines/fleet"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/cvrp"
)

func TestSavingsAlongAllEdgesIsSavings(t *testing.T) {
	in, _ := problem.Generate(cvrp.Problem{}, 40, rand.New(rand.NewPCG(1, 2)))
	var from, to []int32
	for j := range int32(in.Size()) {
		for i := range j {
			from, to = append(from, i), append(to, j)
		}
	}
	if got, want := fleet.SavingsAlong(in, from, to, 1), fleet.Savings(in); !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, want %v", got.Routes, want.Routes)
	}
}
