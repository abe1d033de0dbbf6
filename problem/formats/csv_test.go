package formats

import (
	"math"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/wend/wend/problem"
)

const smallCSV = "name,x,y,demand,capacity\nShop,1.5,1200.25,3,10\nHub,0,0.125,0,10\nMill,-2.125,4,7,10\n"

func TestSpreadsheetVariantsGiveOneInstance(t *testing.T) {
	want := &problem.Instance{
		Name: "f", Problem: "cvrp", Labels: []string{"Hub", "Shop", "Mill"}, Demand: []float64{0, 3, 7}, Capacity: 10,
		Points: []problem.Point{{X: 0, Y: 0.125}, {X: 1.5, Y: 1200.25}, {X: -2.125, Y: 4}},
	}
	wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(strings.ReplaceAll(smallCSV, ",", "\t"))
	for _, text := range []string{
		smallCSV, wide, "Pickups\n" + smallCSV,
		strings.ReplaceAll(smallCSV, ",", "  "),
		strings.ReplaceAll(smallCSV, "\n", ",,\r,,,\r"),
		"\ufeffStops, in May;;\r\n;;\r\n" + strings.NewReplacer(",", ";", ".", ",").Replace(smallCSV),
		"sep=;\nCapacity;10\nNAME; X (km, east); Y; Demand [kg]\nShop;1,5;1.200,25;3\n\nHub;0;0,125;\nMill;-2,125;4;7",
		"# capacity: 10\ny,x,city,demand,type,note\n\"1,200.25\",1.5,Shop,3,,\"a\nb\"\n0.125,0,Hub,0,Depot,\n4,-2.125,Mill,7,,5\" pipe\n",
		"name,x,y,demand,capacity,depot\nShop,\"1,5\",\"1200,25\",3,,no\nHub,0,\"0,125\",0,10,TRUE\nMill,\"-2,125\",4,7,,0\n",
	} {
		wantEqual(t, text, instanceOf(t, text), want)
	}
}

func TestColumnsTellTheProblem(t *testing.T) {
	for text, want := range map[string]string{
		"1,2\n3,4\n5,6\n": "tsp", "0.5 2\n3 4\n5 6\n": "tsp", "a,1,2\nb,3,4\nc,5,6\n": "tsp", "1,5,2\n2,3,4\n3,5,6\n4,1,1\n": "tsp", "# x y\n1 2\n3 4\n": "tsp",
		"x,y,prize,max_length\n0,0,,9\n1,1,2,\n":             "op",
		"x,y,prize,penalty,min_prize\n0,0,0,0,1\n1,1,2,3,\n": "pctsp",
		"x,y,ready time,due date\n0,0,,\n1,1,2,3\n":          "tsptw",
	} {
		wantEqual(t, text, instanceOf(t, text).Problem, want)
	}
}

func TestLatitudesGiveGreatCircleDistances(t *testing.T) {
	in := instanceOf(t, "Lat;Lon\n60;0\n60;180\n") // Over the pole: a sixth of the way round.
	if got := in.Dist(0, 1); math.Abs(got-2*math.Pi*6371/6) > 0.1 {
		t.Errorf("got %v km", got)
	}
}

func TestKeysGiveWhatATableLacks(t *testing.T) {
	instances, err := readText("x;y;demand;floor\n1.500;2;0;4\n3;4;0;5\n", Options{Format: "csv,capacity=4,depot=1,decimal=comma"})
	if err != nil {
		t.Fatal(err)
	}
	wantEqual(t, "points", instances[0].Points, []problem.Point{{X: 3, Y: 4}, {X: 1500, Y: 2}})
	wantEqual(t, "capacity", instances[0].Capacity, 4)
	wantEqual(t, "other columns", instances[0].Columns, map[string][]float64{"floor": {5, 4}})
}

func TestFaultyOrAmbiguousTablesNameTheCause(t *testing.T) {
	wantErrors(t, map[string]string{
		"x;y\n1.500;2\n3;4\n":                   `f:2: "1.500" may have decimals or thousands`,
		"x,y\n\"1,500\",2\n3,4\n":               "may have decimals or thousands",
		"x,y\n1,5,2,5\n":                        "f:2: the row has 4 cells",
		"x,y\n1,2\nNaN,3\n":                     `f:3: x is "NaN"`,
		"x,y\n1,2\n3,\n":                        "f:3: y is empty",
		"name,x\na,1\n":                         "y is missing",
		"x,y,note\n1,2,\"open\n3,4,b\n":         "f:2: extraneous or missing",
		"name,x,y\na,1,2\na,3,4\n":              "f:3: the name \"a\" is used twice",
		"name,x,y\nK\xf6ln,1,2\n":               "not UTF-8",
		"name,x,y\na,1,2\nTotal,1,2\n":          "f:3: the last row looks like a total",
		"x,y,demand\n0,0,0\n1,1,2\n":            "cvrp needs capacity",
		"x,y,depot\n0,0,1\n1,1,1\n":             "several depots",
		"x,y,due,service time\n0,0,9,\n1,1,9,2": "service time",
		"x,y,max_length\n0,0,9\n":               "route-length limit",
		"vehicles,2\n" + smallCSV:               "vehicles",
		smallCSV + "Farm,1,1,1,20\n":            "f:5: capacity is 20 here and 10 above",
		",b,B\nB,0,1\nc,1,0\n":                  `"B" has a column, and no row`,
		"5,1,2\n3,4,9\n7,7,7\n1,1,1\n":          "need a header",
		"0,1,2,3\n1,0,2,3\n1,2,0,3\n":           "f:1: the row has 4 distances, and the matrix has 3 rows",
		"2,0,3,1\n5,4,6,0\n0,7,9,8\n3,1,0,2\n":  "put the columns in the order of the rows",
		"0,x,2,3\n1,0,2,3\n1,2,0,3\n1,2,3,0\n":  `f:1: column 2 is "x"`,
		",a,b,c\na,0,1,2\nb,3,0,4\nd,5,6,0\n":   `"c" has a column, and no row`,
	})
}

func TestMatrixVariantsGiveOneMatrix(t *testing.T) {
	for text, labels := range map[string][]string{
		"0,1.5,2\n3,0,4\n5,6,0\n":                          nil,
		"99 1.5 2\n3 99 4\n5 6 99\n":                       nil,
		"Roads\n\n;1,5;2\n3;;4\n5;6;\n":                    nil,
		"a,b,c\n0,1.5,2\n3,0,4\n5,6,0\n":                   {"a", "b", "c"},
		"1,2,3\n0,1.5,2\n3,0,4\n5,6,0\n":                   {"1", "2", "3"},
		"a,0,1.5,2\nb,3,0,4\nc,5,6,0\n":                    {"a", "b", "c"},
		"from/to,A,B,C\nc,5,6,-\na,-,1.5,2\nb,3,-,4\n":     {"a", "b", "c"},
		",0,1,2\n0,0,1.5,2\n1,3,0,4\n2,5,6,0\n":            {"0", "1", "2"},
		"Roads\n,,a,b,c\n,a,0,1.5,2\n,b,3,0,4\n,c,5,6,0\n": {"a", "b", "c"},
		",1,2,3\n3,5,6,0\n1,0,1.5,2\n2,3,0,4\n":            {"1", "2", "3"},
		"NA,1.5,2\n3,NA,4\n5,6,NA\n":                       nil,
		",1,2,3\n1,,1.5,2\n2,3,,4\n3,5,6,\n":               {"1", "2", "3"},
		"km,7,8,9\n7,0,1.5,2\n8,3,0,4\n9,5,6,0\n":          {"7", "8", "9"},
	} {
		want := &problem.Instance{Name: "f", Problem: "atsp", Labels: labels, Matrix: []float64{0, 1.5, 2, 3, 0, 4, 5, 6, 0}}
		wantEqual(t, text, instanceOf(t, text), want)
	}
}

func TestWindowsAreReadUnderTheirUsualHeadings(t *testing.T) {
	want := []problem.Window{{Close: math.Inf(1)}, {Open: 340, Close: 540}}
	for text, format := range map[string]string{
		"x,y,open_time,close_time\n0,0,,\n1,1,340,540\n":                      "",
		"x,y,Earliest arrival,latest_min\n0,0,,\n1,1,340,540\n":               "",
		"x;y;Time window\n0;0;\n1;1;340,0 - 540\n":                            "",
		`[{"x":0,"y":0,"window":[0,null]},{"x":1,"y":1,"window":[340, 540]}]`: "",
		"x,y,open,close\n0,0,,\n1,1,8:30,13:30:00\n":                          "csv,speed=40",
		"x,y,window\n0,0,\n1,1,8:30 am to 1:30 PM\n":                          "csv,speed=40",
		"x,y,open,close\n0,0,,\n1,1,8.5,13.5\n":                               "csv,speed=40",
	} {
		instances, err := readText(text, Options{Format: format})
		if err != nil {
			t.Fatal(err)
		}
		wantEqual(t, text, instances[0].Windows, want)
	}
}

func TestAUnitMayEndAHeading(t *testing.T) {
	text := strings.Replace(smallCSV, "x,y,demand,capacity", "x_km,Y km,demand_kg,Capacity/kg", 1)
	wantEqual(t, text, instanceOf(t, text), instanceOf(t, smallCSV))
}

func TestConstraintsInATableAreNeverDropped(t *testing.T) {
	cases := map[string]string{
		"x,y,Deliver until\n0,0,\n1,1,9:30\n":         `"Deliver until" may be a constraint; head it open, close or window`,
		"x,y,Daily demand\n0,0,0\n1,1,2\n":            "head it demand",
		"x,y,close,Ready after\n0,0,9,0\n1,1,9,2\n":   "head it open",
		"x,y,due,service_time_min\n0,0,9,\n1,1,9,2\n": "service_time_min",
		"x,y,close\n0,0,\n1,1,09:30\n":                "f:3: \"09:30\" is a clock time",
		"x,y,window\n0,0,\n1,1,9\n":                   "f:3: the window is \"9\"",
		"x,y,Ankunft\n0,0,\n1,1,9:30\n":               `"Ankunft" may be a constraint; head it open, close or window`,
		"x,y,Arrive by\n0,0,\n1,1,9\n":                `"Arrive by" may be a constraint`,
		"Max. weight,5\nx,y,weight\n0,0,0\n1,1,9\n":   `"maxweight" states a constraint`,
		"x,y,Termin\n0,0,\n1,1,9 am - 1 pm\n":         "--problem tsp passes over it",
		"Max. route length,50\n" + smallCSV:           "route-length limit",
	}
	wantErrors(t, cases)
	for text := range cases {
		if _, err := readText(text, Options{Problem: "tsp"}); err != nil {
			t.Errorf("as a plain tour: %v", err)
		}
	}
	wantEqual(t, "beside a demand", instanceOf(t, "x,y,demand,capacity,old demand,open for\n0,0,0,5,0,trade\n1,1,2,5,9,all\n").Demand, []float64{0, 2})
}

func TestWordsThatOnlyLookLikeConstraintsArePassedOver(t *testing.T) {
	for _, text := range []string{
		"x,y,Max temp\n0,0,20 °C\n1,1,21 °C\n", "x,y,Maximum elevation (m),maxmind_id\n0,0,5,1\n1,1,9,2\n",
		"Max's stops: summer\nx,y\n0,0\n1,1\n", "Maxwell Foods,March\nx,y\n0,0\n1,1\n", "x,y,Address\n0,0,9 Am Markt\n1,1,\n",
	} {
		wantEqual(t, text, instanceOf(t, text).Problem, "tsp")
	}
}

func TestTheFirstColumnNamesNodesUnderAnyHeading(t *testing.T) {
	for text, want := range map[string][]string{
		"Ville;x;y\nParis;0;0\nLyon;1;1\n":      {"Paris", "Lyon"},
		",x,y\na,0,0\nb,1,1\n":                  {"a", "b"},
		"#,x,y\n1,0,0\n2,1,1\n":                 {"1", "2"},
		"store_id,name,x,y\n7,a,0,0\n9,a,1,1\n": {"7", "9"},
		"Region,x,y\nNorth,0,0\nNorth,1,1\n":    nil,
		"Altitude,x,y,note\n5,0,0,a\n7,1,1,b\n": nil,
	} {
		wantEqual(t, text, instanceOf(t, text).Labels, want)
	}
}

func TestTheDepotNeedNotBeFirst(t *testing.T) {
	for _, text := range []string{
		"max_length,9\nname,x,y,prize\na,0,0,3\nb,1,1,0\n",
		"capacity,9\nname,x,y,demand_kg\na,0,0,3\nb,1,1,\n",
		",depot,b\n,capacity,9\n,name,x,y,demand\n,a,0,0,0\n,b,1,1,0\n",
	} {
		wantEqual(t, text, instanceOf(t, text).Labels, []string{"b", "a"})
	}
	wantErrors(t, map[string]string{"capacity,9\nname,x,y,demand\na,0,0,3\nb,1,1,4\n": "node a is taken as the depot"})
}

func TestADepotWithAPrizeStaysTheDepotInATable(t *testing.T) {
	in := instanceOf(t, `{"labels":["=a","b"],"points":[[0,0],[1,1]],"prize":[2,0],"max_length":9}`)
	var text strings.Builder
	if err := writeCSV(&text, in); err != nil {
		t.Fatal(err)
	}
	wantEqual(t, text.String(), instanceOf(t, text.String()), in)
}

func TestASymmetricMatrixIsNotTakenForItsOwnNames(t *testing.T) {
	for _, text := range []string{"5,9,2,3\n9,6,4,5\n2,4,7,6\n3,5,6,8\n", ",9,2,3\n9,,4,5\n2,4,,6\n3,5,6,\n"} {
		wantEqual(t, text, instanceOf(t, text).Matrix, []float64{0, 9, 2, 3, 9, 0, 4, 5, 2, 4, 0, 6, 3, 5, 6, 0})
	}
}

func TestATableOfNodesIsNotBlamedAsAMatrix(t *testing.T) {
	_, err := readText("name,x,y,open,close\nHub,0,0,0,9\na,3,0,x,9\nb,3,4,0,9\n", Options{})
	if err == nil || err.Error() != `f:3: open is "x", not a number` {
		t.Errorf("got %v", err)
	}
}

func TestAMatrixWithMisplacedNamesSaysWhereTheyGo(t *testing.T) {
	if _, err := ReadInstance(saved(t, "m.csv", "b,name,a,c\n1,a,0,2\n0,b,3,4\n6,c,5,0\n"), Options{}); err == nil || !strings.Contains(err.Error(), "names in its first column") {
		t.Errorf("got %v", err)
	}
}
