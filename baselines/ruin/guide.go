package ruin

import (
	"slices"

	"github.com/wend/wend/problem"
)

// lukewarm is the least heat of an edge that guides a ruin.
const lukewarm = 0.01

// guide puts the ends of each customer's hot edges ahead of its nearest, the hottest first.
func guide(near [][]int32, heat *problem.Heatmap) {
	hot := heat.Hottest(lukewarm, true)
	for customer := int32(1); int(customer) < len(near); customer++ {
		ends, _ := hot.Row(customer)
		ends = ends[:min(len(ends), reach)]
		rest := slices.DeleteFunc(near[customer][1:], func(node int32) bool { return slices.Contains(ends, node) })
		near[customer] = slices.DeleteFunc(slices.Concat([]int32{customer}, ends, rest), func(node int32) bool { return node == 0 })
	}
}
