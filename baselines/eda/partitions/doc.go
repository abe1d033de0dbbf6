// Package partitions holds the spaces and models of estimation of distribution
// algorithms for balanced graph partitioning, after Ceberio, Mendiburu and
// Lozano, "Dealing with constraints in estimation of distribution algorithms".
//
// In [Halves] a solution is a row of bits: vertex v is bit v%64 of word v/64.
// Models and the cut work on 256 solutions at once, as columns: 256 bits a
// vertex, with a solution in each, its lane. In [Parts] a solution is a
// side for each vertex.
package partitions
