package train

import (
	"math"

	"github.com/wend/wend/internal/kernel"
	"github.com/wend/wend/nn"
)

// The quintic x·(a + b·x² + c·x⁴) pushes singular values toward 1.
const quinticA, quinticB, quinticC = 3.4445, -4.7750, 2.0315

// stepsOnGram is how many steps are taken before the Gram matrix is computed
// anew. Its rounding errors grow twelvefold with each.
const stepsOnGram = 3

// muon is one worker's buffers for the optimiser of Jordan et al. (2024), which
// moves a matrix along its orthogonalised momentum.
type muon struct {
	algebra
	x, spare                    kernel.Matrix
	gram, factor, product, work kernel.Matrix
	packed                      kernel.Packed
}

// update moves the weights along the Nesterov momentum of their gradient. The
// step is scaled to be about as large, per weight, as one of Adam's.
func (m *muon) update(weights, gradient, momentum kernel.Matrix, beta, rate float64, steps int) {
	m.x.Resize(weights.Rows, weights.Cols)
	m.remember(gradient, momentum, beta)
	m.blend(m.x, beta, momentum, 1, gradient, 0)
	for left := steps; left > 0; {
		now := (left-1)%stepsOnGram + 1
		norm := 1.0
		if m.setGram(); left == steps {
			norm = math.Sqrt(trace(m.gram)) + 1e-7
			m.scale(m.gram, 1/(norm*norm), m.gram)
		}
		if left -= now; left > 0 {
			m.iterate(now, 1/norm)
			m.spare.Resize(m.x.Rows, m.x.Cols)
			m.apply(kernel.Product{}, m.spare)
			m.x, m.spare = m.spare, m.x
		} else {
			m.iterate(now, -rate*0.2*math.Sqrt(float64(max(m.x.Rows, m.x.Cols)))/norm)
			m.apply(kernel.Product{Add: weights}, weights)
		}
	}
}

// remember adds a gradient to the momentum.
func (m *muon) remember(gradient, momentum kernel.Matrix, beta float64) {
	m.blend(momentum, beta, momentum, 1, gradient, floor)
}

func (m *muon) wide() bool { return m.x.Rows < m.x.Cols }

// setGram sets gram to the smaller of X·Xᵀ and Xᵀ·X.
func (m *muon) setGram() {
	m.spare.Resize(m.x.Cols, m.x.Rows)
	kernel.Transpose(m.spare, m.x)
	wide, tall := m.spare, m.x
	if m.wide() {
		wide, tall = tall, wide
	}
	for _, square := range []*kernel.Matrix{&m.gram, &m.factor, &m.product, &m.work} {
		square.Resize(wide.Rows, wide.Rows)
	}
	m.setRight(tall)
	m.symmetric(m.gram, wide)
}

// iterate takes Newton-Schulz steps on the short side alone, and sets product
// to a multiple of what they do to X.
//
// A step takes X to F·X, with F = a + b·G + c·G² and G = X·Xᵀ, and so takes G to
// G·F². All these matrices commute, so their products are symmetric.
func (m *muon) iterate(steps int, multiple float64) {
	for step := range steps {
		m.setRight(m.gram)
		m.symmetric(m.factor, m.gram)
		m.blend(m.factor, quinticC, m.factor, quinticB, m.gram, 0)
		addToDiagonal(m.factor, quinticA)

		m.setRight(m.factor)
		if step == 0 {
			m.scale(m.product, multiple, m.factor)
		} else {
			m.symmetric(m.work, m.product)
			m.product, m.work = m.work, m.product
		}
		if step < steps-1 {
			m.symmetric(m.work, m.gram)
			m.symmetric(m.gram, m.work)
		}
	}
}

// apply multiplies X by product, on its short side.
func (m *muon) apply(how kernel.Product, into kernel.Matrix) {
	left, right := m.x, m.product
	if m.wide() {
		left, right = right, left
	}
	m.packed.Pack(right, nn.FP32)
	how.Mul(into, left, &m.packed)
}
