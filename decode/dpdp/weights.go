package dpdp

// weights say what makes up a score, beside the heat of the edges used. Lengths
// count in typical edges of the instance.
type weights struct {
	// heat weighs an edge's heat, and doubt its logarithm, which tells the
	// unlikely edges apart.
	heat, doubt float64
	// potential weighs the heat that can still be had; see refundShares for refund.
	potential, refund float64
	// length weighs by how much an edge is longer than those expected at its ends.
	length float64
	// outward favours the nodes far from the start, and front those near the
	// farthest. States then agree on an order of work, and meet as rivals.
	outward, front float64

	// For a fleet's edges to and from the depot, these replace heat and doubt,
	// and the potential's share of their heat.
	depotHeat, depotDoubt, depotPotential float64
	// room is what an empty vehicle is worth, in round trips to where it is.
	room float64
	// route is the price of a return to the depot, and waste that of bringing
	// back a whole vehicle's room.
	route, waste float64
	// straggler is the price of a half-served address, beside the way to the next.
	straggler float64

	// wait weighs the time spent waiting for a window, and urgency how many windows
	// close before that of the node visited.
	wait, urgency float64
}

// The weights of a heatmap were fitted on generated instances, by simultaneous
// perturbation. The paper's score is heat and potential of 1, and little else.
var (
	tourWeights  = weights{heat: 0.65, doubt: 0.13, potential: 5, length: 1, outward: 0.3, refund: 0.75}
	fleetWeights = weights{
		heat: 1, potential: 2.3, length: 0.65, outward: 0.5, front: 0.55,
		depotHeat: 0.2, depotDoubt: 0.07, depotPotential: 0.38, room: 1, route: 0.35, waste: 1.45, straggler: 2,
	}
	windowWeights = weights{heat: 1, doubt: 0.17, potential: 4, refund: 0.6, length: 0.65, outward: 0.2}

	costWeights = weights{length: 1}
)

// hurried adds a charge for the time taken, and for passing over early deadlines.
func (w weights) hurried() weights {
	w.length, w.wait, w.urgency = w.length+1, 1, 0.2
	return w
}
