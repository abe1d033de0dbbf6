package eval_test

import (
	"context"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/wend/wend/baselines/eda"
	"github.com/wend/wend/eval"
)

var (
	tourEDAs = []string{
		"eda-edge", "eda-edge,memory=3", "eda-edge,template=3", "eda-edge,replacement=offspring,duplicates=true", "eda-node",
		"eda-mallows", "eda-generalized-mallows", "eda-plackett-luce", "eda-bradley-terry", "eda-tree",
	}
	splitEDAs = []string{
		"eda-umda", "eda-umda,constraint=repair", "eda-umda,constraint=penalty", "eda-tree", "eda-tree,constraint=repair",
		"eda-tree,constraint=penalty", "eda-lattice", "eda-lattice,order=fixed", "eda-lattice,order=random", "eda-distance",
	}
	edasOf = map[string][]string{
		"tsp": tourEDAs, "atsp": tourEDAs, "cvrp": slices.Concat(tourEDAs, []string{"eda-edge,encoding=partition"}),
		"bisection": slices.Concat(splitEDAs, []string{"eda-lattice,parts=3"}),
	}
)

func TestEDAsGiveOneResultOnAnyThreads(t *testing.T) {
	for name, specs := range edasOf {
		instances := generated(t, name+map[bool]string{true: ":70", false: ":14"}[name == "bisection"]+",count=1")
		for _, spec := range specs {
			spec += ",evaluations=1800,population=600"
			if !reflect.DeepEqual(solutionsOf(t, spec, eval.Options{Threads: 1}, instances), solutionsOf(t, spec, eval.Options{Threads: 3}, instances)) {
				t.Errorf("%s on %s: three threads differ from one", spec, name)
			}
		}
	}
}

func TestEDAsBeatBlindSamplingOnPartitionsAndFleets(t *testing.T) {
	for set, specs := range map[string][]string{"bisection:70": edasOf["bisection"], "cvrp:20": {"eda-edge", "eda-edge,encoding=partition"}} {
		instances := generated(t, set+",count=1")
		for _, spec := range specs {
			got := resultsOf(t, spec+",evaluations=20000,population=200", eval.Options{Threads: 1}, instances)[0]
			blind := resultsOf(t, spec+",evaluations=20000,population=20000", eval.Options{Threads: 1}, instances)[0]
			if !(got.Cost < blind.Cost) {
				t.Errorf("%s on %s: cost %v, and the best of as many random solutions %v", spec, set, got.Cost, blind.Cost)
			}
		}
	}
}

func TestEDAsSolveTinyInstancesExactly(t *testing.T) {
	for name, specs := range edasOf {
		for _, size := range []string{"1", "2", "3", "4"} {
			if name == "bisection" && size == "1" {
				continue
			}
			instances := generated(t, name+":"+size+",count=1")
			want := resultsOf(t, "exact", eval.Options{}, instances)[0].Cost
			for _, spec := range slices.DeleteFunc(slices.Clone(specs), func(s string) bool { return strings.Contains(s, "parts") }) {
				for _, keys := range []string{",smoothing=0", ",improve=swap"} {
					got := resultsOf(t, spec+keys+",population=200,selection=2,evaluations=600", eval.Options{Threads: 1}, instances)[0]
					if !(got.Cost <= want+1e-9) {
						t.Errorf("%s%s on %s:%s: cost %v (%v), want %v", spec, keys, name, size, got.Cost, got.Violation, want)
					}
				}
			}
		}
	}
}

func TestALongerEDARunRepeatsAShorterOne(t *testing.T) {
	instance := generated(t, "bisection:40,count=1")[0]
	trace := func(evaluations string) (lines [][4]float64) {
		ctx := eda.Watch(t.Context(), func(p eda.Progress) {
			lines = append(lines, [4]float64{float64(p.Evaluations), p.Cost, p.Distance(), p.Unseen})
		})
		if _, err := solverOf(t, "eda-lattice:"+evaluations, eval.Options{}).Solve(ctx, instance); err != nil {
			t.Fatal(err)
		}
		return lines
	}
	short, long := trace("2000"), trace("4100")
	if len(short) != 5 || !slices.Equal(short, long[:5]) || long[len(long)-1][0] != 4100 {
		t.Errorf("the traces are %v and %v", short, long)
	}
}

func TestEDAsAnswerWhenTimeRunsOut(t *testing.T) {
	for name, specs := range edasOf {
		instance := generated(t, name+":40,count=1")[0]
		for _, spec := range specs {
			ctx, cancel := context.WithCancel(t.Context())
			watched := eda.Watch(ctx, func(eda.Progress) { time.AfterFunc(50*time.Microsecond, cancel) })
			if result, err := solverOf(t, spec, eval.Options{Time: time.Hour}).Solve(watched, instance); err != nil || !result.Feasible {
				t.Errorf("%s on %s: %v, %v", spec, name, err, result.Violation)
			}
			cancel()
		}
	}
}

func TestEDAsRefuseWhatTheyDoNotFit(t *testing.T) {
	for _, c := range [][3]string{
		{"eda-lattice", "tsp:9", "eda-edge"},
		{"eda-edge", "bisection:9", "eda-lattice"},
		{"eda-tree", "op:9", "tsiligirides"},
		{"eda-umda,improve=2opt", "bisection:9", "none or swap"},
		{"eda-tree,constraint=repair", "tsp:9", "adapt for tours"},
		{"eda-edge,encoding=partition", "tsp:9", "for cvrp"},
		{"eda-edge,selection=500", "tsp:9", "population of 90"},
		{"eda-edge,population=2000000000", "tsp:9", "too much memory"},
		{"eda-edge,memory=8", "tsp:1000", "selection to 2396"},
		{"eda-node", "tsp:2001", "up to 2000"},
		{"eda-lattice,parts=50", "bisection:201", "up to 200 vertices"},
		{"eda-lattice,parts=10", "bisection:9", "too few"},
	} {
		_, err := solverOf(t, c[0], eval.Options{}).SolveAll(t.Context(), generated(t, c[1]+",count=1"))
		wantError(t, err, c[2])
	}
}
