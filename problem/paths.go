package problem

import "slices"

// Distances returns a new (nodes, nodes) matrix of Dist.
func (in *Instance) Distances() []float64 {
	n := in.Size()
	matrix := make([]float64, 0, n*n)
	for i := range int32(n) {
		for j := range int32(n) {
			matrix = append(matrix, in.Dist(i, j))
		}
	}
	return matrix
}

// Among returns an instance with only the distances among some nodes, which it
// numbers in the order given.
func (in *Instance) Among(nodes []int32) *Instance {
	part := &Instance{Metric: in.Metric, Rounding: in.Rounding}
	for _, node := range nodes {
		if in.Matrix != nil {
			for _, to := range nodes {
				part.Matrix = append(part.Matrix, in.Dist(node, to))
			}
			continue
		}
		if part.Points = append(part.Points, in.Points[node]); in.Z != nil {
			part.Z = append(part.Z, in.Z[node])
		}
	}
	return part
}

// ShortestPaths returns the (nodes, nodes) lengths of the shortest paths, by
// Floyd and Warshall's algorithm in cubic time. They differ from Distances where
// a matrix or a rounding breaks the triangle inequality.
func (in *Instance) ShortestPaths() []float64 {
	n, matrix := in.Size(), in.Distances()
	for via := range n {
		onward := matrix[via*n:][:n]
		for row := range slices.Chunk(matrix, n) {
			row, first := row[:len(onward)], row[via]
			for j, second := range onward {
				if first+second < row[j] {
					row[j] = first + second
				}
			}
		}
	}
	return matrix
}

// MayHaveShortcuts reports whether ShortestPaths is worth its time: it may differ
// from Distances, and takes no more than about a second.
func (in *Instance) MayHaveShortcuts() bool {
	const mostNodes = 1000
	return (in.Matrix != nil || in.Rounding != Unrounded) && in.Size() <= mostNodes
}
