package formats

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"codeberg.org/sbinet/npyio/npy"

	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/problem"
)

// maxDenseHeatmap is the most nodes whose heatmap is written as a matrix, in 16 MB.
const maxDenseHeatmap = 2000

// ReadHeatmaps reads a .npy file with an array of one of these shapes:
//
//	(nodes, nodes)             the heat from row to column
//	(instances, nodes, nodes)  such a matrix for each instance of a set
//	(edges, 3)                 from, to and heat; (3, 3) is a matrix
//
// Nodes count from 0, the depot first. Each heatmap is valid for its own size.
func ReadHeatmaps(path string) ([]*problem.Heatmap, error) {
	f, err := open(path)
	if err != nil {
		return nil, err
	}
	return readHeatmaps(f)
}

func readHeatmaps(f *File) ([]*problem.Heatmap, error) {
	if !bytes.HasPrefix(f.Data, npy.Magic[:]) {
		return nil, f.Errorf(0, "a heatmap must be a .npy file, as numpy.save writes")
	}
	a, err := readNpy(bytes.NewBuffer(f.Data))
	if err != nil {
		return nil, f.Errorf(0, "the array: %w", err)
	}
	heatmaps, err := heatmapsOf(a)
	if err != nil {
		return nil, f.Errorf(0, "%w", err)
	}
	for i, h := range heatmaps {
		if err := h.Validate(h.Size()); err != nil && len(heatmaps) > 1 {
			return nil, f.Errorf(0, "heatmap %d: %w", i, err)
		} else if err != nil {
			return nil, f.Errorf(0, "%w", err)
		}
	}
	return heatmaps, nil
}

func heatmapsOf(a array) (heatmaps []*problem.Heatmap, err error) {
	switch {
	case len(a.shape) == 2 && a.shape[0] == a.shape[1]:
		return []*problem.Heatmap{denseHeatmap(a)}, nil
	case len(a.shape) == 3 && a.shape[1] == a.shape[2]:
		for i := range a.shape[0] {
			heatmaps = append(heatmaps, denseHeatmap(a.row(i)))
		}
		return heatmaps, nil
	case a.hasColumns(3):
		h, err := listedHeatmap(a)
		return []*problem.Heatmap{h}, err
	}
	return nil, fmt.Errorf("the array's shape is %v; a heatmap's is (nodes, nodes), (instances, nodes, nodes) or (edges, 3)", a.shape)
}

func denseHeatmap(matrix array) *problem.Heatmap {
	h := &problem.Heatmap{Start: []int32{0}}
	for row := range slices.Chunk(matrix.values, matrix.shape[1]) {
		for to, heat := range row {
			if heat != 0 {
				h.To, h.Heat = append(h.To, int32(to)), append(h.Heat, float32(heat))
			}
		}
		h.Start = append(h.Start, int32(len(h.To)))
	}
	return h
}

// listedHeatmap has as many nodes as its edges name.
func listedHeatmap(table array) (*problem.Heatmap, error) {
	edges, nodes := slices.Collect(slices.Chunk(table.values, 3)), 0
	for row, edge := range edges {
		for _, node := range edge[:2] {
			if !isWhole(node) || node < 0 || node >= maxNodes {
				return nil, fmt.Errorf("row %d names the node %v; each row of an (edges, 3) array is from, to and heat", row, node)
			}
			nodes = max(nodes, int(node)+1)
		}
	}
	slices.SortStableFunc(edges, func(a, b []float64) int { return cmp.Compare(a[0], b[0]) })
	h := &problem.Heatmap{Start: make([]int32, nodes+1)}
	for _, edge := range edges {
		h.Start[int(edge[0])+1]++
		h.To, h.Heat = append(h.To, int32(edge[1])), append(h.Heat, float32(edge[2]))
	}
	for node := range nodes {
		h.Start[node+1] += h.Start[node]
	}
	return h, nil
}

// WriteHeatmap writes a .npy file of float32 that [ReadHeatmaps] reads: a matrix
// up to 2,000 nodes, and above that a list of edges.
func WriteHeatmap(path string, h *problem.Heatmap) error {
	n := h.Size()
	if err := h.Validate(n); err != nil {
		return err
	}
	shape, values := []int{n, n}, []float32(nil)
	if n <= maxDenseHeatmap {
		values = make([]float32, n*n)
	}
	for from := range n {
		ends, heat := h.Row(int32(from))
		for k, to := range ends {
			if cell := from*n + int(to); n <= maxDenseHeatmap {
				values[cell] = max(values[cell], heat[k])
			} else {
				values = append(values, float32(from), float32(to), heat[k])
			}
		}
	}
	if n > maxDenseHeatmap {
		if h.Start[n-1] == h.Start[n] {
			values = append(values, float32(n-1), float32(n-1), 0) // The last node tells the size.
		}
		shape = []int{len(values) / 3, 3}
	}
	return atomicfile.Write(path, func(w io.Writer) error {
		_, err := w.Write(npyHeader(shape))
		return errors.Join(err, binary.Write(w, binary.LittleEndian, values))
	})
}
