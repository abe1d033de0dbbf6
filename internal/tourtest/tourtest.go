// Package tourtest draws instances for the tests of the tour heuristics, and
// solves small ones by enumeration.
package tourtest

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/wend/wend/problem"
	_ "github.com/wend/wend/problem/tsp" // the checkers
)

// Kind draws an instance of n nodes.
type Kind func(n int, random *rand.Rand) *problem.Instance

// Metric lists kinds that obey the triangle inequality, Symmetric adds some
// that do not, and All adds asymmetric ones.
var (
	Metric    = []Kind{Uniform, Clustered, Lattice, Globe, space}
	Symmetric = slices.Concat(Metric, []Kind{rounded, Matrix})
	All       = slices.Concat(Symmetric, []Kind{Asymmetric, forbidding})
)

func points(n int, draw func(i int) (x, y float64)) *problem.Instance {
	in := &problem.Instance{Problem: "tsp", Points: make([]problem.Point, n)}
	for i := range in.Points {
		in.Points[i].X, in.Points[i].Y = draw(i)
	}
	return in
}

// Uniform is points in the unit square.
func Uniform(n int, random *rand.Rand) *problem.Instance {
	return points(n, func(int) (x, y float64) { return random.Float64(), random.Float64() })
}

// Clustered is five tight clusters far apart.
func Clustered(n int, random *rand.Rand) *problem.Instance {
	centres := Uniform(5, random).Points
	return points(n, func(int) (x, y float64) {
		centre := centres[random.IntN(len(centres))]
		return centre.X + random.NormFloat64()/200, centre.Y + random.NormFloat64()/200
	})
}

// Lattice has many ties and repeated points, under the Manhattan metric.
func Lattice(n int, random *rand.Rand) *problem.Instance {
	side := 1 + int(math.Sqrt(float64(n)))
	in := points(n, func(int) (x, y float64) { return float64(random.IntN(side)), float64(random.IntN(side)) })
	in.Metric = problem.Manhattan
	return in
}

// Globe is places all over the Earth.
func Globe(n int, random *rand.Rand) *problem.Instance {
	in := points(n, func(int) (x, y float64) { return 360*random.Float64() - 180, 180*random.Float64() - 90 })
	in.Metric = problem.GreatCircle
	return in
}

// space is points in a tall box.
func space(n int, random *rand.Rand) *problem.Instance {
	in := Uniform(n, random)
	for range n {
		in.Z = append(in.Z, 3*random.Float64())
	}
	return in
}

// rounded has distances so short that rounding matters.
func rounded(n int, random *rand.Rand) *problem.Instance {
	in := points(n, func(int) (x, y float64) { return 20 * random.Float64(), 20 * random.Float64() })
	in.Rounding = problem.Nearest + problem.Rounding(random.IntN(3))
	return in
}

// Asymmetric is a matrix of unrelated whole numbers.
func Asymmetric(n int, random *rand.Rand) *problem.Instance {
	in := &problem.Instance{Problem: "atsp", Matrix: make([]float64, n*n)}
	for i := range in.Matrix {
		in.Matrix[i] = float64(random.IntN(100))
	}
	return in
}

// forbidding is asymmetric, with decimals, and a huge cost on a third of the arcs.
func forbidding(n int, random *rand.Rand) *problem.Instance {
	in := Asymmetric(n, random)
	for i := range in.Matrix {
		if in.Matrix[i] /= 10; random.IntN(3) == 0 {
			in.Matrix[i] = 1e7
		}
	}
	return in
}

// Matrix is a symmetric matrix of unrelated whole numbers.
func Matrix(n int, random *rand.Rand) *problem.Instance {
	in := Asymmetric(n, random)
	in.Problem = "tsp"
	for i := range n {
		for j := range i {
			in.Matrix[i*n+j] = in.Matrix[j*n+i]
		}
	}
	return in
}

// Each calls do on count instances, of the kinds in turn, with sizes from
// smallest to largest. They are the same on every run.
func Each(kinds []Kind, count, smallest, largest int, do func(*problem.Instance, *rand.Rand)) {
	for i := range count {
		random := rand.New(rand.NewPCG(uint64(i), 1))
		do(kinds[i%len(kinds)](smallest+random.IntN(largest-smallest+1), random), random)
	}
}

// Shuffled is a random tour of n nodes.
func Shuffled(n int, random *rand.Rand) []int32 {
	tour := make([]int32, n)
	for i, v := range random.Perm(n) {
		tour[i] = int32(v)
	}
	return tour
}

// Fix fixes some of the edges of a random tour, and returns the tour.
func Fix(in *problem.Instance, random *rand.Rand) []int32 {
	tour, share := Shuffled(in.Size(), random), random.Float64()
	for i, v := range tour {
		if len(tour) > 2 && random.Float64() < share {
			in.Fixed = append(in.Fixed, [2]int32{v, tour[(i+1)%len(tour)]})
		}
	}
	return tour
}

func checker(tb testing.TB, in *problem.Instance) problem.Problem {
	tb.Helper()
	p, err := problem.Problems.New(in.Problem, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return p
}

// Length is the checker's cost of a tour, which must be feasible.
func Length(tb testing.TB, in *problem.Instance, tour []int32) float64 {
	tb.Helper()
	length, err := checker(tb, in).Check(in, problem.Solution{Routes: [][]int32{tour}})
	if err != nil {
		tb.Fatalf("tour %v with fixed edges %v: %v", tour, in.Fixed, err)
	}
	return length
}

// Optimum is the length of the shortest feasible tour.
func Optimum(tb testing.TB, in *problem.Instance) float64 {
	tb.Helper()
	p, best := checker(tb, in), math.Inf(1)
	tour := Shuffled(in.Size(), rand.New(rand.NewPCG(0, 0)))
	var extend func(placed int, length float64)
	extend = func(placed int, length float64) {
		if placed == len(tour) {
			if cost, err := p.Check(in, problem.Solution{Routes: [][]int32{tour}}); err == nil {
				best = min(best, cost)
			}
		}
		for i := placed; i < len(tour) && length < best; i++ {
			tour[placed], tour[i] = tour[i], tour[placed]
			extend(placed+1, length+in.Dist(tour[placed-1], tour[placed]))
			tour[placed], tour[i] = tour[i], tour[placed]
		}
	}
	extend(1, 0)
	return best
}
