package study

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// A method is one line of a study's tables: one combination of a [method.NAME].
type method struct {
	name  string
	table *table
	on    []string
	seeds []int64
	// varied is what its name adds to the table's.
	varied []choice
	// settings are the numbers in its combination, which a plot may have as x.
	settings map[string]float64

	spec string
	time time.Duration
	keep int
	// network is a given checkpoint's, and runs has a run for each seed. A
	// method with neither needs no weights, or takes the shipped ones.
	network *network
	runs    []*run

	command  *command
	estimate string
	samples  int
}

// addMethods adds a method for each combination of a table's lists.
func (s *Study) addMethods(t *table) error {
	keys := methodKeys{Spec: t.name, methodDefaults: s.keys.methodDefaults}
	if t.has("train") {
		keys.Spec = "greedy"
	}
	if err := cmp.Or(t.into(&keys, "grid", "config"), keys.check(t)); err != nil {
		return err
	}
	kind, err := keys.kind(t)
	if err != nil {
		return err
	}
	grid, err := combinations(s.axes(t, &keys, kind))
	mistakes := []error{err}
	for _, choices := range grid {
		m := &method{
			name: nameOf(t, varied(choices)), table: t, varied: varied(choices), settings: map[string]float64{},
			on: keys.On, seeds: keys.Seeds, spec: keys.Spec, keep: keys.Keep, estimate: keys.Estimate,
		}
		if slices.ContainsFunc(s.methods, func(other *method) bool { return other.name == m.name }) {
			mistakes = append(mistakes, fmt.Errorf("%s: two methods are named %s", t.place, m.name))
		} else if err := cmp.Or(s.complete(m, &keys, choices), m.checkKind(kind)); err != nil {
			mistakes = append(mistakes, err)
		} else {
			s.methods = append(s.methods, m)
		}
	}
	return errors.Join(mistakes...)
}

// axes leaves out the top level's keys where the method has no use for them.
func (s *Study) axes(t *table, k *methodKeys, kind string) []axis {
	var axes []axis
	if t.has("checkpoint") {
		axes = ownAxis(t, "checkpoint", k.Checkpoint)
	} else if kind != "" && !t.has("train") {
		axes = ownAxis(t, "checkpoint", slices.DeleteFunc(slices.Clone(k.Checkpoint), func(name string) bool {
			n, err := s.network(t, "checkpoint", name)
			return err == nil && n.Config.Kind != kind
		}))
	}
	for _, e := range t.under("grid") {
		axes = append(axes, axis{Entry: e, values: listOf(e.Value)})
	}
	if t.has("estimate") {
		return append(axes, ownAxis(t, "samples", k.Samples)...)
	}
	return append(axes, ownAxis(t, "time", k.Time)...)
}

// complete applies a combination to a method.
func (s *Study) complete(m *method, keys *methodKeys, choices []choice) (err error) {
	for _, c := range choices {
		if err := s.choose(m, c); err != nil {
			return err
		}
	}
	switch {
	case m.table.has("command"):
		m.command, err = keys.command(m)
	case m.table.has("train"):
		m.runs, err = s.planRuns(m, keys, choices)
	}
	return err
}

func (s *Study) choose(m *method, c choice) (err error) {
	if number, err := strconv.ParseFloat(c.text(), 64); err == nil {
		m.settings[c.key()] = number
	}
	switch key := c.key(); {
	case c.own && key == "checkpoint":
		m.network, err = s.network(m.table, key, c.text())
	case c.own && key == "time":
		m.time, err = duration(m.table, key, c.text())
	case c.own:
		m.samples = c.Value.(int)
	case len(c.Path) > 1 && m.table.has("train"): // a key of its runs
	case len(c.Path) > 1 || m.estimate != "":
		err = fmt.Errorf("%s: grid.%s is not a key of this method, and there is no key train for it to configure", c.Place, key)
	default:
		head, _, _ := strings.Cut(m.spec, "+")
		m.spec = head + "," + key + "=" + c.text() + m.spec[len(head):]
		if _, err := networkKind(m.spec); err != nil {
			return fmt.Errorf("%s: %w", c.Place, err)
		}
	}
	return err
}

func duration(t *table, key, text string) (time.Duration, error) {
	d, err := time.ParseDuration(text)
	if err != nil || d <= 0 {
		return 0, t.invalid(key, `must be a positive duration such as "500ms" or "2m", not %q`, text)
	}
	return d, nil
}

// solver makes the method's solver for a seed and its network, which may be nil.
func (m *method) solver(seed int64, n *network, compute nn.Compute) (*eval.Solver, error) {
	options := eval.Options{Seed: uint64(seed), Threads: compute.Threads, Precision: compute.Precision}
	if m.command != nil {
		options.Time = m.command.Timeout
		return eval.SolverOf(m.table.name, m.command, options)
	}
	options.Time, options.Keep = m.time, m.keep
	if n != nil {
		options.Policy, options.HeatNetwork = n.policy, n.heatmaps
	}
	return eval.NewSolver(m.spec, options)
}

// standIn is the method's network or, before training, one like it. It may be nil.
func (m *method) standIn() *network {
	if m.runs != nil {
		return m.runs[0].untrained
	}
	return m.network
}

func (m *method) checkKind(kind string) error {
	if n := m.standIn(); n != nil && n.Config.Kind != kind {
		return fmt.Errorf("%s: %s takes a %s network, and %s is a %s network", m.table.place, m.spec, kind, n.Path, n.Config.Kind)
	}
	return nil
}

// vet says why the method can take none of a data set's problems.
func (m *method) vet(d *dataset) (refusal error) {
	for _, name := range d.problems() {
		if refusal = m.try(d, d.smallest[name]); refusal == nil {
			break
		}
	}
	return refusal
}

// try gives the method an instance, and no time.
func (m *method) try(d *dataset, instance *problem.Instance) error {
	if m.estimate != "" {
		_, err := estimatedPolicy(m.standIn(), d)
		return err
	}
	solver, err := m.solver(m.seeds[0], m.standIn(), nn.Compute{Threads: 1})
	if err != nil {
		return err
	}
	return (&eval.Evaluation{Solver: solver, Data: d.survey.Data}).Vet(instance)
}
