package formats

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/postman"
)

// FuzzInstances checks that whatever any reader accepts survives a trip through JSON.
func FuzzInstances(f *testing.F) {
	for _, text := range []string{
		smallVRP, smallCSV, smallJSON, ",a,b\na,0,1\nb,2,0\n", "2\n0 1\n1 0\n0 9\n0 9\n", "Lat;Lon;due\n1,5;2;\n3;4;9\n",
		"DIMENSION: 3\nEDGE_WEIGHT_FORMAT: UPPER_ROW\nEDGE_WEIGHT_SECTION\n1 2 3\nFIXED_EDGES_SECTION\n1 2\n-1\n",
		`[{"x":1,"y":2,"prize":1,"max_length":2}]`, `{"problem":"bisection","vertices":2,"edges":[[0,1,1]],"columns":{"a":[1,2]},"depot":1}`,
		"3 2 11\n1 2 5\n2 1 5 3 1\n1 2 1\n", "3 3\n1 2 1\n2 3 1\n1 3 2\n", "from,to,length,required,oneway\na,b,1,yes,no\nb,c,2,no,\n",
		"VERTICES : 2\nLISTA_ARISTAS_REQ :\n( 1, 2) coste 3 demanda 1\nDEPOSITO : 2\n", "depot,b\nname,x,y,window\na,0,0,1-2\nb,1,1,8:00-9:00\n",
	} {
		f.Add([]byte(text))
	}
	paths, _ := filepath.Glob("testdata/cvrp-*")
	for _, path := range paths {
		data, _ := os.ReadFile(path)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		for _, format := range append(Readers.Names(), "") {
			instances, err := readText(string(data), Options{Format: format})
			var text bytes.Buffer
			if err != nil || instances[0].Size() > 1000 || writeJSON(&text, instances[:1]) != nil || strings.Contains(text.String(), "null") {
				continue
			}
			wantEqual(t, text.String(), arraysOf(withoutDiagonal(instanceOf(t, text.String()))), arraysOf(withoutDiagonal(instances[0])))
		}
	})
}

func withoutDiagonal(in *problem.Instance) *problem.Instance {
	for i := 0; i < len(in.Matrix); i += in.Size() + 1 {
		in.Matrix[i] = 0
	}
	return in
}

// FuzzSolutions checks that a solution has only nodes of its instance, and that
// its cost and references are finite. Outside solvers' output is read this way too.
func FuzzSolutions(f *testing.F) {
	for _, text := range []string{
		"Route #1: 1 3\nAmounts #1: 1 2\nCost 3.5\n", "COMMENT: Length = 3\nTOUR_SECTION\n1 2 -1\n", `{"routes":[[1]],"cost":1}`,
		"route,stop,node,amount,edge\n1,1,2,3,\n", "node,part\n1,0\n", "4\n0 1 2 3", "file,value\na/b.tsp,1\n", "b : 2\n",
		`{"routes":[[1,2],[3]],"amounts":[[1,2],[3]],"edges":[0,1],"parts":[0,1,0,1]}`,
	} {
		f.Add([]byte(text))
	}
	type posed struct {
		problem.Problem
		in *problem.Instance
	}
	streets, _ := readText("from,to\n0,1\n1,2\n2,3\n", Options{})
	sets := []posed{{postman.Problem{}, streets[0]}}
	for _, name := range []string{"tsp", "sdvrp", "op", "pctsp", "tsptw", "bisection"} {
		p, _ := problem.Problems.New(name, nil)
		sets = append(sets, posed{p, generated(f, name+":4,count=1")[0]})
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		in := instanceOf(t, smallVRP)
		if answer, err := readAnswer(&File{Data: data}, in); err == nil {
			anyOrder := problem.Coverage{Fleet: true, Optional: true, Repeats: true}
			if err := anyOrder.Check(in, answer.Solution); err != nil {
				t.Error(err)
			}
		}
		for _, set := range sets {
			if answer, err := readAnswer(&File{Data: data}, set.in); err == nil {
				if cost, err := set.Check(set.in, answer.Solution); err == nil && cost*0 != 0 {
					t.Errorf("a solution of %s costs %v", set.in.Problem, cost)
				}
			}
		}
		if references, err := readReferences(&File{Data: data}); err == nil {
			if cost, _ := references.Cost(0, "a/b.tsp", in); cost*0 != 0 {
				t.Errorf("the reference is %v", cost)
			}
		}
	})
}

func FuzzHeatIsFiniteAndNotNegative(f *testing.F) {
	for _, shape := range [][]int{{2, 2, 2}, {2, 3}, {1, 1}} {
		f.Add(append(npyHeader(shape), bytes.Repeat([]byte{0, 0, 0x80, 0x3f}, shape[0]*shape[1]*(len(shape)-1))...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		heatmaps, _ := readHeatmaps(&File{Data: data})
		for _, h := range heatmaps {
			for _, heat := range h.Hottest(2, true).Heat {
				if heat < 0 || heat*0 != 0 {
					t.Errorf("some heat is %v", heat)
				}
			}
		}
	})
}
