// Package ring turns closed tours, which may be written from any of their nodes.
package ring

import "slices"

// From returns a copy of a tour that starts at one of its nodes.
func From(tour []int32, first int32) []int32 {
	i := slices.Index(tour, first)
	return slices.Concat(tour[i:], tour[:i])
}
