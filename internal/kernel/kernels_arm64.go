package kernel

// tilesNEON sets a column of tiles of c to max(a·b + add + bias, floor).
//
//go:noescape
func tilesNEON(c, a, b, add, bias *float32, cRow, aRow, aStep, addRow, depth, tiles, rows int, floor float32, lanes bool)

//go:noescape
func softmaxNEON(s []float32, rows, cols, stride int, scale float32)

//go:noescape
func scoresNEON(out, query, keys []float32, nodes []int32, stride int)

//go:noescape
func dotsNEON(out, query, keys []float32, nodes []int32, stride int)

//go:noescape
func mixNEON(out, weights, values []float32, nodes []int32, stride int)

//go:noescape
func addNEON(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

//go:noescape
func affineNEON(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

//go:noescape
func momentsNEON(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

//go:noescape
func gateNEON(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

//go:noescape
func expNEON(data [6]*float32, strides [6]int, rows, cols int, scalar float32)

//go:noescape
func moveVectorsNEON(dst, src []float32, outer, inner, run, dstOuter, dstInner, srcOuter, srcInner int)

//go:noescape
func addScaledNEON(y, x *float32, count int, factor float32)

//go:noescape
func dotNEON(x, y *float32, count int) float32

//go:noescape
func distancesNEON(out, xs, ys []float32, x, y float32)

//go:noescape
func logitsNEON(x, logs, odds *float32, count int, clip float32) float32

//go:noescape
func softmaxBackwardNEON(d, p []float32, rows, cols, stride int, scale float32)

//go:noescape
func dotLanesNEON(lanes *[Lanes]float32, x, y *float32, count int)

//go:noescape
func addLanesNEON(y, x *float32, count int, lanes *[Lanes]float32)

//go:noescape
func addOuterNEON(s, weights []float32, lanes *[Lanes]float32)

//go:noescape
func sumOuterNEON(lanes *[Lanes]float32, s, weights []float32)
