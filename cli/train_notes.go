package cli

import (
	"cmp"
	"fmt"
	"math"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode/conformance"
	"github.com/wend/wend/internal/fault"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/train"
)

// checkRules looks for a fault in a user's problem that would spoil training
// unseen. It is no error, since rules may shape their cost on purpose.
func checkRules(run configs.Run) (err error) {
	const largest = 10
	defer fault.Blame("", &err)
	p, _ := configs.Resolve(&run, "problem", &problem.Problems) // Training reports that error.
	rules, sequential := p.(problem.Sequential)
	if _, generates := p.(problem.Generator); !sequential || !generates {
		return nil
	}
	return conformance.Check(rules, conformance.Options{Sizes: []int{min(run.Problem.Size.Min, largest)}, Penalties: true})
}

// describeRun says what a preset or a checkpoint has chosen for the user.
func describeRun(run *configs.Run) string {
	what, size, t := "a policy by "+run.RL.Estimator, run.Problem.Size, run.Train
	if run.Kind == configs.HeatmapRun {
		what = "a heatmap network"
	}
	data, budget := fmt.Sprint(run.Problem.Name, ":", size.Min), show.Count(t.Steps, "step")
	if size.Max > size.Min {
		data += fmt.Sprint("-", size.Max)
	}
	if t.Time > 0 {
		budget = t.Time.String()
	}
	return fmt.Sprintf("%s on %s, for %s with batches of %d", what, cmp.Or(t.Data, data), budget, t.Batch)
}

func showTraining(bar *progress, shown objective, p train.Progress) {
	if p.Note != "" {
		bar.notef("step %d: %s", p.Steps, p.Note)
	}
	if p.Validated {
		bar.notef("step %d: validation %s %s", p.Steps, shown.name, shown.show(p.ValidationCost))
	}
	if p.Rate > 0 {
		last := shown.name + " " + shown.show(p.Cost)
		if math.IsNaN(p.Cost) {
			last = fmt.Sprintf("loss %.4f", p.Loss)
		}
		bar.update(p.Done, p.Remaining, fmt.Sprintf("step %d, %s, %s", p.Steps, last, showRate(p.Rate)))
	}
}
