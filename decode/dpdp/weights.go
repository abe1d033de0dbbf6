package dpdp

var (
	costWeights   = weights{length: 1, floor: 1, gamma: 1}
	clockWeights  = weights{length: 1, wait: 1, floor: 1, gamma: 1}
	tourWeights   = weights{heat: 1, floor: 1e-6, pot: 1, gamma: 1, far: 0.1}
	windowWeights = tourWeights
	fleetWeights  = weights{heat: 1, floor: 1e-6, pot: 1, gamma: 1, far: 0.1, depot: 0.05, dpot: 0.05}
	// depotShare is how many times narrower a fleet's beam is at the depot.
	depotShare = 4
)
