// Package heat joins a gated graph network to a routing problem: it turns an
// instance into a heatmap, which says how likely each edge is to be in a good
// solution.
//
// The network sees a few candidate edges at each node. All their features come
// from distances, never from coordinates, so a matrix serves as well as points.
// Lengths are in units of the distances between nearby nodes, so a network
// carries over to clustered instances and to far larger ones than it has seen.
// What is particular to a problem is one file here: tour.go, fleet.go, windows.go.
package heat
