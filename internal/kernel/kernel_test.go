package kernel

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"
)

// eachSet runs a test with each set of kernels that the processor has.
func eachSet(t *testing.T, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	eachSetOf(t, sets(), test)
}

func eachSetOf(t *testing.T, all []*set, test func(t *testing.T, random *rand.Rand)) {
	t.Helper()
	defer func(was *set) { active = was }(active)
	for _, active = range all {
		t.Run(active.name, func(t *testing.T) { test(t, rand.New(rand.NewPCG(1, 2))) })
	}
}

// matchesPortable checks that each set computes what the portable one does.
func matchesPortable(t *testing.T, compute func(random *rand.Rand) []float32) {
	t.Helper()
	var want [30][]float32
	eachSet(t, func(t *testing.T, random *rand.Rand) {
		for trial := range want {
			got := compute(random)
			if want[trial] == nil {
				want[trial] = got
			}
			checkClose(t, got, want[trial], 2e-5)
		}
	})
}

func checkClose(t *testing.T, got, want []float32, tolerance float64) {
	t.Helper()
	for i, w := range want {
		if !(math.Abs(float64(got[i]-w)) <= tolerance*(1+math.Abs(float64(w)))) {
			t.Fatalf("element %d of %d is %g, want %g", i, len(want), got[i], w)
		}
	}
}

// noise returns a normal matrix with gaps between its rows, where a kernel
// that writes too far shows up.
func noise(random *rand.Rand, rows, cols int) Matrix {
	m := Matrix{make([]float32, rows*(cols+3)), rows, cols, cols + 3}
	for i := range m.Data {
		m.Data[i] = float32(random.NormFloat64())
	}
	return m
}

func clone(m Matrix) Matrix {
	m.Data = slices.Clone(m.Data)
	return m
}

func TestUnknownKernelIsReported(t *testing.T) {
	if _, err := choose("mmx"); err == nil {
		t.Error("no error")
	}
	if s, err := choose("portable"); err != nil || s.name != "portable" {
		t.Errorf("got %s, %v", s.name, err)
	}
}

func TestElementwiseKernelsMatchPortable(t *testing.T) {
	matchesPortable(t, func(random *rand.Rand) []float32 {
		rows, cols := 1+random.IntN(9), 1+random.IntN(70)
		next := func() Matrix { return noise(random, rows, cols) }
		x, y, a, b, c := next(), next(), next().Row(0), next().Row(0), next().Row(0)
		sum, affine, gated, powers := next(), next(), next(), next()
		Add(sum, x)
		Affine(affine, x, a, y, b, c)
		Gate(gated, x, 0.2)
		Exp(powers, x)
		AddScaled(sum.Row(0), 0.3, y.Row(0))
		sum.Data[0] = Dot(x.Row(0), y.Row(0))
		Distances(affine.Row(0), x.Row(0), y.Row(0), 0.3, -0.2)
		Moments(a, b, x, c, y, next().Row(0))
		return slices.Concat(sum.Data, affine.Data, gated.Data, powers.Data, a, b)
	})
}

func TestGraphKernelsMatchPortable(t *testing.T) {
	matchesPortable(t, func(random *rand.Rand) []float32 {
		count, cols := random.IntN(20), 1+random.IntN(70)
		var operands [3]Picked
		for i := range operands {
			height, rows := 1+random.IntN(9), make([]int32, count)
			for j := range rows {
				rows[j] = random.Int32N(int32(height))
			}
			operands[i].Matrix = noise(random, height, cols)
			operands[i].Rows.Set(rows, height)
		}
		AddProducts(operands[0], operands[1], operands[2])
		gates, slopes := noise(random, 3, cols), noise(random, 3, cols)
		gates.Data[0], gates.Row(2)[0] = -1e4, 1e4
		Sigmoid(gates, gates)
		SigmoidBackward(slopes, gates)
		return slices.Concat(operands[0].Data, gates.Data, slopes.Data)
	})
}

func TestExpHasFloat32Accuracy(t *testing.T) {
	eachSet(t, func(t *testing.T, _ *rand.Rand) {
		x, y := make([]float32, 800), make([]float32, 800)
		for i := range x {
			x[i] = float32(i-400) / 300
		}
		Exp(Repeat(y, 1), Repeat(x, 1))
		for i := range x {
			if ratio := float64(y[i]) / math.Exp(float64(x[i])); math.Abs(ratio-1) > 4e-7 {
				t.Fatalf("exp(%g) is off by %g", x[i], ratio-1)
			}
		}
	})
}

func TestLogitsMatchPortable(t *testing.T) {
	matchesPortable(t, func(random *rand.Rand) []float32 {
		count, m := 1+random.IntN(40), noise(random, 3, 40)
		m.Row(0)[0], m.Row(0)[count-1] = 1e4, -1e4
		total := Logits(m.Row(0), m.Row(1), m.Row(2), count, 10)
		return slices.Concat(m.Row(0)[:count], m.Row(1)[:count], m.Row(2)[:count], []float32{total})
	})
}

func TestLaneKernelsMatchPortable(t *testing.T) {
	matchesPortable(t, func(random *rand.Rand) []float32 {
		rows, nodes := 1+random.IntN(5), 1+random.IntN(37)
		p, d := noise(random, rows, nodes*Lanes), noise(random, rows, nodes*Lanes)
		weights, lanes := noise(random, 1, nodes).Row(0), [Lanes]float32(noise(random, 1, Lanes).Data)
		AddOuter(p.Row(0), weights, &lanes)
		SumOuter(&lanes, d.Row(0), weights)
		var dots [Lanes]float32
		scaled := clone(d).Row(0)
		AddLanes(scaled, &lanes, p.Row(0))
		DotLanes(&dots, p.Row(0), d.Row(0))
		SumLanes(d, 1<<random.IntN(4))
		p.Data[0], p.Row(rows - 1)[random.IntN(p.Cols)] = -1e30, 1e3
		Softmax(p, 3)
		SoftmaxBackward(d, p, 3)
		return slices.Concat(p.Data, d.Data, lanes[:], scaled, dots[:])
	})
}

func TestGatherKernelsMatchPortable(t *testing.T) {
	matchesPortable(t, func(random *rand.Rand) []float32 {
		count, width := 1+random.IntN(23), (1+random.IntN(5))*Group*Lanes
		rows := make([]int32, count)
		for j := range rows {
			rows[j] = random.Int32N(40)
		}
		var nodes Nodes
		nodes.Set(rows, 40)
		keys, query := noise(random, 40, width), noise(random, 1, width).Row(0)
		scores, dots, mixed := make([]float32, 30*Lanes), make([]float32, 30), make([]float32, width+1)
		Scores(scores, query, keys, &nodes)
		Dots(dots, query[:width-random.IntN(Group)*Lanes], keys, &nodes)
		Mix(mixed[:width], noise(random, 1, count*Lanes).Row(0), keys, &nodes)
		return slices.Concat(scores, dots, mixed)
	})
}
