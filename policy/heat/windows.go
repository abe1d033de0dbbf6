package heat

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"

	"gonum.org/v1/gonum/stat"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

var windowsView = view{
	layout:   nn.SparseLayout{Node: geometryNode + 5, Edge: geometryEdge + 13, Directed: true},
	depot:    true,
	describe: describeWindows,
}

const (
	// poolFactor·k nodes that are near in space, and as many on each side in
	// time, compete for a node's k edges.
	poolFactor = 3
	// paceNodes on each side in time show how fast a route must go.
	paceNodes = 5
)

// timetable holds finite windows. The depot is two nodes to it: 0, which a
// route leaves at once, and n, where it arrives after all others have opened.
type timetable struct {
	in          *problem.Instance
	n           int32
	open, close []float64
	// byMiddle lists the nodes by the middles of their windows, and place inverts it.
	byMiddle, place []int32
}

func newTimetable(in *problem.Instance) *timetable {
	n := int32(in.Size())
	t := &timetable{in: in, n: n, open: make([]float64, n+1), close: make([]float64, n+1), place: make([]int32, n+1)}
	t.open[0], t.close[0] = in.Windows[0].Open, in.Windows[0].Open
	longest := 0.0 // about that of a route
	for i := int32(1); i < n; i++ {
		t.open[i] = min(max(in.Windows[i].Open, t.open[0]+in.Dist(0, i)), in.Windows[i].Close)
		t.open[n], longest = max(t.open[n], t.open[i]), longest+in.Dist(0, i)
	}
	t.close[n] = max(t.open[n], min(in.Windows[0].Close, t.open[n]+2*longest))
	for i := int32(1); i < n; i++ {
		t.close[i] = min(in.Windows[i].Close, t.close[n])
		t.byMiddle = append(t.byMiddle, i)
	}
	slices.SortStableFunc(t.byMiddle, func(a, b int32) int { return cmp.Compare(t.middle(a), t.middle(b)) })
	t.byMiddle = slices.Concat([]int32{0}, t.byMiddle, []int32{n})
	for place, i := range t.byMiddle {
		t.place[i] = int32(place)
	}
	return t
}

func (t *timetable) middle(i int32) float64 { return (t.open[i] + t.close[i]) / 2 }

// target is the node of the timetable at which an edge arrives.
func (t *timetable) target(j int32) int32 { return cmp.Or(j, t.n) }

// around lists the nodes that are up to some places from one in time.
func (t *timetable) around(i int32, places int) []int32 {
	return t.byMiddle[max(int(t.place[i])-places, 0):min(int(t.place[i])+places+1, len(t.byMiddle))]
}

// proximity is an edge's length and forced wait (Vidal et al. 2013). It is
// infinite if the edge cannot be on time.
func (t *timetable) proximity(i, j int32) float64 {
	length := t.in.Dist(i, j)
	if j = t.target(j); !problem.Fits(t.open[i]+length, t.close[j]) {
		return math.Inf(1)
	}
	return length + max(0, t.open[j]-t.close[i]-length)
}

// closest returns up to k of a pool, by a cost that must be finite.
func closest(pool []int32, k int, cost func(int32) float64) []int32 {
	type scored struct {
		node int32
		cost float64
	}
	var all []scored
	for _, node := range pool {
		if c := cost(node); !math.IsInf(c, 1) {
			all = append(all, scored{node, c})
		}
	}
	slices.SortStableFunc(all, func(a, b scored) int { return cmp.Compare(a.cost, b.cost) })
	nodes := make([]int32, min(k, len(all)))
	for i := range nodes {
		nodes[i] = all[i].node
	}
	return nodes
}

// successors lets each node choose k edges that leave it and k that enter it.
// Each also leads to the next two in time, so that some route is in the graph.
func (t *timetable) successors(ctx context.Context, k int) ([][]int32, error) {
	near, lists := neighbors.New(t.in, nil).Nearest(poolFactor*k), make([][]int32, t.n)
	for i := range t.n {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		pool := slices.Concat(near[i], t.around(i, poolFactor*k), t.around(t.target(i), poolFactor*k), []int32{0})
		slices.Sort(pool)
		pool = slices.DeleteFunc(slices.Compact(pool), func(j int32) bool { return j == i || j == t.n })
		lists[i] = append(lists[i], closest(pool, k, func(j int32) float64 { return t.proximity(i, j) })...)
		for _, j := range closest(pool, k, func(j int32) float64 { return t.proximity(j, i) }) {
			lists[j] = append(lists[j], i)
		}
		for _, j := range t.around(i, 2) {
			if t.place[j] > t.place[i] {
				lists[i] = append(lists[i], j%t.n)
			}
		}
	}
	return lists, nil
}

// describeWindows gives edges a direction, and measures times in usual legs.
func describeWindows(ctx context.Context, in *problem.Instance, k int) (*graph, error) {
	t := newTimetable(in)
	lists, err := t.successors(ctx, k)
	if err != nil {
		return nil, err
	}
	g := connect(in, lists, true)
	g.addGeometry()
	leg := stat.Mean(g.scale, nil)
	opens, closes := slices.Sorted(slices.Values(t.open)), slices.Sorted(slices.Values(t.close))
	g.addNode(func(i int32) float64 { return 2 * indicator(i == 0) })
	g.addNode(func(i int32) float64 { return 2 * logRatio(g.scale[i], leg) })
	g.addNode(func(i int32) float64 { return squash((t.close[i]-t.open[i])/leg) - 1.5 })
	g.addNode(func(i int32) float64 { // the windows that overlap this one
		return squash(float64(sort.SearchFloat64s(opens, t.close[i])-sort.SearchFloat64s(closes, t.open[i]))) - 2.5
	})
	g.addNode(func(i int32) float64 {
		near := t.around(i, paceNodes)
		return 2*squash((t.middle(near[len(near)-1])-t.middle(near[0]))/float64(len(near)-1)/leg) - 1.5
	})

	g.addEdge(func(e int, _, _ int32) float64 { return min(max(g.length[e]/leg, 0), 6) - 1 })
	times := [2][]float64{t.open, t.close}
	for _, leave := range times {
		for _, arrive := range times {
			g.addEdge(func(e int, i, j int32) float64 { return squash((arrive[t.target(j)] - leave[i] - g.length[e]) / leg) })
		}
	}
	for side, sorted := range [2][]float64{opens, closes} {
		g.addEdge(func(_ int, i, j int32) float64 {
			return squash(float64(sort.SearchFloat64s(sorted, times[side][t.target(j)]) - sort.SearchFloat64s(sorted, times[side][i]) - 1))
		})
	}
	g.addEdge(func(_ int, i, j int32) float64 { return squash(float64(t.place[t.target(j)] - t.place[i] - 1)) })
	g.addEdge(func(_ int, i, j int32) float64 { return 2*indicator(math.IsInf(t.proximity(j, i), 1)) - 1 })
	g.addEdge(func(_ int, i, j int32) float64 { return 2 * indicator(i == 0 || j == 0) })
	// A node that must come after i and before j rules their edge out.
	room := func(i, j int32) float64 { return t.close[j] - t.open[i] - in.Dist(i, j%t.n) }
	g.addEdge(func(e int, i, j int32) float64 {
		j, least := t.target(j), math.Inf(1)
		for _, v := range t.around(i, 2*paceNodes) {
			if v != i && v != j && v != 0 && v != t.n {
				before := min(room(v, i), room(v, i)+t.close[j]-g.length[e]-t.close[i])
				after := t.close[v] - max(t.open[j], t.open[i]+g.length[e]) - in.Dist(j%t.n, v)
				least = min(least, max(before, after))
			}
		}
		return squash(min(2*least/leg, 20))
	})
	g.addEnds(func(_, end int, i int32) float64 {
		if end == 1 {
			i = t.target(i)
		}
		return squash((t.close[i]-t.open[i])/leg) - 1.5
	})
	return g, nil
}
