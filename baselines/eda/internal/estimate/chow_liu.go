package estimate

import (
	"math"

	"github.com/wend/wend/internal/kernel"
)

// Link makes a variable depend on another, or on none if Parent is negative.
type Link struct{ Variable, Parent int32 }

// ChowLiu returns the tree of most mutual information (Chow and Liu 1968) from
// the root on, parents first. information is (n, n), filled below the diagonal,
// and is mirrored above it. Prim's algorithm then reads whole rows, which is
// several times as fast as graph.SpanDense's call for each pair.
func ChowLiu(information []float32, n, root int) []Link {
	symmetrize(kernel.Matrix{Data: information, Rows: n, Cols: n, Stride: n})
	links, most := make([]Link, n), make([]float32, n) // past the tree so far, each variable's best link
	for i := range links {
		links[i], most[i] = Link{int32((root + i) % n), -1}, -math.MaxFloat32
	}
	for i := 1; i < n; i++ {
		newest := links[i-1].Variable
		best := i + relink(links[i:], most[i:], information[int(newest)*n:][:n], newest)
		links[i], links[best], most[best] = links[best], links[i], most[i]
	}
	return links
}

// relink offers the variables a parent, and returns the place of the best link.
func relink(links []Link, most, offers []float32, parent int32) (best int) {
	top := float32(-math.MaxFloat32)
	for i, held := range most[:len(links)] {
		if offer := offers[links[i].Variable]; offer > held {
			links[i].Parent, most[i], held = parent, offer, offer
		}
		if held > top {
			best, top = i, held
		}
	}
	return best
}

func symmetrize(m kernel.Matrix) {
	const strip = 16
	for from := 0; from < m.Rows; from += strip {
		to := min(from+strip, m.Rows)
		if from > 0 {
			kernel.Transpose(m.Slice(0, from).Columns(from, to), m.Slice(from, to).Columns(0, from))
		}
		for a := from; a < to; a++ {
			for b := from; b < a; b++ {
				m.Data[b*m.Stride+a] = m.Data[a*m.Stride+b]
			}
		}
	}
}
