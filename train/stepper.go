package train

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"time"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/policy"
	"github.com/wend/wend/policy/heat"
	"github.com/wend/wend/rl"
)

// ErrDiverged is wrapped by the error of a step whose loss, gradient or
// probabilities are NaN or infinite.
var ErrDiverged = errors.New("training diverged")

// Stepper trains a policy or a heatmap network one step at a time, in memory.
type Stepper struct {
	config *configs.Run
	team   *team.Team
	ranks  *nn.Ranks
	source *source
	course course
	// networks starts with the one that the run is for; the others are the estimator's.
	networks []network

	// A run has a policy, or a heatmap network and its labels.
	policy   *policy.Policy
	heatmaps *heat.Network
	labels   *labels

	steps   int
	elapsed time.Duration
}

// network is something to optimise.
type network struct {
	rl.Network
	name      string
	optimizer *optimizer
}

// Stats describe one step.
type Stats struct {
	rl.Metrics
	// GradientNorm is the L2 norm of the first network's gradient before clipping.
	GradientNorm float64
	LearningRate float64
	Duration     time.Duration
}

// NewStepper starts from the random weights of the config's seed.
func NewStepper(config *configs.Run, compute nn.Compute) (*Stepper, error) {
	return newStepper(config, compute, nil)
}

func newStepper(given *configs.Run, compute nn.Compute, weights map[string]checkpoints.Tensor) (*Stepper, error) {
	config := new(*given)
	if err := config.Check(); err != nil {
		return nil, err
	}
	if size := compute.Ranks.Size(); config.Train.Batch < size {
		return nil, config.Locate("train", configs.Invalid("batch", "is %d, which leaves some of the %d ranks without an instance", config.Train.Batch, size))
	}
	compute.Threads = cmp.Or(compute.Threads, compute.Ranks.Threads())
	s := &Stepper{config: config, team: team.New(compute.Threads), ranks: compute.Ranks}
	enroll := s.enrollPolicy
	if config.Kind == configs.HeatmapRun {
		enroll = s.enrollHeatmaps
	}
	if err := enroll(compute, weights); err != nil {
		return nil, err
	}
	return s, nil
}

// add has the steps optimise a network.
func (s *Stepper) add(name string, n rl.Network) {
	o := newOptimizer(&s.config.Train, n.Params(), s.team)
	o.divide(s.ranks)
	s.networks = append(s.networks, network{n, name, o})
}

// Policy is the policy that the steps change, or nil in a run of heatmaps.
func (s *Stepper) Policy() *policy.Policy { return s.policy }

// Heatmaps is the heatmap network that the steps change, or nil in a run of a policy.
func (s *Stepper) Heatmaps() *heat.Network { return s.heatmaps }

// Step draws a batch, finds its gradient, clips it and moves the weights. A
// step that ends with ctx's error has changed nothing.
func (s *Stepper) Step(ctx context.Context) (Stats, error) {
	start := time.Now()
	metrics, err := s.course.gradient(ctx, s.steps)
	if err != nil {
		return Stats{}, s.ranks.Agree(diverged(err))
	}
	stats := Stats{Metrics: metrics, LearningRate: learningRate(&s.config.Train, s.steps, s.spent())}
	for i, n := range s.networks {
		norm := n.optimizer.norm()
		if !finite(metrics.Loss) || !finite(norm) {
			return Stats{}, fmt.Errorf("%w: the loss is %v and the norm of the %s's gradient %v", ErrDiverged, metrics.Loss, n.name, norm)
		}
		if i == 0 {
			stats.GradientNorm = norm
		}
		n.optimizer.update(s.steps+1, stats.LearningRate, norm)
		if err := n.optimizer.exchange(); err != nil {
			return Stats{}, err
		}
		n.Changed()
	}
	stats.Duration = time.Since(start)
	s.steps++
	return stats, s.setElapsed(s.elapsed + stats.Duration)
}

// spent is the share of the budget that is used up.
func (s *Stepper) spent() float64 {
	if budget := s.config.Train.Time; budget > 0 {
		return min(1, float64(s.elapsed)/float64(budget))
	}
	return min(1, float64(s.steps)/float64(s.config.Train.Steps))
}

func (s *Stepper) instances() int64 { return int64(s.steps) * int64(s.config.Train.Batch) }

// diverged adds ErrDiverged to an error that decoding gave for NaN.
func diverged(err error) error {
	if errors.Is(err, decode.ErrNotFinite) {
		return fmt.Errorf("%w: %w", ErrDiverged, err)
	}
	return err
}

func finite(x float64) bool { return !math.IsNaN(x) && !math.IsInf(x, 0) }
