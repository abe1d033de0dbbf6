// Package dpdp is deep policy dynamic programming (Kool, van Hoof, Gromicho and
// Welling 2022) for the TSP, the CVRP and the TSPTW.
//
// A state is a set of visited nodes and the node reached. Each step extends the
// states of a beam by one node, drops those that another dominates in cost and
// in load or time, and keeps the ones of highest score. A score is the heat of
// the edges used plus a potential, the heat that can still be had, less a charge
// for length. With no heatmap it is minus the cost. Either way, a beam that holds
// every state, on all edges, is Held and Karp's exact algorithm.
//
// The beam is grouped by the node reached. So a move is one filter over a group,
// all rivals of a state arrive at one node, and threads share out nodes. Scores
// are integers, and the result is the same on any number of threads.
package dpdp
