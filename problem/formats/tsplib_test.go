package formats

import (
	"fmt"
	"strings"
	"testing"

	"github.com/wend/wend/problem"
)

const smallVRP = `NAME : small
TYPE : CVRP
DIMENSION : 4
EDGE_WEIGHT_TYPE : EUC_2D
CAPACITY : 5
NODE_COORD_SECTION
1 3 4
2 6 8
3 0 0
4 0 0.25
DEMAND_SECTION
1 2
2 3
3 0
4 5
DEPOT_SECTION
3
-1
EOF
`

func editedVRP(old, replacement string) string { return strings.Replace(smallVRP, old, replacement, 1) }

func TestDepotMovesFirstAndKeepsItsLabel(t *testing.T) {
	in := instanceOf(t, smallVRP)
	wantEqual(t, "labels", in.Labels, []string{"3", "1", "2", "4"})
	wantEqual(t, "demands", in.Demand, []float64{0, 2, 3, 5})
	wantEqual(t, "points", in.Points, []problem.Point{{}, {X: 3, Y: 4}, {X: 6, Y: 8}, {Y: 0.25}})
}

func TestDepotTakesItsRowColumnAndFixedEdgesAlong(t *testing.T) {
	in := instanceOf(t, "TYPE: ATSP\nDIMENSION: 3\nEDGE_WEIGHT_SECTION\n0 12 13 21 0 23 31 32 0\nFIXED_EDGES_SECTION\n1 2\n2 3\n-1\nDEPOT_SECTION\n2\n")
	wantEqual(t, "matrix", in.Matrix, []float64{0, 21, 23, 12, 0, 13, 32, 31, 0})
	wantEqual(t, "fixed edges", in.Fixed, [][2]int32{{1, 0}, {0, 2}})
}

func TestTypedVariantsOfTSPLIBGiveOneInstance(t *testing.T) {
	for _, text := range []string{
		strings.ToLower(smallVRP),
		"\ufeff" + strings.NewReplacer("\n", "\t\r\n\r\n", " ", "\t").Replace(smallVRP),
		strings.ReplaceAll(smallVRP, " : ", " "),
		strings.ReplaceAll(smallVRP, "_SECTION", "_SECTION :"),
		editedVRP("1 3 4\n2 6 8", "2 6e0 8.0\n001 3 4"),
		editedVRP("-1\nEOF\n", ""),
		editedVRP("DIMENSION : 4", "COMMENT : a\nCOMMENT : b\nDISTANCE : 0\nVEHICLES : 3\nNODE_COORD_TYPE : TWOD_COORDS"),
	} {
		wantEqual(t, text, instanceOf(t, text), instanceOf(t, smallVRP))
	}
}

func TestEachMatrixLayoutGivesOneMatrix(t *testing.T) {
	want := []float64{0, 1, 2, 3, 1, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0}
	for layout, numbers := range map[string]string{
		"FULL_MATRIX": "0 1 2 3 1 0 4 5 2 4 0 6 3 5 6 0",
		"UPPER_ROW":   "1 2 3 4 5 6", "LOWER_ROW": "1 2 4 3 5 6", "UPPER_COL": "1 2 4 3 5 6", "LOWER_COL": "1 2 3 4 5 6",
		"UPPER_DIAG_ROW": "0 1 2 3 0 4 5 0 6 0", "LOWER_DIAG_ROW": "0 1 0 2 4 0 3 5 6 0",
		"UPPER_DIAG_COL": "0 1 0 2 4 0 3 5 6 0", "LOWER_DIAG_COL": "0 1 2 3 0 4 5 0 6 0",
	} {
		text := fmt.Sprintf("TYPE: TSP\nDIMENSION: 4\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: %s\nEDGE_WEIGHT_SECTION\n%s\n", layout, numbers)
		wantEqual(t, layout, instanceOf(t, text).Matrix, want)
	}
}

func TestEachDistanceTypeFollowsItsDefinition(t *testing.T) {
	const plane, space = "1 0 0\n2 30 40.3", "1 0 0 0\n2 350 3 6"
	for _, c := range []struct {
		kind, points string
		want         float64
	}{
		{"EUC_2D", plane, 50}, {"CEIL_2D", plane, 51}, {"MAN_2D", plane, 70}, {"MAX_2D", plane, 40}, {"ATT", plane, 16},
		{"EUC_3D", space, 350}, {"MAN_3D", space, 359}, {"MAX_3D", space, 350}, {"XRAY1", space, 1000}, {"XRAY2", space, 800},
		{"GEO", "1 16.47 96.10\n2 16.47 94.44", 153},
	} {
		wantEqual(t, c.kind, instanceOf(t, "TYPE: TSP\nEDGE_WEIGHT_TYPE: "+c.kind+"\nNODE_COORD_SECTION\n"+c.points).Dist(0, 1), c.want)
	}
}

func TestConstraintsThatAreNotModelledAreRefusedByName(t *testing.T) {
	withLimit := editedVRP("CAPACITY", "DISTANCE : 200\nCAPACITY")
	wantErrors(t, map[string]string{
		withLimit: "f:5: DISTANCE states a route-length limit",
		editedVRP("CAPACITY", "VEHICLES : 2\nCAPACITY"):                     "VEHICLES",
		editedVRP("CAPACITY", "SERVICE_TIME : 9\nCAPACITY"):                 "SERVICE_TIME",
		editedVRP("EOF", "DRAFT_LIMIT_SECTION\n1 2"):                        "DRAFT_LIMIT_SECTION",
		editedVRP("3\n-1", "3\n1\n-1"):                                      "several depots",
		editedVRP("CVRP", "SOP"):                                            "TYPE SOP",
		editedVRP("CVRP", "TSP"):                                            "DEMAND_SECTION has no place",
		editedVRP("EOF", "TIME_WINDOW_SECTION\n1 0 9\n2 0 9\n3 0 9\n4 0 9"): "time windows",
	})
	if _, err := readText(withLimit, Options{Format: "tsplib,ignore=distance"}); err != nil {
		t.Error(err)
	}
}

func TestFaultsInTSPLIBNameTheirLine(t *testing.T) {
	wantErrors(t, map[string]string{
		editedVRP(": 4", ": 5"):                          "f:6: NODE_COORD_SECTION has 4 nodes, and DIMENSION is 5",
		editedVRP(": 4", ": 1000000000"):                 "f:3: 1000000000 nodes are more than the limit",
		editedVRP("6 8", "NaN 8"):                        `f:8: "NaN" is not a number`,
		editedVRP("6 8", "6"):                            "f:8: a line of NODE_COORD_SECTION needs 3",
		editedVRP("2 6 8", "1 6 8"):                      "f:8: node 1 is listed twice",
		editedVRP("4 5\n", "7 5\n"):                      "f:15: there is no node 7",
		editedVRP("4 5\n", "4 6\n"):                      "capacity",
		editedVRP("EUC_2D", "EUC2D"):                     "f:4: unknown EDGE_WEIGHT_TYPE EUC2D",
		smallVRP + smallVRP:                              "f:20: more data follows EOF",
		"DIMENSION: 9000000\nEDGE_WEIGHT_SECTION\n1 2\n": "limit of 100000",
		"DIMENSION: 2\nEDGE_WEIGHT_SECTION\n0 1 1\n":     "has 3 numbers",
	})
}
