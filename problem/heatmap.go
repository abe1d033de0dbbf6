package problem

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
)

// Heatmap says of some edges how likely each is to be in a good solution, from
// 0 to 1. An edge that it leaves out has no heat. The edges that leave node i
// are To[Start[i]:Start[i+1]], in any order, with their heats at the same places.
type Heatmap struct {
	Start []int32 // one entry a node, and then len(To)
	To    []int32
	Heat  []float32
}

// AddRow adds a node, with a copy of the edges that leave it.
func (h *Heatmap) AddRow(to []int32, heat []float32) {
	if len(h.Start) == 0 {
		h.Start = append(h.Start, 0)
	}
	h.To, h.Heat = append(h.To, to...), append(h.Heat, heat...)
	h.Start = append(h.Start, int32(len(h.To)))
}

// Size is the number of nodes, a depot included.
func (h *Heatmap) Size() int { return max(len(h.Start)-1, 0) }

// Row returns the edges that leave a node, in the heatmap's own memory.
func (h *Heatmap) Row(from int32) (to []int32, heat []float32) {
	first, end := h.Start[from], h.Start[from+1]
	return h.To[first:end], h.Heat[first:end]
}

// At is the heat of one edge, found by a scan of its row.
func (h *Heatmap) At(from, to int32) float32 {
	ends, heat := h.Row(from)
	if k := slices.Index(ends, to); k >= 0 {
		return heat[k]
	}
	return 0
}

// Validate says why the heatmap is not one for so many nodes, if it is not.
func (h *Heatmap) Validate(nodes int) error {
	if h.Size() != nodes {
		return fmt.Errorf("the heatmap is for %d nodes, and the instance has %d", h.Size(), nodes)
	}
	if nodes == 0 || h.Start[0] != 0 || !slices.IsSorted(h.Start) || int(h.Start[nodes]) != len(h.To) || len(h.Heat) != len(h.To) {
		return errors.New("the heatmap's Start must rise from 0 to the length of both To and Heat")
	}
	for from := range int32(nodes) {
		ends, heat := h.Row(from)
		for k, to := range ends {
			if to < 0 || int(to) >= nodes {
				return fmt.Errorf("the heatmap has an edge from node index %d to %d, outside its %d nodes", from, to, nodes)
			}
			if !(heat[k] >= 0 && heat[k] <= 1) {
				return fmt.Errorf("the heat in row %d, column %d is %v; it must be from 0 to 1", from, to, heat[k])
			}
		}
	}
	return nil
}

// Hottest returns the edges whose heat is at least the threshold, once each and
// without loops, with each row's hottest first. If undirected is set, both
// directions of an edge take the greater of their heats.
func (h *Heatmap) Hottest(threshold float32, undirected bool) *Heatmap {
	type edge struct {
		to   int32
		heat float32
	}
	rows := make([][]edge, h.Size())
	for from := range int32(len(rows)) {
		ends, heat := h.Row(from)
		for k, to := range ends {
			if heat[k] < threshold || to == from {
				continue
			}
			rows[from] = append(rows[from], edge{to, heat[k]})
			if undirected {
				rows[to] = append(rows[to], edge{from, heat[k]})
			}
		}
	}
	hot, lastRow := &Heatmap{Start: make([]int32, 1, len(rows)+1)}, slices.Repeat([]int{-1}, len(rows))
	for from, row := range rows {
		slices.SortFunc(row, func(a, b edge) int { return cmp.Or(cmp.Compare(b.heat, a.heat), cmp.Compare(a.to, b.to)) })
		for _, e := range row {
			if lastRow[e.to] != from {
				lastRow[e.to] = from
				hot.To, hot.Heat = append(hot.To, e.to), append(hot.Heat, e.heat)
			}
		}
		hot.Start = append(hot.Start, int32(len(hot.To)))
	}
	return hot
}
