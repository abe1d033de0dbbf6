package kernel

import "math"

// neonPanel is the width of a tile: with six rows, 24 of the 32 vectors.
const neonPanel = 16

// accelerated asks nothing of the processor: every arm64 has NEON.
func accelerated() []*set {
	s := &set{
		name: "neon", panel: neonPanel, depth: 256,
		moveVectors: moveVectorsNEON,
		add:         addNEON, affine: affineNEON, moments: momentsNEON, gate: gateNEON, exp: expNEON,
		addScaled: addScaledNEON, dot: dotNEON, distances: distancesNEON, logits: logitsNEON,
		softmax: softmaxNEON, softmaxBackward: softmaxBackwardNEON,
		dotLanes: dotLanesNEON, addLanes: addLanesNEON, addOuter: addOuterNEON, sumOuter: sumOuterNEON,
		scores: scoresNEON, dots: dotsNEON, mix: mixNEON,
	}
	for i := range tileRows {
		s.tiles[i], s.laneTiles[i] = neonTile(i+1, false), neonTile(i+1, true)
	}
	return []*set{s}
}

func neonTile(rows int, lanes bool) tileFunc {
	from := func(operand []float32, col int) *float32 {
		if operand == nil {
			return nil
		}
		return &operand[col]
	}
	return func(c, a, b, add, bias []float32, cRow, aRow, aStep, addRow, bPanel, depth, tiles, panels int, relu bool) {
		floor := float32(math.Inf(-1))
		if relu {
			floor = 0
		}
		for panel := range panels {
			j := panel * neonPanel
			tilesNEON(&c[j], &a[0], &b[panel*bPanel], from(add, j), from(bias, j), cRow, aRow, aStep, addRow, depth, tiles, rows, floor, lanes)
		}
	}
}
