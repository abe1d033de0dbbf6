package formats

import (
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

const smallJSON = `{"labels": ["Shop", "Hub", "Mill"], "depot": "Hub", "points": [[1.5, 1200.25], [0, 0.125], [-2.125, 4]],
	"demand": [3, 0, 7], "capacity": 10}`

func TestJSONFormsGiveOneInstance(t *testing.T) {
	for _, text := range []string{
		smallJSON, "[" + smallJSON + "]",
		`{"Names": ["Hub", "Shop", "Mill"], "depot": [0, 0.125], "loc": [[1.5, 1200.25], [-2.125, 4]], "demands": [3, "7"], "capacity": 1e1}`,
		`{"capacity": 10, "nodes": [{"id": "Shop", "x": 1.5, "y": 1200.25, "demand": 3}, {"id": "Hub", "x": 0, "y": 0.125, "depot": true},
			{"id": "Mill", "x": -2.125, "y": 4, "demand": 7}]}`,
	} {
		wantEqual(t, text, instanceOf(t, text), instanceOf(t, smallCSV))
	}
}

func TestJSONListsAreNodesOrInstances(t *testing.T) {
	const object = `{"points":[[1,2],[3,4]]}`
	for text, count := range map[string]int{
		`[[1,2],[3,4]]`: 1, `[{"x":1,"y":2},{"x":3,"y":4}]`: 1, "{\"x\":1,\"y\":2}\n{\"x\":3,\"y\":4}": 1, `{"x":[1,3],"y":[2,4]}`: 1,
		`[[[1,2],[3,4]],[[1,2],[3,4]]]`: 2, object + "\n" + object: 2, "[" + object + "," + object + "]": 2,
	} {
		instances, err := readText(text, Options{})
		if err != nil || len(instances) != count {
			t.Fatalf("%s: got %d instances, %v", text, len(instances), err)
		}
		wantEqual(t, text, instances[count-1].Points, []problem.Point{{X: 1, Y: 2}, {X: 3, Y: 4}})
	}
}

func TestFaultsInJSONNameTheirKey(t *testing.T) {
	edited := func(old, replacement string) string { return strings.Replace(smallJSON, old, replacement, 1) }
	wantErrors(t, map[string]string{
		edited("capacity", "capasity"):                   "did you mean capacity",
		edited("10}", `10, "vehicles": 2}`):              `key "vehicles": it states a constraint`,
		edited("10}", "10,}"):                            "f:2: not valid JSON",
		edited("[3, 0, 7]", "[3, 0]"):                    "demand has 2 values, for 3 nodes",
		edited("[0, 0.125]", "[0]"):                      "rows differ in length",
		edited(`: "Hub"`, `: "Port"`):                    `the depot "Port"`,
		smallJSON + edited("7]", "11]"):                  "instance 1",
		strings.Repeat("[", 100_000):                     "depth",
		`{"points":[[[[1]]]]}`:                           "nested more than 3",
		`{"vertices":0.5,"edges":[]}`:                    "vertices must be",
		`{"points":[[0,0],[1,1]],"fixed":[[0,2]]}`:       "fixed names position 2",
		`{"depot":[[0,0],[1,1]],"points":[[0,0],[1,1]]}`: "several depots",
	})
}
