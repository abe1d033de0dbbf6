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

// keyNeeds says which keys have a meaning only beside another.
var keyNeeds = [][2]string{
	{"from", "train"}, {"config", "train"}, {"samples", "estimate"}, {"estimate", "samples"},
	{"parameters", "command"}, {"writes", "command"}, {"timeout", "command"},
}

// keyExcludes says which keys cannot be in one table.
var keyExcludes = [][2]string{
	{"train", "checkpoint"}, {"estimate", "spec"}, {"estimate", "time"}, {"estimate", "keep"},
	{"command", "spec"}, {"command", "train"}, {"command", "checkpoint"}, {"command", "estimate"}, {"command", "grid"}, {"command", "keep"},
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
	axes, err := keys.axes(t)
	if err != nil {
		return err
	}
	grid, err := combinations(axes)
	mistakes := []error{err}
	for _, choices := range grid {
		m := &method{
			name: nameOf(t, varied(choices)), table: t, varied: varied(choices), settings: map[string]float64{},
			on: keys.On, seeds: keys.Seeds, spec: keys.Spec, keep: keys.Keep, estimate: keys.Estimate,
		}
		if slices.ContainsFunc(s.methods, func(other *method) bool { return other.name == m.name }) {
			mistakes = append(mistakes, fmt.Errorf("%s: two methods are named %s", t.place, m.name))
		} else if err := s.complete(m, &keys, choices); err != nil {
			mistakes = append(mistakes, err)
		} else {
			s.methods = append(s.methods, m)
		}
	}
	return errors.Join(mistakes...)
}

func (k *methodKeys) check(t *table) error {
	for _, pair := range keyNeeds {
		if t.has(pair[0]) && !t.has(pair[1]) {
			return t.invalid(pair[0], "needs the key %s beside it", pair[1])
		}
	}
	for _, pair := range keyExcludes {
		if t.has(pair[0]) && t.has(pair[1]) {
			return t.invalid(pair[1], "cannot be in one table with %s", pair[0])
		}
	}
	sorted := slices.Compact(slices.Sorted(slices.Values(k.Seeds)))
	switch {
	case len(sorted) == 0 || len(sorted) < len(k.Seeds) || sorted[0] < 0:
		return t.invalid("seeds", "must be different numbers from 0 up, not %v", k.Seeds)
	case k.Keep < 0:
		return t.invalid("keep", "must be positive, not %d", k.Keep)
	case t.has("estimate"):
		return k.checkEstimate(t)
	}
	return nil
}

// axes leaves out the top level's keys where the method has no use for them.
func (k *methodKeys) axes(t *table) ([]axis, error) {
	learned := t.has("estimate")
	if !learned && !t.has("command") {
		var err error
		if learned, err = needsNetwork(k.Spec); err != nil {
			return nil, t.blame("spec", err)
		}
	}
	for _, key := range []string{"checkpoint", "train"} {
		if t.has(key) && !learned {
			return nil, t.invalid(key, "has no use, since %s needs no network", k.Spec)
		}
	}
	var axes []axis
	if learned && !t.has("train") {
		axes = ownAxis(t, "checkpoint", k.Checkpoint)
	}
	for _, e := range t.under("grid") {
		axes = append(axes, axis{Entry: e, values: listOf(e.Value)})
	}
	if t.has("estimate") {
		return append(axes, ownAxis(t, "samples", k.Samples)...), nil
	}
	return append(axes, ownAxis(t, "time", k.Time)...), nil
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
		if _, err := needsNetwork(m.spec); err != nil {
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
		// A method that needs the other kind of network loads the path, and says what is wrong with it.
		options.Policy, options.Checkpoint = n.policy, n.Path
	}
	return eval.NewSolver(m.spec, options)
}

// vet says why the method can take none of a data set's problems.
func (m *method) vet(d *dataset) (refusal error) {
	n := m.network
	if m.runs != nil {
		n = m.runs[0].untrained
	}
	if m.estimate != "" {
		_, err := estimatedPolicy(n, d)
		return err
	}
	solver, err := m.solver(m.seeds[0], n, nn.Compute{Threads: 1})
	if err != nil {
		return err
	}
	for _, name := range d.problems() {
		if refusal = (&eval.Evaluation{Solver: solver, Data: d.survey.Data}).Vet(d.smallest[name]); refusal == nil {
			break
		}
	}
	return refusal
}
