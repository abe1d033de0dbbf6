package ruin

import (
	"slices"

	"github.com/wend/wend/problem"
)

const (
	// lukewarm is the least heat of an edge that guides the search.
	lukewarm = 1e-3
	// A customer has so many partners, so that some route has room for it.
	leastPartners, mostPartners = 12, 24
)

// guide moves the ends of each customer's hot edges to the front of its nearest,
// the hottest first, and returns the leading ones as its partners.
func guide(near [][]int32, heat *problem.Heatmap) (partners [][]int32) {
	hot := heat.Hottest(lukewarm, true)
	partners = make([][]int32, len(near))
	for customer := int32(1); int(customer) < len(near); customer++ {
		ends, _ := hot.Row(customer)
		list := append([]int32{customer}, ends[:min(len(ends), mostPartners)]...)
		list = slices.DeleteFunc(list, func(node int32) bool { return node == 0 })
		guided := len(list)
		for _, node := range near[customer] {
			if !slices.Contains(list[:guided], node) {
				list = append(list, node)
			}
		}
		near[customer], partners[customer] = list, list[1:min(max(guided, 1+leastPartners), len(list))]
	}
	return partners
}
