package formats

import (
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

func readText(text string, options Options) ([]*problem.Instance, error) {
	return options.read(&File{Path: "f", Data: []byte(text)})
}

func instanceOf(t *testing.T, text string) *problem.Instance {
	t.Helper()
	instances, err := readText(text, Options{})
	if err != nil {
		t.Fatalf("%v, in\n%s", err, text)
	}
	return instances[0]
}

func wantEqual[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\n got %+v\nwant %+v", what, got, want)
	}
}

// wantErrors maps each text to a part of the error that it must get.
func wantErrors(t *testing.T, cases map[string]string) {
	t.Helper()
	for text, want := range cases {
		if _, err := readText(text, Options{}); err == nil || !strings.Contains(err.Error(), want) || strings.Contains(err.Error(), "\n") {
			t.Errorf("got %v, want %q, for\n%.300s", err, want, text)
		}
	}
}

func saved(t *testing.T, name, text string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestOptionsReplaceTheFilesProblemAndRounding(t *testing.T) {
	instances, err := readText(smallVRP, Options{Problem: "SDVRP", Rounding: "none", Format: "tsplib"})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "problem", instances[0].Problem, "sdvrp")
	wantEqual(t, "distance", instances[0].Dist(0, 3), 0.25)
	wantEqual(t, "rounded distance", instanceOf(t, smallVRP).Dist(0, 3), 0)
}

func TestOnlyOtherFilesAreNoInstance(t *testing.T) {
	for name, text := range map[string]string{
		"a.sol": "Route #1: 1 2\nCost 3\n", "a.tour": "NAME : a\nTYPE : TOUR\nTOUR_SECTION\n1\n-1\n", "README.md": "# Data\n\nSee x and y.\n",
		"a.json": `{"cost":3,"routes":[[1,2]]}`, "a.csv": "route,stop,node\n1,1,2\n1,2,3\n1,3,4\n", "best.csv": "file,value\na.tsp,3\n", "empty": "",
		"best.safetensors": "\x10\x01\x00\x00\x00\x00\x00\x00{\n1,2\n3,4\n5,6,7\n",
	} {
		for _, format := range []string{"", "csv,capacity=5", "tsplib,ignore=DISTANCE"} {
			if _, err := ReadInstances(saved(t, name, text), Options{Format: format}); !errors.Is(err, ErrNoInstance) {
				t.Errorf("%s with the format %q: got %v", name, format, err)
			}
		}
	}
	if _, err := ReadInstances(saved(t, "a.tsp", "garbled"), Options{}); err == nil || errors.Is(err, ErrNoInstance) {
		t.Errorf("a garbled .tsp: got %v", err)
	}
}

func TestFileOverTheLimitIsNotRead(t *testing.T) {
	path := saved(t, "large", "")
	if err := os.Truncate(path, maxFileBytes+1); err != nil {
		t.Skip(err)
	}
	if _, err := ReadInstances(path, Options{}); err == nil || !strings.Contains(err.Error(), "limit") {
		t.Errorf("got %v", err)
	}
}

func TestTSPTWMatrixIsRead(t *testing.T) {
	in := instanceOf(t, "3\r\n0 1 2\r\n3 9 4\r\n5 6 9\r\n0 99\r\n1 8\r\n2 7.5\r\n# Sum of service times: 18\r\n")
	wantEqual(t, "times", []float64{in.Dist(0, 2), in.Dist(2, 1)}, []float64{2, 6})
	wantEqual(t, "windows", in.Windows, []problem.Window{{Open: 0, Close: 99}, {Open: 1, Close: 8}, {Open: 2, Close: 7.5}})
	wantErrors(t, map[string]string{
		"3\n0 1 2\n3 0 4\n5 6 0\n0 99\n1 8\n": "f:1: 3 nodes need 9 travel times",
		"3\n0 1 2\n3 0 4\n5 6 0\n":            "f:1: 3 nodes need",
		"1000000000\n0 1 2\n3 0 4\n":          "limit",
		"90000\n0 1 2\n3 0 4\n":               "the file has 6 numbers",
	})
}

func TestSmallFileCannotClaimALargeInstance(t *testing.T) {
	wantErrors(t, map[string]string{
		"100001 1\n2\n1\n":                                                              "limit of 100000 for a file of 13 bytes",
		"100001 2\n1 2 1\n2 3 1\n":                                                      "not an instance",
		"VERTICES : 100001\nARISTAS_REQ : 0\n":                                          "limit of 100000",
		`{"problem":"bisection","vertices":100001,"edges":[[0,1,1]]}`:                   "limit of 100000",
		npzOf(t, "locs", append(npyHeader([]int{9999, 1, 2}), make([]byte, 8*9999)...)): "9999 instances are more than the limit",
	})
	wantEqual(t, "vertices", instanceOf(t, "100000 1\n2\n1\n").Size(), 100000)
}
