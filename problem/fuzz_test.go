package problem_test

import (
	"testing"

	"github.com/wend/wend/problem"
)

func FuzzAcceptedSetDrawsValidInstancesOfItsSize(f *testing.F) {
	for _, name := range []string{
		"tsp:5,stretch=0.5,seed=7", "cvrp:3-5,capacity=9,points=mixed", "op:4,prize=uniform,max_length=1.5", "pctsp:3,points=clustered,clusters=2",
		"tsptw:4,window=2,choices=2", "atsp:3,distances=road", "bisection:8,degree=2,max_weight=3,type=U", "sdvrp:6,count=2",
	} {
		f.Add(name)
	}
	f.Fuzz(func(t *testing.T, name string) {
		set, err := problem.ParseSet(name)
		if err != nil || set.MaxSize > 30 {
			return
		}
		set.Count = 1
		instances, err := set.All()
		if err != nil {
			t.Fatal(err)
		}
		if size := instances[0].Size(); size < set.Size || size > set.MaxSize+1 {
			t.Errorf("the instance has %d nodes", size)
		}
	})
}
