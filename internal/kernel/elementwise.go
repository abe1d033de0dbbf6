package kernel

import "math"

// rowFunc is an elementwise kernel over whole vectors of up to six operands.
type rowFunc func(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

// run applies the kernel, if there is one, to as many columns as it can take,
// and returns the first that is left for the portable loop, and the number of
// rows that need that loop. The first operand gives the shape.
func (f rowFunc) run(scalar float32, operands ...Matrix) (col, rows int) {
	rows, cols := operands[0].Rows, operands[0].Cols&^(Lanes-1)
	if f == nil || rows == 0 || cols == 0 {
		return 0, rows
	}
	var data [6]*float32
	var strides [6]int
	for i := range operands {
		data[i], strides[i] = &operands[i].span(rows, cols)[0], operands[i].Stride
	}
	f(data, strides, rows, cols, scalar)
	if cols == operands[0].Cols {
		return cols, 0
	}
	return cols, rows
}

// Add adds x to dst.
func Add(dst, x Matrix) {
	col, rows := active.add.run(0, dst, x)
	for i := range rows {
		d, x := dst.Row(i), x.Row(i)
		for j := col; j < len(d); j++ {
			d[j] += x[j]
		}
	}
}

// Affine sets each row of dst to x·a + y·b + c, element by element.
func Affine(dst, x Matrix, a []float32, y Matrix, b, c []float32) {
	n := dst.Rows
	col, rows := active.affine.run(0, dst, x, Repeat(a, n), y, Repeat(b, n), Repeat(c, n))
	for i := range rows {
		d, x, y := dst.Row(i), x.Row(i), y.Row(i)
		for j := col; j < len(d); j++ {
			d[j] = x[j]*a[j] + (y[j]*b[j] + c[j])
		}
	}
}

// Moments adds the column sums of x − cx to sum, and those of
// (x − cx)·(y − cy) to product.
func Moments(sum, product []float32, x Matrix, cx []float32, y Matrix, cy []float32) {
	n := x.Rows
	col, rows := active.moments.run(0, Repeat(sum, n), Repeat(product, n), x, Repeat(cx, n), y, Repeat(cy, n))
	for i := range rows {
		x, y := x.Row(i), y.Row(i)
		for j := col; j < len(sum); j++ {
			sum[j] += x[j] - cx[j]
			product[j] += (x[j] - cx[j]) * (y[j] - cy[j])
		}
	}
}

// Gate multiplies dst by slope wherever x is not positive. It is a leaky ReLU
// if dst is x, and that function's backward pass if dst is a gradient.
func Gate(dst, x Matrix, slope float32) {
	col, rows := active.gate.run(slope, dst, x)
	for i := range rows {
		d, x := dst.Row(i), x.Row(i)
		for j := col; j < len(d); j++ {
			if x[j] <= 0 {
				d[j] *= slope
			}
		}
	}
}

// expLimit bounds the exponent of two in every exponential. Results below
// 2^-60 would turn into denormal numbers further on, which are slow.
const expLimit = 60

func exp(x float32) float32 {
	return float32(math.Exp2(min(max(float64(x)*math.Log2E, -expLimit), expLimit)))
}

// Exp sets dst to the exponential of x, kept between 2^-60 and 2^60.
func Exp(dst, x Matrix) {
	col, rows := active.exp.run(0, dst, x)
	for i := range rows {
		d, x := dst.Row(i), x.Row(i)
		for j := col; j < len(d); j++ {
			d[j] = exp(x[j])
		}
	}
}

// Sigmoid sets dst to 1/(1 + exp(−x)).
func Sigmoid(dst, x Matrix) {
	col, rows := active.sigmoid.run(0, dst, x)
	for i := range rows {
		d, x := dst.Row(i), x.Row(i)
		for j := col; j < len(d); j++ {
			d[j] = 1 / (1 + exp(-x[j]))
		}
	}
}

// SigmoidBackward turns d from the gradient of the output y of Sigmoid into
// that of its input.
func SigmoidBackward(d, y Matrix) {
	col, rows := active.sigmoidBackward.run(0, d, y)
	for i := range rows {
		d, y := d.Row(i), y.Row(i)
		for j := col; j < len(d); j++ {
			d[j] *= y[j] - y[j]*y[j]
		}
	}
}
