package nn

import (
	"math"
)

// A local model is told what lies around each node, in the ruler's unit, so
// that what it learns at one size and place holds at the others.

const (
	// neighbors is how many of its nearest nodes describe a node.
	neighbors = 4
	// coordinateGain gives uniform coordinates a deviation of about 1.
	coordinateGain = 3
	// touching softens the logarithm and the direction of a distance near zero.
	touching = 0.03
)

// reaches are the radii within which nodes count toward a density. Uniform
// points have about 3, 12 and 50 within them.
var reaches = [...]float32{0.5, 1, 2}

// geometryWidth counts each neighbour's offset and distance, and then the
// density and its direction within each reach.
const geometryWidth = 3*neighbors + 3*len(reaches)

// surroundingsWidth adds the density of each further feature within each reach.
// A matrix has no directions, and its problem describes the neighbours itself.
func (g *Graph) surroundingsWidth() int {
	if !g.Config.Local || g.layout.Matrix {
		return 0
	}
	return geometryWidth + (g.layout.Node-2)*len(reaches)
}

// roughLog is about half the binary logarithm of a distance, and is 0 at 1/4.
func roughLog(distance float32) float32 {
	const bias, fractionBits = 127, 23
	return float32(int32(math.Float32bits(distance+touching))-(bias-2)<<fractionBits) / (2 << fractionBits)
}

// standardize centres a node's coordinates on the depot or the square, and
// brings its features to about unit size.
func (r *ruler) standardize(features []float32, depot bool) {
	for k := range features {
		switch {
		case k >= 2:
			features[k] *= r.gain(k)
		case depot:
			features[k] = coordinateGain * (features[k] - r.Node[k])
		default:
			features[k] = coordinateGain * (features[k] - 0.5)
		}
	}
}

func (r *ruler) gain(feature int) float32 {
	if r.Typical == nil {
		return 1
	}
	return 1 / r.Typical[feature-2]
}

// offset leads from one node to another.
func (r *ruler) offset(from, to int) (x, y float32) {
	a, b := r.Node[from*r.width:], r.Node[to*r.width:]
	return r.scale * (b[0] - a[0]), r.scale * (b[1] - a[1])
}

// describeNeighbors writes the offset and the distance of a node's nearest
// others, given its distances to all.
func (r *ruler) describeNeighbors(out []float32, node int, distances []float32) {
	var nearest [neighbors]int
	found := 0
	for j, d := range distances {
		if j == node || found == neighbors && d >= distances[nearest[found-1]] {
			continue
		}
		found = min(found+1, neighbors)
		k := found - 1
		for ; k > 0 && distances[nearest[k-1]] > d; k-- {
			nearest[k] = nearest[k-1]
		}
		nearest[k] = j
	}
	for k, j := range nearest[:found] {
		x, y := r.offset(node, j)
		gain := 4 / (1 + distances[j]) // which bounds an outlier's features
		out[3*k], out[3*k+1], out[3*k+2] = gain*x, gain*y, 2*roughLog(distances[j])+1
	}
}

// describeDensities writes, for each reach, a sum over the nodes within it with
// weights that fall to zero: of 1, of their direction, and of their features.
func (r *ruler) describeDensities(geometry, further []float32, node int, distances []float32) {
	for j, d := range distances {
		if j == node || d >= reaches[len(reaches)-1] {
			continue
		}
		x, y := r.offset(node, j)
		turn := 2 / (d + touching)
		for s, reach := range reaches {
			weight := max(0, 1-d/reach) / reach
			weight *= weight / 3
			geometry[3*s] += weight
			geometry[3*s+1] += weight * turn * x
			geometry[3*s+2] += weight * turn * y
			for k := 2; k < r.width; k++ {
				further[(k-2)*len(reaches)+s] += weight * r.gain(k) * r.Node[j*r.width+k]
			}
		}
	}
	// A cluster holds many times the usual density.
	for s := range reaches {
		squeeze := 2 / (2 + geometry[3*s])
		for k := range 3 {
			geometry[3*s+k] *= 2 * squeeze
		}
		for k := s; k < len(further); k += len(reaches) {
			further[k] *= 2 * squeeze
		}
		geometry[3*s] -= 2
	}
}

// surround completes some rows of the input for a local model.
func (g *Graph) surround(w *worker, lo, hi int) {
	nodes := g.input.nodes
	w.distances = resized(w.distances, nodes)
	for i := lo; i < hi; i++ {
		r, node, row := g.ruler(i/nodes), i%nodes, g.input.Row(i)
		r.standardize(g.ownFeatures(row, node), g.layout.Depot > 0)
		r.measure(w.distances, node, g.allNodes[:nodes], false)
		out := row[len(row)-g.surroundingsWidth():]
		r.describeNeighbors(out, node, w.distances)
		r.describeDensities(out[3*neighbors:geometryWidth], out[geometryWidth:], node, w.distances)
	}
}

// moveFeatures is the number of ways in which a local model's decoder sees a
// move: by the logarithm of its length, and by how much of it leads away from
// home. They act like features that change on the way.
const moveFeatures = 2

// describeMoves writes those features, (feature, move), given the moves' lengths.
func (r *ruler) describeMoves(out, lengths []float32, home, last int32, allowed []int32) {
	var here [1]float32
	logs, outward := out[:len(allowed)], out[len(allowed):][:len(allowed)]
	r.measure(here[:], int(home), []int32{last}, true)
	r.measure(outward, int(home), allowed, true)
	for j, length := range lengths[:len(allowed)] {
		logs[j], outward[j] = roughLog(length), min(max((outward[j]-here[0])/(length+touching), -1), 1)
	}
}
