package kernel

import "slices"

// Softmax replaces each lane of each row of s by the softmax of scale times it.
func Softmax(s Matrix, scale float32) {
	if active.softmax != nil {
		active.softmax(s.span(s.Rows, s.Cols), s.Rows, s.Cols, s.Stride, scale)
		return
	}
	for i := range s.Rows {
		for lane := range Lanes {
			row := s.Row(i)[lane:]
			top, sum := row[0], float32(0)
			for j := 0; j < len(row); j += Lanes {
				top = max(top, row[j])
			}
			for j := 0; j < len(row); j += Lanes {
				row[j] = exp((row[j] - top) * scale)
				sum += row[j]
			}
			for j := 0; j < len(row); j += Lanes {
				row[j] /= sum
			}
		}
	}
}

// SoftmaxBackward turns d from the gradient of the output p of Softmax into
// that of its input. The two have the same stride.
func SoftmaxBackward(d, p Matrix, scale float32) {
	if active.softmaxBackward != nil && d.Stride == p.Stride {
		active.softmaxBackward(d.span(d.Rows, d.Cols), p.span(d.Rows, d.Cols), d.Rows, d.Cols, d.Stride, scale)
		return
	}
	for i := range d.Rows {
		d, p := d.Row(i), p.Row(i)
		for lane, mean := range dotLanes(d, p, Lanes) {
			for j := lane; j < len(d); j += Lanes {
				d[j] = (d[j] - mean) * scale * p[j]
			}
		}
	}
}

// SumLanes replaces each run of span lanes, which is 1, 2, 4 or 8, by copies of
// its sum. It is its own backward pass.
func SumLanes(s Matrix, span int) {
	if span > 1 {
		sumLanes(s, span)
	}
}

func sumLanes(s Matrix, span int) {
	_, rows := active.sumLanes[span/4].run(0, s)
	for i := range rows {
		for run := range slices.Chunk(s.Row(i), span) {
			var sum float32
			for _, x := range run {
				sum += x
			}
			for j := range run {
				run[j] = sum
			}
		}
	}
}

// DotLanes sets lanes to the lane-wise product of two rows.
func DotLanes(lanes *[Lanes]float32, x, y []float32) {
	if y = y[:len(x)]; active.dotLanes != nil && len(x) > 0 {
		active.dotLanes(lanes, &x[0], &y[0], len(x))
		return
	}
	*lanes = dotLanes(x, y, Lanes)
}

// AddLanes adds each element of x, scaled lane by lane, to that of y.
func AddLanes(y []float32, lanes *[Lanes]float32, x []float32) {
	if x = x[:len(y)]; active.addLanes != nil && len(y) > 0 {
		active.addLanes(&y[0], &x[0], len(y), lanes)
		return
	}
	for k, value := range x {
		y[k] += lanes[k%Lanes] * value
	}
}

// AddOuter adds weights[j]·lanes to element j of s.
func AddOuter(s, weights []float32, lanes *[Lanes]float32) {
	if s = s[:len(weights)*Lanes]; active.addOuter != nil && len(s) > 0 {
		active.addOuter(s, weights, lanes)
		return
	}
	for j := range s {
		s[j] += weights[j/Lanes] * lanes[j%Lanes]
	}
}

// SumOuter adds weights[j] times element j of s to lanes, for each j.
func SumOuter(lanes *[Lanes]float32, s, weights []float32) {
	if s = s[:len(weights)*Lanes]; active.sumOuter != nil && len(s) > 0 {
		active.sumOuter(lanes, s, weights)
		return
	}
	for lane, sum := range dotPanel(weights, s, 1) {
		lanes[lane] += sum
	}
}
