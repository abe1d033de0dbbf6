package nn

import (
	"math"
	"slices"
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

// tamed is a scalar of the context as the model sees it. For a local model one
// beyond 4 only creeps toward 5, since what is left of a large instance's budget
// would otherwise drown the rest of the query.
func (g *Graph) tamed(scalar float32) float32 {
	if !g.Config.Local || scalar <= 4 {
		return scalar
	}
	return 5 - 1/(scalar-3)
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

// vicinity is what lies around one node.
type vicinity struct {
	*ruler
	node      int
	distances []float32 // to all nodes
	// within lists the other nodes inside each reach, and last all of them.
	within [len(reaches) + 1][]int32
}

// centre moves to a node, given the list of all.
func (v *vicinity) centre(r *ruler, node int, all []int32) {
	v.ruler, v.node, v.distances = r, node, resized(v.distances, r.Nodes)
	r.measure(v.distances, node, false)
	distances := v.distances
	distances[node], v.within[len(reaches)] = math.MaxFloat32, all
	for s, reach := range slices.Backward(reaches[:]) {
		// Each node is written, and then counted or not: there is no branch to mispredict.
		inside, count := resized(v.within[s], r.Nodes), 0
		for _, j := range v.within[s+1] {
			inside[count] = j
			if distances[j] < reach {
				count++
			}
		}
		v.within[s] = inside[:count]
	}
}

// offset leads to another node.
func (v *vicinity) offset(to int32) (x, y float32) {
	return v.xs[to] - v.xs[v.node], v.ys[to] - v.ys[v.node]
}

// describeNeighbors writes the offset and the distance of the nearest nodes.
func (v *vicinity) describeNeighbors(out []float32) {
	reach := 0
	for reach < len(reaches) && len(v.within[reach]) < neighbors {
		reach++
	}
	var nearest [neighbors]int32
	found, distances := 0, v.distances
	for _, j := range v.within[reach] {
		if int(j) == v.node || found == neighbors && distances[j] >= distances[nearest[found-1]] {
			continue
		}
		found = min(found+1, neighbors)
		k := found - 1
		for ; k > 0 && distances[nearest[k-1]] > distances[j]; k-- {
			nearest[k] = nearest[k-1]
		}
		nearest[k] = j
	}
	for k, j := range nearest[:found] {
		x, y := v.offset(j)
		gain := 4 / (1 + distances[j]) // which bounds an outlier's features
		out[3*k], out[3*k+1], out[3*k+2] = gain*x, gain*y, 2*roughLog(distances[j])+1
	}
}

// describeDensity writes sums over the nodes within a reach, with weights that
// fall to zero: of 1, of their direction, and of their further features.
func (v *vicinity) describeDensity(geometry, further []float32, s int) {
	var density, towardX, towardY float32
	inverse := 1 / reaches[s]
	for _, j := range v.within[s] {
		x, y := v.offset(j)
		weight := (1 - v.distances[j]*inverse) * inverse
		weight *= weight * (1.0 / 3)
		turn := 2 * weight / (v.distances[j] + touching)
		density, towardX, towardY = density+weight, towardX+turn*x, towardY+turn*y
		for k := 2; k < v.width; k++ {
			further[(k-2)*len(reaches)+s] += weight * v.Node[int(j)*v.width+k]
		}
	}
	squeeze := 4 / (2 + density) // A cluster holds many times the usual density.
	geometry[3*s], geometry[3*s+1], geometry[3*s+2] = squeeze*density-2, squeeze*towardX, squeeze*towardY
	for k := 2; k < v.width; k++ {
		further[(k-2)*len(reaches)+s] *= squeeze * v.gain(k)
	}
}

// surround completes some rows of the input for a local model.
func (g *Graph) surround(w *worker, lo, hi int) {
	check(g.ctx.Err())
	nodes, v := g.input.nodes, &w.vicinity
	for i := lo; i < hi; i++ {
		node, row := i%nodes, g.input.Row(i)
		v.centre(&g.rulers[i/nodes], node, g.allNodes[:nodes])
		v.standardize(g.ownFeatures(row, node), g.layout.Depot > 0)
		out := row[len(row)-g.surroundingsWidth():]
		v.describeNeighbors(out)
		for s := range reaches {
			v.describeDensity(out[3*neighbors:geometryWidth], out[geometryWidth:], s)
		}
	}
}

// moveFeatures is the number of ways in which a local model's decoder sees a
// move: by the logarithm of its length, and by how much of it leads away from
// home. They act like features that change on the way.
const moveFeatures = 2

// describeMoves writes those features, (feature, move), given the moves' lengths
// and each node's distance to home.
func describeMoves(out, lengths, toHome []float32, last int32, allowed []int32) {
	logs, outward, here := out[:len(allowed)], out[len(allowed):][:len(allowed)], toHome[last]
	for j, length := range lengths[:len(allowed)] {
		logs[j], outward[j] = roughLog(length), (toHome[allowed[j]]-here)/(length+touching)
		if outward[j]*outward[j] > 1 { // which takes a matrix with shortcuts
			outward[j] = min(max(outward[j], -1), 1)
		}
	}
}
