package train

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
)

// optimizer updates one network. Each parameter is one worker's job, so the
// result does not depend on the number of workers.
type optimizer struct {
	config  *configs.Train
	team    *team.Team
	slots   []slot
	squares []float64 // of each slot's gradient
	workers []muon
	// divided are the matrices that the ranks take turns at.
	divided [][]float32
	ranks   *nn.Ranks
}

// slot is a parameter with its moments. Muon's matrices have no second one.
type slot struct {
	*nn.Param
	first, second []float32
	// elsewhere says that another rank moves this matrix.
	elsewhere bool
}

func newOptimizer(config *configs.Train, params []*nn.Param, workers *team.Team) *optimizer {
	o := &optimizer{config: config, team: workers, workers: make([]muon, workers.Size())}
	for _, param := range params {
		if param.Role == nn.Statistic {
			continue
		}
		s := slot{Param: param, first: make([]float32, len(param.Value))}
		if config.Optimizer != "muon" || param.Role != nn.Hidden {
			s.second = make([]float32, len(param.Value))
		}
		o.slots = append(o.slots, s)
	}
	// With the large jobs first, the workers finish together.
	slices.SortStableFunc(o.slots, func(a, b slot) int { return cmp.Compare(len(b.Value), len(a.Value)) })
	o.squares = make([]float64, len(o.slots))
	return o
}

// divide shares Muon's matrices out among ranks. Their steps cost the same for
// any batch, so on many ranks they would take most of the time.
func (o *optimizer) divide(ranks *nn.Ranks) {
	o.ranks = ranks
	for i, s := range o.slots {
		if ranks != nil && s.second == nil {
			o.slots[i].elsewhere = len(o.divided)%ranks.Size() != ranks.Rank()
			o.divided = append(o.divided, s.Value)
		}
	}
}

// exchange completes an update, which leaves zeros in other ranks' matrices.
func (o *optimizer) exchange() error {
	if o.divided == nil {
		return nil
	}
	return o.ranks.Sum32(o.divided...)
}

// norm is the L2 norm of the whole gradient.
func (o *optimizer) norm() float64 {
	o.team.For(len(o.slots), func(_, i int) { o.squares[i] = sumOfSquares(o.slots[i].Grad) })
	return math.Sqrt(floats.SumCompensated(o.squares))
}

// update takes the given step, counted from 1, along a gradient of the given
// norm. It clips the gradient in place, and then adds the weight decay to it.
func (o *optimizer) update(step int, rate, norm float64) {
	config, clipping := o.config, 1.0
	if config.Clip > 0 {
		clipping = min(1, config.Clip/(norm+1e-6))
	}
	o.team.For(len(o.slots), func(worker, i int) {
		s, w := o.slots[i], &o.workers[worker]
		values, gradient := s.matrix(s.Value), s.matrix(s.Grad)
		if clipping < 1 || config.WeightDecay > 0 {
			w.blend(gradient, clipping, gradient, config.WeightDecay, values, 0)
		}
		switch {
		case s.elsewhere:
			w.remember(gradient, s.matrix(s.first), config.Momentum)
			clear(s.Value)
		case s.second == nil:
			w.update(values, gradient, s.matrix(s.first), config.Momentum, rate, config.NewtonSchulz)
		default:
			adam{config.Beta1, config.Beta2, rate, step}.update(&w.algebra, values, gradient, s.matrix(s.first), s.matrix(s.second))
		}
	})
}

// matrix views data of the parameter's shape as rows along its last axis.
func (s slot) matrix(data []float32) kernel.Matrix {
	columns := s.Shape[len(s.Shape)-1]
	return kernel.Dense(data, len(data)/columns, columns)
}

// moments lists the optimiser's state as parameters, for a checkpoint.
func (o *optimizer) moments() []*nn.Param {
	var moments []*nn.Param
	for _, s := range o.slots {
		moments = append(moments, &nn.Param{Name: "first_moment/" + s.Name, Shape: s.Shape, Value: s.first})
		if s.second != nil {
			moments = append(moments, &nn.Param{Name: "second_moment/" + s.Name, Shape: s.Shape, Value: s.second})
		}
	}
	return moments
}
