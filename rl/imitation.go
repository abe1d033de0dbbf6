package rl

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/problem"
)

func init() {
	Estimators.Register("imitation", "the likelihood of another method's solutions",
		func() Estimator { return &imitation{Samples: 1} })
}

// Solver is a teacher. It is called from many goroutines, and its answer should
// depend only on the instance and the seed.
type Solver func(ctx context.Context, instance *problem.Instance, seed uint64) (problem.Solution, error)

// imitation raises the likelihood of a teacher's solutions. Each sample is the
// solution from a random start, direction and route order, where those cost the
// same. An instance teaches nothing if the rules cannot follow its solution, as
// happens where a teacher splits deliveries in its own way.
type imitation struct {
	Samples int    `toml:"samples"`
	Teacher string `toml:"teacher"`

	problem problem.Sequential
	solve   Solver
}

func (e *imitation) CheckKeys() error {
	if e.Teacher == "" {
		return configs.Invalid("teacher", "must name the method to imitate, such as lin-kernighan or ruin-recreate")
	}
	return checkSamples(e.Samples, 1)
}

func (e *imitation) Start(setup Setup) (err error) {
	if setup.Teacher == nil {
		return errors.New("the imitation estimator needs Setup.Teacher")
	}
	e.problem = setup.Policy.Problem
	if e.solve, err = setup.Teacher(e.Teacher); err != nil {
		return fmt.Errorf("rl.teacher: %w", err)
	}
	return nil
}

func (e *imitation) Decoder() decode.Decoder { return nil }

func (e *imitation) Prepare(ctx context.Context, batch *Batch) error {
	err := batch.Each(func(group *Group) error { return e.teach(ctx, group) })
	// An interrupted teacher answers with its best so far, which must not be used.
	if err := cmp.Or(ctx.Err(), err); err != nil {
		return err
	}
	if err := batch.pool(); err != nil {
		return err
	}
	if batch.pooled.paths == 0 {
		return fmt.Errorf("the problem's rules cannot follow any solution of the teacher %s in this batch", e.Teacher)
	}
	return nil
}

func (e *imitation) teach(ctx context.Context, group *Group) error {
	solution, err := e.solve(ctx, group.Instance, group.Random.Uint64())
	if err != nil {
		return fmt.Errorf("teacher %s: %w", e.Teacher, err)
	}
	l := lesson{problem: e.problem, instance: group.Instance, routes: solution.Routes}
	if l.path, err = l.follow(l.routes); errors.Is(err, decode.ErrCannotFollow) {
		return nil
	} else if err != nil {
		return err
	}
	for range e.Samples {
		l.vary(group.Random)
		group.Paths = append(group.Paths, l.path)
	}
	return nil
}

func (e *imitation) Weigh(batch *Batch) error {
	for _, group := range batch.Groups {
		for i := range group.Weights {
			group.Weights[i] = -1 / float64(len(group.Paths))
		}
	}
	return nil
}

// lesson is a solution's routes, and the path that makes them.
type lesson struct {
	problem  problem.Sequential
	instance *problem.Instance
	routes   [][]int32
	path     decode.Path
}

func (l *lesson) hasDepot() bool { return l.problem.Layout().Depot > 0 }

func (l *lesson) follow(routes [][]int32) (decode.Path, error) {
	var moves []int32
	for _, route := range routes {
		if l.hasDepot() && len(moves) > 0 && len(route) > 0 {
			moves = append(moves, 0)
		}
		moves = append(moves, route...)
	}
	if l.hasDepot() {
		moves = append(moves, 0) // for the rules that end with the way home
	}
	return decode.Follow(l.problem, l.instance, moves)
}

// vary makes random changes, and keeps those that leave the cost as it is.
func (l *lesson) vary(random *rand.Rand) {
	try := func(change func(routes [][]int32)) {
		routes := problem.Solution{Routes: l.routes}.Clone().Routes
		change(routes)
		path, err := l.follow(routes)
		if err == nil && math.Abs(path.Cost-l.path.Cost) <= problem.Tolerance*math.Abs(l.path.Cost) {
			l.routes, l.path = routes, path
		}
	}
	if len(l.routes) > 1 {
		try(func(routes [][]int32) {
			random.Shuffle(len(routes), func(i, j int) { routes[i], routes[j] = routes[j], routes[i] })
		})
	}
	for r := range l.routes {
		if stops := len(l.routes[r]); stops > 1 && !l.hasDepot() {
			start := random.IntN(stops)
			try(func(routes [][]int32) { routes[r] = slices.Concat(routes[r][start:], routes[r][:start]) })
		}
		if random.IntN(2) == 0 {
			try(func(routes [][]int32) { slices.Reverse(routes[r]) })
		}
	}
}
