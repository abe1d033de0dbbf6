package rl

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/problem"
)

// smallKeys make rollout's epochs short, and give imitation its teacher.
var smallKeys = map[string]configs.Keys{
	"rollout":   {"epoch": 64, "test_instances": 64, "significance": 0.4},
	"imitation": {"teacher": "nearest"},
}

// run is a tiny policy in training.
type run struct {
	*Trainer
	t *testing.T
}

const runSize, runBatch = 8, 32

func newRun(t *testing.T, problemName string, estimator Estimator, threads int) run {
	t.Helper()
	return newRunOn(t, problemName, estimator, nn.Compute{Threads: threads})
}

func newRunOn(t *testing.T, problemName string, estimator Estimator, compute nn.Compute) run {
	t.Helper()
	p, model := sequential(t, problemName), configs.DefaultModel()
	model.Width, model.Heads, model.Hidden, model.Layers = 16, 2, 32, 1
	learned, err := policy.New(p, model, 1)
	if err != nil {
		t.Fatal(err)
	}
	trainer, err := NewTrainer(estimator, Setup{
		Policy: learned, Compute: compute, Seed: 1,
		Generate: func(random *rand.Rand, count int) ([]*problem.Instance, error) {
			return generate(t, p, random, count), nil
		},
		Teacher: func(string) (Solver, error) { return nearest(p), nil },
	})
	if err != nil {
		t.Fatal(err)
	}
	return run{trainer, t}
}

func namedRun(t *testing.T, problemName, name string, threads int) run {
	t.Helper()
	return newRun(t, problemName, newEstimator(t, name, smallKeys[name]), threads)
}

func generate(t *testing.T, p problem.Problem, random *rand.Rand, count int) []*problem.Instance {
	t.Helper()
	instances := make([]*problem.Instance, count)
	for i := range instances {
		var err error
		if instances[i], err = problem.Generate(p, runSize, random); err != nil {
			t.Fatal(err)
		}
	}
	return instances
}

// nearest is a teacher that makes the shortest allowed move, but puts off going home.
func nearest(p problem.Sequential) Solver {
	return func(_ context.Context, instance *problem.Instance, _ uint64) (problem.Solution, error) {
		state, at := p.Start(instance), int32(0)
		for !state.Done() {
			allowed := state.Allowed(nil)
			if p.Layout().Depot > 0 && len(allowed) > 1 && allowed[0] == 0 {
				allowed = allowed[1:]
			}
			at = slices.MinFunc(allowed, func(a, b int32) int { return cmp.Compare(instance.Dist(at, a), instance.Dist(at, b)) })
			state.Apply(at)
		}
		return state.Solution(), nil
	}
}

func (r run) batch(step int) []*problem.Instance {
	return generate(r.t, r.setup.Policy.Problem, stream.New(1, "batch", step), runBatch)
}

func (r run) networks() []Network {
	return append(slices.Collect(maps.Values(r.Networks())), r.setup.Policy.Model)
}

// train descends along the gradient's signs, which needs no optimiser's state.
func (r run) train(from, to int) (last Metrics) {
	for step := from; step < to; step++ {
		var err error
		if last, err = r.Step(r.t.Context(), step, r.batch(step)); err != nil {
			r.t.Fatal(err)
		}
		for _, network := range r.networks() {
			for _, param := range network.Params() {
				for i, slope := range param.Grad {
					param.Value[i] -= 0.005 * float32(cmp.Compare(slope, 0))
				}
			}
			network.Changed()
		}
	}
	return last
}

func (r run) values() (values []float32) {
	for _, network := range r.networks() {
		for _, param := range network.Params() {
			values = append(values, param.Value...)
		}
	}
	return values
}

func (r run) greedyCost() float64 {
	instances := generate(r.t, r.setup.Policy.Problem, stream.New(1, "validation"), 200)
	costs, err := r.Greedy(r.t.Context(), instances)
	if err != nil {
		r.t.Fatal(err)
	}
	return stat.Mean(costs, nil)
}

// A random tour of 8 points has a mean length of 4.17, and the best one 2.6.
func TestEveryEstimatorLearnsShortTours(t *testing.T) {
	for _, name := range Estimators.Names() {
		r := namedRun(t, "tsp", name, 1)
		before := r.greedyCost()
		r.train(0, 100)
		if after := r.greedyCost(); !(before > 3.3 && after < 3.1) {
			t.Errorf("%s goes from %.3f to %.3f", name, before, after)
		}
	}
}

func TestEveryEstimatorHasAFiniteGradientOnEveryProblem(t *testing.T) {
	for _, problemName := range []string{"atsp", "cvrp", "sdvrp", "op", "pctsp", "spctsp", "tsptw"} {
		for _, name := range Estimators.Names() {
			r := namedRun(t, problemName, name, 1)
			gradient, err := r.trial(t.Context(), r.newBatch("sample", 0, r.batch(0)))
			if norm := squaredNorm(gradient); err != nil || !(norm > 0) || math.IsInf(norm, 0) {
				t.Errorf("%s on %s: squared norm %v, error %v", name, problemName, norm, err)
			}
		}
	}
}

func squaredNorm(v []float32) (sum float64) {
	for _, x := range v {
		sum += float64(x) * float64(x)
	}
	return sum
}

func TestRunResumedOnOtherThreadsHasTheSameBits(t *testing.T) {
	for _, name := range Estimators.Names() {
		for _, stop := range []int{1, 5} { // within rollout's warm-up, and after it
			whole, resumed := namedRun(t, "cvrp", name, 1), namedRun(t, "cvrp", name, 2)
			whole.train(0, stop)
			for n, network := range resumed.networks() {
				for i, param := range network.Params() {
					copy(param.Value, whole.networks()[n].Params()[i].Value)
				}
				network.Changed()
			}
			if err := resumed.Restore(whole.Save()); err != nil {
				t.Fatal(err)
			}
			if whole.train(stop, 9) != resumed.train(stop, 9) || !slices.Equal(whole.values(), resumed.values()) {
				t.Errorf("%s differs when resumed at step %d", name, stop)
			}
		}
	}
}

func TestVarianceAndCancelledStepsChangeNothing(t *testing.T) {
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for _, name := range Estimators.Names() {
		r := namedRun(t, "tsp", name, 1)
		r.train(0, 2) // rollout's test is now due
		values, state := r.values(), r.Save()
		if _, err := r.Step(cancelled, 2, r.batch(2)); !errors.Is(err, context.Canceled) {
			t.Errorf("%s: a cancelled step gives %v", name, err)
		}
		if _, err := r.Variance(t.Context(), 2, r.batch(2)); err != nil {
			t.Fatal(err)
		}
		if !slices.Equal(values, r.values()) || !reflect.DeepEqual(state, r.Save()) {
			t.Errorf("%s has changed", name)
		}
	}
}

// interrupted is an estimator whose context ends just before it samples.
type interrupted struct {
	Estimator
	cancel context.CancelFunc
}

func (e interrupted) Decoder() decode.Decoder {
	e.cancel()
	return e.Estimator.Decoder()
}

func TestStepCancelledWhileSamplingChangesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	r := namedRun(t, "tsp", "leave-one-out", 1)
	r.estimator = interrupted{r.estimator, cancel}
	values := r.values()
	if _, err := r.Step(ctx, 0, r.batch(0)); !errors.Is(err, context.Canceled) || !slices.Equal(values, r.values()) {
		t.Errorf("the step gives %v, or has moved the statistics", err)
	}
}

func TestVarianceIsTheSpreadOfGradientsOverBatches(t *testing.T) {
	const batches = 150
	r := namedRun(t, "tsp", "leave-one-out", 1)
	var sum []float32
	var squares, estimate float64
	for step := range batches {
		gradient, err := r.trial(t.Context(), r.newBatch("sample", step, r.batch(step)))
		variance, varianceErr := r.Variance(t.Context(), step, r.batch(step))
		if err := errors.Join(err, varianceErr); err != nil {
			t.Fatal(err)
		}
		sum = append(sum, make([]float32, len(gradient)-len(sum))...)
		for i := range sum {
			sum[i] += gradient[i]
		}
		squares, estimate = squares+squaredNorm(gradient), estimate+variance/batches
	}
	if want := (squares - squaredNorm(sum)/batches) / (batches - 1); math.Abs(estimate/want-1) > 0.2 {
		t.Errorf("the variance is estimated as %v, and is %v", estimate, want)
	}
}

func TestEntropyBonusKeepsThePolicyUncertain(t *testing.T) {
	plain, rewarded := namedRun(t, "tsp", "leave-one-out", 1), namedRun(t, "tsp", "leave-one-out", 1)
	rewarded.setup.Entropy = 0.3
	if low, high := plain.train(0, 50).Entropy, rewarded.train(0, 50).Entropy; !(high > 1.5*low) {
		t.Errorf("the entropy is %v with the bonus and %v without", high, low)
	}
}

// stepwise is leave-one-out with each weight spelt out for every move.
type stepwise struct {
	leaveOneOut
	missing int
}

func (e *stepwise) Weigh(batch *Batch) error {
	err := e.leaveOneOut.Weigh(batch)
	for _, group := range batch.Groups {
		for i, path := range group.Paths {
			group.StepWeights = append(group.StepWeights, slices.Repeat(group.Weights[i:i+1], len(path.Moves)-e.missing))
		}
		clear(group.Weights)
	}
	return err
}

// With 200 samples many are repeats, which only plain weights merge.
func TestStepWeightsGiveTheGradientOfMergedRepeats(t *testing.T) {
	var gradients [2][]float32
	for i, estimator := range []Estimator{&leaveOneOut{200}, &stepwise{leaveOneOut: leaveOneOut{200}}} {
		r := newRun(t, "op", estimator, 1)
		var err error
		if gradients[i], err = r.trial(t.Context(), r.newBatch("sample", 0, r.batch(0))); err != nil {
			t.Fatal(err)
		}
	}
	for i := range gradients[0] {
		gradients[1][i] -= gradients[0][i]
	}
	if ratio := squaredNorm(gradients[1]) / squaredNorm(gradients[0]); !(ratio < 1e-8) {
		t.Errorf("the relative squared distance is %v", ratio)
	}
}

func TestStepWeightsOfTheWrongLengthAreRefused(t *testing.T) {
	r := newRun(t, "tsp", &stepwise{leaveOneOut{2}, 1}, 1)
	if _, err := r.Step(t.Context(), 0, r.batch(0)); err == nil || !strings.Contains(err.Error(), "7 step weights for 8 moves") {
		t.Errorf("the error is %v", err)
	}
}

func TestOneSampleIsRefusedWhereMoreAreNeeded(t *testing.T) {
	for _, name := range []string{"leave-one-out", "multistart", "importance", "unordered-set"} {
		_, err := Estimators.New(name, configs.Keys{"samples": 1})
		if err == nil || !strings.Contains(err.Error(), "samples must be at least 2") {
			t.Errorf("%s gives the error %v", name, err)
		}
	}
}

func TestExponentialAverageStartsAtTheFirstMeanAndIsUpdatedBeforeUse(t *testing.T) {
	estimator := newEstimator(t, "exponential", nil)
	for _, step := range []struct{ cost, weight float64 }{{10, 0}, {5, 5 - 9}, {4, 4 - 8}} {
		if got := weighed(t, estimator, []decode.Path{{Cost: step.cost}}).Weights[0]; math.Abs(got-step.weight) > 1e-12 {
			t.Errorf("a cost of %v weighs %v, want %v", step.cost, got, step.weight)
		}
	}
}
