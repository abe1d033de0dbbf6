package eval_test

import (
	"testing"
	"time"

	"github.com/wend/wend/eval"
)

func TestAutoChoosesByProblemSizeAndTime(t *testing.T) {
	for _, c := range []struct {
		set  string
		time time.Duration
		want string
	}{
		{"tsp:12", 0, "exact"},
		{"tsp:12", time.Minute, "exact"},
		{"tsp:12", 150 * time.Millisecond, "lin-kernighan"},
		{"tsp:17", 0, "lin-kernighan"},
		{"cvrp:900", 50 * time.Millisecond, "ruin-recreate"},
		{"cvrp:800", 750 * time.Millisecond, "guided"},
		{"tsptw:7", 0, "exact"},
		{"tsptw:9", 0, "ruin-recreate"},
	} {
		if got := resultsOf(t, "auto", eval.Options{Time: c.time}, generated(t, c.set+",count=1"))[0].Method; got != c.want {
			t.Errorf("on %s with %v, auto chose %s, not %s", c.set, c.time, got, c.want)
		}
	}
}
