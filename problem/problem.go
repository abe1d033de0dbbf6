package problem

// Problem is anything whose solutions can be checked.
type Problem interface {
	// Validate says why an instance is incomplete or impossible, if it is.
	Validate(*Instance) error
	// Check recomputes feasibility and cost from the instance and the
	// solution alone. An error means that the solution is infeasible.
	Check(*Instance, Solution) (cost float64, err error)
}

// Sequential is a problem solved one move at a time, which is what a policy
// needs. A move is the index of a node.
type Sequential interface {
	Problem
	// Layout gives the widths of what Features and State.Observe report.
	Layout() Layout
	// Features describes an instance to a network.
	Features(*Instance) Features
	// Start returns the state before the first move.
	Start(*Instance) State
}

// State is a partial solution, and holds a problem's rules.
type State interface {
	// Allowed appends the moves that may come next, in increasing order.
	Allowed(into []int32) []int32
	// Apply makes an allowed move.
	Apply(move int32)
	// Observe fills in what a policy sees before the next move.
	Observe(*Context)
	// CopyFrom makes this state equal to another of the same instance.
	CopyFrom(State)
	// Done reports whether the solution is complete.
	Done() bool
	// Cost is what training minimises, once the state is done.
	Cost() float64
	// Solution is the outcome of the moves, once the state is done.
	Solution() Solution
}

// Layout is the shape of a problem as a network sees it.
type Layout struct {
	// Node is the number of features of each node.
	Node int
	// Depot is the number of leading features that describe node 0, which
	// then has an input map of its own. It is 0 where there is no depot.
	Depot int
	// Scalars is the length of Context.Scalars.
	Scalars int
	// Dynamic is the number of features of each node that change on the way.
	Dynamic int
	// First is set where the context holds the first node as well as the
	// last. A learned vector stands in for both before the first move.
	First bool
	// Matrix is set where Features gives distances in place of coordinates.
	// Otherwise each node's first two features are x and y in the unit square.
	Matrix bool
}

// Features is an instance as a network sees it.
type Features struct {
	// Nodes is the number of nodes, a depot included.
	Nodes int
	// Node is (Nodes, Layout.Node).
	Node []float32
	// Distance is (Nodes, Nodes), from row to column, scaled to be of the
	// order of distances in the unit square. It is nil unless Layout.Matrix.
	Distance []float32
	// Typical, if set, is the usual size of each feature after x and y. A
	// model with Local set divides by it.
	Typical []float32
}

// Sized returns the features with their Typical sizes.
func (f Features) Sized(typical ...float32) Features {
	f.Typical = typical
	return f
}

// Context is a state as a network sees it. The caller sizes the slices.
type Context struct {
	// First and Last are the first node visited and the current one. Both are
	// -1 before the first move where Layout.First is set.
	First, Last int32
	// Scalars has Layout.Scalars entries, such as the load that remains.
	Scalars []float32
	// Dynamic is (Layout.Dynamic, Nodes).
	Dynamic []float32
}

// Maximizer is a problem whose cost is minus a quantity that people report.
type Maximizer interface {
	// Maximizes names that quantity, such as "prize".
	Maximizes() string
}

// Stochastic is a problem whose states learn something on the way that a
// policy must not know in advance.
type Stochastic interface {
	Sequential
	// Stochastic reports whether that is so with the problem's keys.
	Stochastic() bool
}

// IsStochastic reports whether choosing among whole solutions of p would see
// the future.
func IsStochastic(p Problem) bool {
	s, ok := p.(Stochastic)
	return ok && s.Stochastic()
}
