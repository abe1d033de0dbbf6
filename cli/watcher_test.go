package cli_test

import (
	"image/gif"
	"strings"
	"testing"
)

func TestAnEDAIsTracedAndAnimated(t *testing.T) {
	inFolder(t, map[string]string{"ring.graph": "6 6\n2 6\n1 3\n2 4\n3 5\n4 6\n5 1\n"})
	succeed(t, "solve ring.graph --method eda-lattice:200,population=50 --plot run.gif --trace run.csv")
	lines := strings.Fields(contentOf(t, "run.csv"))
	if len(lines) != 5 || lines[0] != "generation,evaluations,best,distance,unseen" || !strings.HasPrefix(lines[4], "3,200,2,") {
		t.Errorf("the trace is %q", lines)
	}
	film, err := gif.DecodeAll(strings.NewReader(contentOf(t, "run.gif")))
	if err != nil || len(film.Image) != 5 {
		t.Errorf("want a frame for each of four generations and one for the result; error %v", err)
	}
	fail(t, "solve ring.graph --method multilevel --trace other.csv", "--trace needs an EDA")
	fail(t, "solve ring.graph --method eda-umda --trace ring.graph", "would overwrite")
}

func TestAPartitionInThreeChecksOnlyAsOne(t *testing.T) {
	inFolder(t, map[string]string{"ring.graph": "6 6\n2 6\n1 3\n2 4\n3 5\n4 6\n5 1\n", "a.tsp": rectangle})
	for _, out := range []string{"out.json", "out.csv"} {
		succeed(t, "solve ring.graph --method eda-lattice,parts=3 --out "+out)
		if got := jsonOf(t, "check ring.graph --parts 3 "+out); !got.Feasible || *got.Cost != 3 {
			t.Errorf("%s gave %+v", out, got)
		}
		fail(t, "check ring.graph "+out, "infeasible", "add --parts 3")
	}
	fail(t, "check ring.graph out.json --parts 4", "infeasible")
	fail(t, "check ring.graph out.json --parts 7", "from 2 to")
	fail(t, "check a.tsp out.json --parts 3", "for bisection")
}

func TestOnlyALongEDARunAnnouncesItsBudget(t *testing.T) {
	inFolder(t, map[string]string{"pair.graph": "2 1\n2\n1\n"})
	for command, notes := range map[string]int{
		"solve pair.graph --method eda-umda:10000000,population=5000": 1,
		"eval pair.graph --method eda-umda:10000000,population=5000":  1,
		"solve pair.graph --method eda-umda --time 10ms":              0,
		"solve pair.graph --method eda-umda":                          0,
	} {
		if _, stderr, code := wend(t, command); code != 0 || strings.Count(stderr, "note: the budget is 10000000") != notes {
			t.Errorf("%s: exit %d, and %q", command, code, stderr)
		}
	}
}
