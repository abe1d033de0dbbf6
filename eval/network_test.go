package eval_test

import (
	"context"
	"errors"
	"math"
	"reflect"
	"sync"
	"testing"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/tsp"
)

// untrained gives options with a small policy of random weights.
func untrained(t *testing.T, name string, threads int) eval.Options {
	t.Helper()
	p, err := problem.Problems.New(name, nil)
	if err != nil {
		t.Fatal(err)
	}
	model := configs.DefaultModel()
	model.Width, model.Heads, model.Hidden, model.Layers = 16, 2, 32, 1
	made, err := policy.New(p.(problem.Sequential), model, 1)
	if err != nil {
		t.Fatal(err)
	}
	return eval.Options{Policy: made, Threads: threads}
}

func TestProblemWithNoShippedPolicyNeedsACheckpoint(t *testing.T) {
	solver, err := eval.NewSolver("sample:4", eval.Options{Problem: tsp.Problem{}})
	if err != nil {
		t.Fatal(err)
	}
	instance := generated(t, "tsp:5,count=1")[0]
	instance.Problem = "mine"
	if _, err := solver.Solve(t.Context(), instance); !errors.Is(err, eval.ErrNoPolicy) {
		t.Errorf("got %v", err)
	}
}

func TestBeamWiderThanTheSpaceIsExact(t *testing.T) {
	instances := generated(t, "cvrp:4,count=10,capacity=12")
	want := resultsOf(t, "exact", eval.Options{}, instances)
	for _, spec := range []string{"beam:500", "stochastic-beam:500"} {
		for i, got := range resultsOf(t, spec, untrained(t, "cvrp", 0), instances) {
			if math.Abs(got.Cost-want[i].Cost) > 1e-9 {
				t.Errorf("%s on instance %d: %v, want %v", spec, i, got.Cost, want[i].Cost)
			}
		}
	}
}

func TestMoreWorkNeverLosesToGreedy(t *testing.T) {
	instances, options := generated(t, "tsp:12,count=20"), untrained(t, "tsp", 0)
	greedy := resultsOf(t, "greedy", options, instances)
	for _, spec := range []string{"greedy,augment=8", "multistart", "greedy+2opt"} {
		saved := 0.0
		for i, got := range resultsOf(t, spec, options, instances) {
			if saved += greedy[i].Cost - got.Cost; got.Cost > greedy[i].Cost+1e-9 {
				t.Errorf("%s on instance %d: %v, greedy %v", spec, i, got.Cost, greedy[i].Cost)
			}
		}
		if !(saved > 0.1) {
			t.Errorf("%s saves %v", spec, saved)
		}
	}
}

func TestDecodingDoesNotDependOnThreads(t *testing.T) {
	instances := append(generated(t, "cvrp:9,count=5"), generated(t, "cvrp:14,count=4")...)
	for _, spec := range []string{"sample:8,augment=8+2opt", "stochastic-beam:4", "diverse-beam:8"} {
		want := solutionsOf(t, spec, untrained(t, "cvrp", 1), instances)
		for _, count := range []int{1, len(instances)} {
			if !reflect.DeepEqual(want[:count], solutionsOf(t, spec, untrained(t, "cvrp", 3), instances[:count])) {
				t.Errorf("%s on %d instances differs with three threads", spec, count)
			}
		}
	}
}

func TestSolversAndALoadedPolicyAreSafeForConcurrentUse(t *testing.T) {
	shared, err := checkpoints.Policy("tsp")
	if err != nil {
		t.Fatal(err)
	}
	instances := generated(t, "tsp:10,count=4")
	var group sync.WaitGroup
	start := make(chan struct{})
	for _, spec := range []string{"greedy", "sample:4,augment=2+2opt", "beam:4", "dpdp:4", "lin-kernighan:4", "eda-edge:100"} {
		alone, together := solverOf(t, spec, eval.Options{Threads: 1}), solverOf(t, spec, eval.Options{Policy: shared, Threads: 2})
		for i, instance := range instances {
			want, _ := alone.Solve(t.Context(), instance)
			group.Go(func() {
				<-start
				if got, err := together.Solve(t.Context(), instance); err != nil || got.Cost != want.Cost {
					t.Errorf("%s on instance %d: %v, %v, want %v", spec, i, got.Cost, err, want.Cost)
				}
			})
		}
	}
	close(start)
	group.Wait()
}

// impatient is a TSP that ends a context when it first checks a solution.
type impatient struct {
	tsp.Problem
	cancel context.CancelFunc
}

func (p *impatient) Check(instance *problem.Instance, solution problem.Solution) (float64, error) {
	p.cancel()
	return p.Problem.Check(instance, solution)
}

func TestInterruptedSamplingGivesItsBestSoFar(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	options := untrained(t, "tsp", 2)
	options.Policy.Problem = &impatient{cancel: cancel}
	options.Problem = options.Policy.Problem
	instance := generated(t, "tsp:4,count=1")[0]
	got, err := solverOf(t, "sample:1000000000,augment=8", options).Solve(ctx, instance)
	if want := resultsOf(t, "2opt", eval.Options{}, []*problem.Instance{instance})[0]; err != nil || math.Abs(got.Cost-want.Cost) > 1e-9 {
		t.Errorf("got %v and %v, want %v", got.Cost, err, want.Cost)
	}
}

func TestChoosingAmongStochasticOutcomesIsRefused(t *testing.T) {
	for _, spec := range []string{"sample:2", "greedy,augment=8", "multistart"} {
		_, err := solverOf(t, spec, untrained(t, "spctsp", 0)).SolveAll(t.Context(), generated(t, "spctsp:5,count=1"))
		wantError(t, err, "future")
	}
}

func TestShippedPoliciesBeatNearestNeighborByDefault(t *testing.T) {
	for _, name := range []string{"tsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp", "tsptw", "atsp"} {
		instances := generated(t, name+":30,seed=3,count=40")
		learned, nearest := resultsOf(t, "greedy", eval.Options{}, instances), resultsOf(t, "nearest-neighbor", eval.Options{}, instances)
		wins := 0
		for i := range instances {
			if learned[i].Feasible && (!nearest[i].Feasible || learned[i].Cost < nearest[i].Cost) {
				wins++
			}
		}
		if 2*wins <= len(instances) {
			t.Errorf("the %s policy wins on only %d of %d instances", name, wins, len(instances))
		}
	}
}

func TestShippedPoliciesStayUsefulFarAboveTheirSizes(t *testing.T) {
	for _, name := range []string{"tsp", "cvrp", "op", "pctsp"} {
		instances := generated(t, name+":700,seed=3,count=1")
		learned, nearest := resultsOf(t, "greedy", eval.Options{}, instances), resultsOf(t, "nearest-neighbor", eval.Options{}, instances)
		if !learned[0].Feasible || learned[0].Cost >= nearest[0].Cost {
			t.Errorf("the %s policy costs %v, and nearest-neighbor %v", name, learned[0].Cost, nearest[0].Cost)
		}
	}
}
