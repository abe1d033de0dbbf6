package formats

import (
	"encoding/binary"
	"math"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

func npyFile(t *testing.T, shape []int, values ...float32) string {
	t.Helper()
	data, err := binary.Append(npyHeader(shape), binary.LittleEndian, values)
	if err != nil {
		t.Fatal(err)
	}
	return saved(t, "heat.npy", string(data))
}

func TestHeatmapsSurviveWritingAsMatrixAndAsList(t *testing.T) {
	for _, nodes := range []int32{3, 50, maxDenseHeatmap + 1} {
		h, path := new(problem.Heatmap), filepath.Join(t.TempDir(), "heat.npy")
		for node := range nodes - 2 {
			h.AddRow([]int32{node + 1}, []float32{1 / float32(node+1)})
		}
		h.AddRow(nil, nil)
		h.AddRow(nil, nil)
		if err := WriteHeatmap(path, h); err != nil {
			t.Fatal(err)
		}
		back, err := ReadHeatmaps(path)
		if err != nil || len(back) != 1 || !reflect.DeepEqual(back[0].Hottest(0, false), h) {
			t.Errorf("the heatmap of %d nodes changed: %v", nodes, err)
		}
	}
}

func TestHeatmapsAreReadFromASetAndFromEdgesInAnyOrder(t *testing.T) {
	set, err := ReadHeatmaps(npyFile(t, []int{2, 2, 2}, 0, 1, 0, 0, 0, 0, 0.5, 0))
	if err != nil || len(set) != 2 || set[0].At(0, 1) != 1 || set[1].At(1, 0) != 0.5 {
		t.Errorf("a set gave %v, %v", set, err)
	}
	list, err := ReadHeatmaps(npyFile(t, []int{2, 3}, 2, 0, 0.25, 0, 3, 1))
	if err != nil || list[0].Size() != 4 || list[0].At(2, 0) != 0.25 || list[0].At(0, 3) != 1 {
		t.Errorf("a list gave %v, %v", list, err)
	}
}

func TestFaultyHeatmapFilesAreNamedWithTheirFault(t *testing.T) {
	nan := float32(math.NaN())
	for want, path := range map[string]string{
		"must be a .npy file":                 saved(t, "heat.npy", "0 1\n1 0\n"),
		"row 1, column 0 is NaN":              npyFile(t, []int{2, 2}, 0, 1, nan, 0),
		"heatmap 1: the heat in row 0":        npyFile(t, []int{2, 1, 1}, 0, -3),
		"shape is [1 2]":                      npyFile(t, []int{1, 2}, 0, 1),
		"row 0 names the node 0.5":            npyFile(t, []int{1, 3}, 0.5, 1, 1),
		"shape [2 2] does not fit its 4 byte": npyFile(t, []int{2, 2}, 0),
	} {
		if _, err := ReadHeatmaps(path); err == nil || !strings.Contains(err.Error(), want) || !strings.HasPrefix(err.Error(), path) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestHeatmapsOfHalfFloatsAndOfBooleansAreRead(t *testing.T) {
	for dtype, values := range map[string]string{"<f2": "\x00\x00\x00\x3c\x00\x00\x00\x00", "|b1": "\x00\x01\x00\x00"} {
		got, err := readHeatmaps(&File{Data: []byte(strings.Replace(string(npyHeader([]int{2, 2})), "<f4", dtype, 1) + values)})
		if err != nil || got[0].At(0, 1) != 1 || got[0].At(1, 0) != 0 {
			t.Errorf("%s gave %v, %v", dtype, got, err)
		}
	}
}
