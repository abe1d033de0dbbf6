package train

import (
	"cmp"
	"context"
	"fmt"
	"math"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode/dpdp"
	"github.com/wend/wend/internal/mpi"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

// lateFactor multiplies the length of a validation route that misses a window.
const lateFactor = 2

// supervision trains a heatmap network on the edges of solved instances.
type supervision struct {
	config   *configs.Run
	network  *heat.Network
	fitter   *nn.Fitter
	examples *examples
	team     *team.Team
	ranks    *nn.Ranks
}

// enrollHeatmaps gives a stepper a heatmap network.
func (s *Stepper) enrollHeatmaps(compute nn.Compute, weights map[string]checkpoints.Tensor) (err error) {
	if s.heatmaps, err = checkpoints.NewHeatmaps(s.config); err != nil {
		return err
	}
	if s.source, err = newSource(s.config, s.heatmaps.Problem, s.team); err != nil {
		return err
	}
	if s.labels, err = newLabels(s.source, s.config.Heatmap.Teacher, s.ranks); err != nil {
		return s.config.Locate("heatmap", configs.Invalid("teacher", "cannot label these instances: %v", err))
	}
	adopt(s.heatmaps.Model, weights)
	fitter, err := s.heatmaps.Model.NewFitter(compute)
	s.course = &supervision{s.config, s.heatmaps, fitter, newExamples(s.config, s.source, s.labels, s.heatmaps), s.team, s.ranks}
	s.add("heatmap", s.heatmaps.Model)
	return err
}

func (h *supervision) gradient(ctx context.Context, step int) (rl.Metrics, error) {
	count := h.config.Train.Batch
	var positions []int
	for i := range h.ranks.Mine(count) {
		positions = append(positions, step*count+i)
	}
	batch, err := h.examples.at(ctx, positions)
	if err != nil {
		return rl.Metrics{}, err
	}
	used, err := h.ranks.Total(len(batch))
	if err != nil {
		return rl.Metrics{}, err
	}
	note, err := h.examples.count(used, count-used)
	if err != nil {
		return rl.Metrics{}, err
	}
	loss, err := h.fitter.Fit(batch, 1/float64(count))
	return rl.Metrics{Cost: math.NaN(), Entropy: math.NaN(), Samples: used, Loss: loss, Note: note}, err
}

func (*supervision) variance(context.Context, int) (float64, error) { return math.NaN(), nil }
func (*supervision) Save() rl.State                                 { return rl.State{} }
func (*supervision) Restore(rl.State) error                         { return nil }

func (h *supervision) costs(ctx context.Context, instances []*problem.Instance) ([]float64, error) {
	return mpi.Map(h.ranks, instances, func(share []*problem.Instance) ([]float64, error) {
		costs, errs := make([]float64, len(share)), make([]error, len(share))
		h.team.For(len(share), func(_, i int) { costs[i], errs[i] = h.cost(ctx, share[i]) })
		// A search that is interrupted still answers, but worse.
		return costs, cmp.Or(ctx.Err(), cmp.Or(errs...))
	})
}

// cost is that of dynamic programming on an instance's heatmap.
func (h *supervision) cost(ctx context.Context, instance *problem.Instance) (float64, error) {
	heatmap, err := h.network.Heatmap(ctx, instance, 1)
	if err != nil {
		return 0, err
	}
	if err := heatmap.Validate(instance.Size()); err != nil {
		return 0, fmt.Errorf("%w: %w", ErrDiverged, err)
	}
	solution, err := dpdp.Solve(ctx, h.network.Problem, instance, heatmap, dpdp.Options{Beam: h.config.Heatmap.Beam, Threshold: dpdp.DefaultThreshold, Threads: 1})
	if err != nil {
		return 0, err
	}
	if cost, late := h.network.Problem.Check(instance, solution); late == nil {
		return cost, nil
	}
	return lateFactor * instance.RouteLength(solution.Route()), nil
}
