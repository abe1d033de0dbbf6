package kernel

import "math"

// AddScaled adds factor·x to y.
func AddScaled(y []float32, factor float32, x []float32) {
	x, done := x[:len(y)], 0
	if active.addScaled != nil && len(y) >= Lanes {
		done = len(y) &^ (Lanes - 1)
		active.addScaled(&y[0], &x[0], done, factor)
	}
	for i := done; i < len(y); i++ {
		y[i] += factor * x[i]
	}
}

// Dot returns the inner product of x and y.
func Dot(x, y []float32) (sum float32) {
	y, done := y[:len(x)], 0
	if active.dot != nil && len(x) >= Lanes {
		done = len(x) &^ (Lanes - 1)
		sum = active.dot(&x[0], &y[0], done)
	}
	for j := done; j < len(x); j++ {
		sum += x[j] * y[j]
	}
	return sum
}

// Distances sets out to the distance from (x, y) to each of some points.
func Distances(out, xs, ys []float32, x, y float32) {
	xs, ys = xs[:len(out)], ys[:len(out)]
	if active.distances != nil && len(out) >= Lanes {
		active.distances(out, xs, ys, x, y)
		return
	}
	for j := range out {
		dx, dy := xs[j]-x, ys[j]-y
		out[j] = float32(math.Sqrt(float64(dx*dx + dy*dy)))
	}
}

// Logits turns the first count entries of x into a distribution, the softmax of
// clip·tanh(x). It replaces x by its tanh, sets logs to the log-probabilities
// and odds to the probabilities times the total that it returns. All three are
// used up to a whole number of lanes.
func Logits(x, logs, odds []float32, count int, clip float32) (total float32) {
	padded := RoundUp(count, Lanes)
	x, logs, odds = x[:padded], logs[:padded], odds[:padded]
	for j := padded - Lanes; j < padded; j++ {
		odds[j] = 0 // the kernel adds these to the last logits
		if j >= count {
			x[j], odds[j] = 0, -1e30
		}
	}
	if active.logits != nil {
		total = active.logits(&x[0], &logs[0], &odds[0], padded, clip)
	} else {
		total = portableLogits(x[:count], logs, odds, clip)
	}
	logTotal := float32(math.Log(float64(total)))
	for j := range logs[:count] {
		logs[j] -= logTotal
	}
	return total
}

// portableLogits leaves the largest of logs at 0.
func portableLogits(x, logs, odds []float32, clip float32) (total float32) {
	top := -clip
	for j := range x {
		x[j] = float32(math.Tanh(float64(x[j])))
		logs[j] = clip * x[j]
		top = max(top, logs[j])
	}
	for j := range x {
		logs[j] -= top
		odds[j] = exp(logs[j])
		total += odds[j]
	}
	return total
}
