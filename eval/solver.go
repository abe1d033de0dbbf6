package eval

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
	_ "github.com/wend/wend/problem/builtin" // instances name their problems
)

// Options are the settings that every method shares. The zero value uses all
// cores, with no limit on time.
type Options struct {
	// Seed drives the methods. With no Time, the same seed gives the same
	// solutions on any number of threads.
	Seed    uint64
	Threads int
	// Time is the budget of a whole chain on each instance.
	Time time.Duration
	// Keep is how many distinct solutions a Result may hold; 0 means 1.
	Keep int
	// Problem, if set, replaces the problem that each instance names, which
	// would have its default keys.
	Problem problem.Problem
	// Policy is what the learned methods decode, at this Precision. If it is
	// nil they load Checkpoint, and if that is empty they take the shipped
	// policy of each instance's problem.
	Policy     *policy.Policy
	Checkpoint string
	Precision  nn.Precision
	// Heatmaps are what dpdp and guided use, by the instance's place in its data
	// set. If it is nil they run HeatNetwork. If that is nil too they load
	// Checkpoint, unless a learned method does, and else take the shipped network.
	Heatmaps    []*problem.Heatmap
	HeatNetwork *heat.Network
}

// Result is a solution with the checker's verdict.
type Result struct {
	Solution problem.Solution
	// Cost is the checker's. It is NaN unless the solution is feasible.
	Cost     float64
	Feasible bool
	// Violation says why the solution is not feasible.
	Violation error
	// Seconds is the time spent on the instance.
	Seconds float64
	// Method is the chain that ran, with auto replaced by its choice.
	Method string
	// Heatmap is the one that the chain used, if any.
	Heatmap *problem.Heatmap
	// Others are the next best distinct solutions, if Options.Keep asks for
	// them and the method finds several.
	Others []Result
}

// Solver runs one chain of methods. It is safe for concurrent use.
type Solver struct {
	chain   []stage
	options Options

	mutex        sync.Mutex
	networks     map[string]*network      // by problem
	heatNetworks map[string]*heat.Network // the shipped ones, by problem
}

// NewSolver reads a method's spec, such as "farthest-insertion,start=hull+2opt".
func NewSolver(spec string, options Options) (*Solver, error) {
	chain, err := parseChain(spec)
	if err != nil {
		return nil, err
	}
	return newSolver(chain, options)
}

// SolverOf runs a method that is not registered. Errors call it by name.
func SolverOf(name string, method Method, options Options) (*Solver, error) {
	return newSolver([]stage{{name, name, method}}, options)
}

func newSolver(chain []stage, options Options) (*Solver, error) {
	if options.Threads < 0 || options.Time < 0 || options.Keep < 0 {
		return nil, fmt.Errorf("threads (%d), time (%v) and keep (%d) cannot be negative", options.Threads, options.Time, options.Keep)
	}
	options.Threads = cmp.Or(options.Threads, runtime.GOMAXPROCS(0))
	options.Keep = max(options.Keep, 1)
	s := &Solver{chain: chain, options: options, networks: map[string]*network{}, heatNetworks: map[string]*heat.Network{}}
	if err := cmp.Or(s.loadPolicy(), s.loadHeatNetwork()); err != nil {
		return nil, err
	}
	return s, nil
}

// Learned reports whether the chain uses Options.Checkpoint.
func (s *Solver) Learned() bool {
	_, ok := s.chain[0].method.(learned)
	return ok || s.Heated() && s.options.Heatmaps == nil
}

// Solve solves one instance with all threads. When ctx ends it returns the
// best solution so far, or an error if there is none.
func (s *Solver) Solve(ctx context.Context, instance *problem.Instance) (Result, error) {
	results, err := s.SolveAll(ctx, []*problem.Instance{instance})
	if err != nil {
		return Result{}, err
	}
	return results[0], nil
}

// SolveAll shares instances out among the threads. It stops at an error.
func (s *Solver) SolveAll(ctx context.Context, instances []*problem.Instance) ([]Result, error) {
	jobs := make([]*job, len(instances))
	for i, instance := range instances {
		jobs[i] = s.newJob(i, instance, s.options.Problem)
	}
	if err := s.run(ctx, jobs, func(j *job) error { return j.err }); err != nil {
		return nil, err
	}
	results := make([]Result, len(jobs))
	for i, j := range jobs {
		results[i] = j.result
	}
	return results, nil
}

// run gives each job a result or an error, and passes it to finished from the
// thread that ran it. An error from finished stops the rest. The jobs that were
// refused come first, so that no work is wasted ahead of them.
func (s *Solver) run(ctx context.Context, jobs []*job, finished func(*job) error) error {
	var networks []*network
	shares := map[*network][]*job{}
	for _, j := range jobs {
		if j.err != nil {
			if err := finished(j); err != nil {
				return err
			}
			continue
		}
		j.threads = max(1, s.options.Threads/len(jobs))
		if shares[j.network] == nil && j.network != nil {
			networks = append(networks, j.network)
		}
		shares[j.network] = append(shares[j.network], j)
	}
	for _, n := range networks {
		if err := n.run(ctx, shares[n], finished); err != nil {
			return err
		}
	}
	group, ctx := errgroup.WithContext(ctx)
	group.SetLimit(s.options.Threads)
	for _, j := range shares[nil] {
		group.Go(func() error {
			j.solve(ctx)
			return finished(j)
		})
	}
	return group.Wait()
}
