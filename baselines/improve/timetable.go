package improve

import (
	"cmp"
	"math"
	"slices"
	"sort"

	"github.com/wend/wend/problem"
)

// timetable tells from their windows alone which stops of a route cannot be
// neighbours. Its first stop is the depot. A nil one rules nothing out.
type timetable []slot

type slot struct {
	open, close float64
	// horizon is the first deadline of the stops that must come later.
	horizon float64
}

func newTimetable(windows []problem.Window, nodes []int32) timetable {
	t := make(timetable, len(nodes))
	for i, node := range nodes {
		t[i] = slot{windows[node].Open, problem.Ceiling(windows[node].Close), math.Inf(1)}
	}
	// In this copy, a horizon is the first deadline from that slot on.
	byOpening := append(slices.SortedFunc(slices.Values(t[1:]), func(a, b slot) int { return cmp.Compare(a.open, b.open) }),
		slot{math.Inf(1), math.Inf(1), math.Inf(1)})
	customers := len(byOpening) - 1
	for i := customers - 1; i >= 0; i-- {
		byOpening[i].horizon = min(byOpening[i].close, byOpening[i+1].horizon)
	}
	for v := range t {
		t[v].horizon = byOpening[sort.Search(customers, func(i int) bool { return byOpening[i].open > t[v].close })].horizon
	}
	t[0].horizon = byOpening[0].horizon
	return t
}

// apart reports whether neither of two stops can directly follow the other.
func (t timetable) apart(a, b int32) bool { return t != nil && !t.leads(a, b) && !t.leads(b, a) }

// admits reports whether each stop of a cycle can lead to the next.
func (t timetable) admits(order []int32) bool {
	from := order[len(order)-1]
	for _, to := range order {
		if t != nil && !t.leads(from, to) {
			return false
		}
		from = to
	}
	return true
}

func (t timetable) leads(from, to int32) bool {
	if to == 0 {
		return math.IsInf(t[from].horizon, 1)
	}
	return t[from].open <= t[to].close && t[to].open <= t[from].horizon
}
