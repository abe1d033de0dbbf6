// Package graph holds the algorithms on undirected multigraphs that tours and
// postman's walks are built from.
package graph
