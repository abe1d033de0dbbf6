package neighbors

import (
	"slices"

	"github.com/wend/wend/problem"
)

// Crowd is the fewest nodes at one place that fill each other's lists of near edges.
const Crowd = 3

// Addresses lists the first node at each place, and all that are there.
func Addresses(in *problem.Instance) (firsts []int32, members [][]int32) {
	known := map[[3]float64]int{}
	for node := range int32(in.Size()) {
		var address int
		if in.Matrix != nil {
			address = slices.IndexFunc(firsts, func(first int32) bool { return in.Dist(node, first)+in.Dist(first, node) == 0 })
		} else {
			place := [3]float64{in.Points[node].X, in.Points[node].Y}
			if in.Z != nil {
				place[2] = in.Z[node]
			}
			if address = known[place] - 1; address < 0 {
				known[place] = len(firsts) + 1
			}
		}
		if address < 0 {
			address, firsts, members = len(firsts), append(firsts, node), append(members, nil)
		}
		members[address] = append(members[address], node)
	}
	return firsts, members
}
