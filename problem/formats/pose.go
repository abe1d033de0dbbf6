package formats

import (
	"errors"
	"fmt"
	"maps"
	"slices"
)

// needs gives the limit that each built-in routing problem cannot do without.
var needs = map[string]field{
	"cvrp": fieldCapacity, "sdvrp": fieldCapacity, "op": fieldMaxLength, "pctsp": fieldMinPrize, "spctsp": fieldMinPrize,
	"tsp": "", "atsp": "", "tsptw": "",
}

// pose settles the problem, and refuses data that it would pass over unasked.
func (r *record) pose() (err error) {
	chosen := r.Problem != ""
	if !chosen {
		if r.Problem, err = r.implied(); err != nil {
			return err
		}
	}
	need, builtIn := needs[r.Problem]
	if need != "" && !r.has(need) {
		return fmt.Errorf("%s needs %s; add it to the file, or for a table use --format csv,%[2]s=NUMBER", r.Problem, need)
	}
	if need == fieldCapacity && r.Demand != nil && r.Demand[r.depot] != 0 {
		return fmt.Errorf("node %s is taken as the depot, but has a demand; add the depot, or for a table name it with --format csv,depot=NAME", r.Label(int32(r.depot)))
	}
	if !builtIn || chosen && isPlainTour(r.Problem) {
		return nil
	}
	if err = r.refuseUnread(); err != nil && isPlainTour(r.Problem) {
		return fmt.Errorf("%w; --problem %s passes over it", err, r.Problem)
	}
	return err
}

// isPlainTour reports whether a problem, when asked for, needs only distances.
func isPlainTour(name string) bool { return name == "tsp" || name == "atsp" }

// refuseUnread names data that may be a constraint, and that the problem does not read.
func (r *record) refuseUnread() error {
	for _, d := range r.doubtful {
		if f := d.hint; !r.has(f) {
			if f == fieldOpen || f == fieldClose {
				f = "open, close or window"
			}
			return fmt.Errorf("the column %.40q may be a constraint; head it %s to use it, or remove it", d.heading, f)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Columns)) {
		if isConstraint(name) && slices.ContainsFunc(r.Columns[name], func(v float64) bool { return v != 0 }) {
			return fmt.Errorf("the column %q states a constraint that %s does not model; remove it to solve without it", name, r.Problem)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(r.Constants)) {
		if isConstraint(name) && r.Constants[name] != 0 {
			return fmt.Errorf("%q states a constraint that %s does not model; remove it to solve without it", name, r.Problem)
		}
	}
	return nil
}

// implied is the problem that the data poses.
func (r *record) implied() (string, error) {
	switch {
	case r.Graph != nil:
		return "", errors.New(`a graph needs the key "problem", or --problem`)
	case r.Demand != nil && (r.Prize != nil || r.Penalty != nil):
		return "", errors.New("there are both demands and prizes or penalties; choose with --problem")
	case r.Demand != nil || r.has(fieldCapacity):
		return "cvrp", nil
	case r.Penalty != nil || r.has(fieldMinPrize):
		return "pctsp", nil
	case r.Prize != nil || r.RealPrize != nil:
		return "op", nil
	case r.has(fieldMaxLength):
		return "", errors.New("max_length is a route-length limit, which wend models only beside prizes")
	case r.Windows != nil:
		return "tsptw", nil
	case r.depotApart:
		return "", errors.New("a depot and points alone do not tell the problem; choose with --problem")
	case !r.Symmetric():
		return "atsp", nil
	}
	return "tsp", nil
}
