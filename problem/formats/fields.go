package formats

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// A field is one kind of numbers in an instance, under the name that JSON
// and CSV write.
type field string

const (
	fieldPoints    field = "points"
	fieldX         field = "x"
	fieldY         field = "y"
	fieldZ         field = "z"
	fieldLatitude  field = "latitude"
	fieldLongitude field = "longitude"
	fieldMatrix    field = "matrix"
	fieldDepot     field = "depot"
	fieldFixed     field = "fixed"
	fieldDemand    field = "demand"
	fieldPrize     field = "prize"
	fieldRealPrize field = "real_prize"
	fieldPenalty   field = "penalty"
	fieldWindows   field = "windows"
	fieldOpen      field = "open"
	fieldClose     field = "close"
	fieldCapacity  field = "capacity"
	fieldMaxLength field = "max_length"
	fieldMinPrize  field = "min_prize"
	fieldVertices  field = "vertices"
	fieldEdges     field = "edges"
	fieldWeights   field = "vertex_weights"
)

// otherNames are the plain names that a field has beside its own.
var otherNames = map[field]string{
	fieldPoints:    "loc locs coords coordinates nodecoord locations cities customers",
	fieldX:         "xcoord xcoordinate coordx xpos posx easting",
	fieldY:         "ycoord ycoordinate coordy ypos posy northing",
	fieldZ:         "zcoord zcoordinate coordz",
	fieldLatitude:  "lat",
	fieldLongitude: "lon lng long",
	fieldMatrix:    "costmatrix distancematrix distances edgeweight",
	fieldDepot:     "isdepot",
	fieldFixed:     "fixededges",
	fieldDemand:    "demands",
	fieldPrize:     "prizes deterministicprize expectedprize score profit reward",
	fieldRealPrize: "stochasticprize",
	fieldPenalty:   "penalties",
	fieldWindows:   "window timewindows timewindow",
	fieldOpen: "opens opening opentime openingtime ready readytime earliest earliesttime earliestarrival early start starttime " +
		"twstart twopen twearly windowstart windowopen timewindowstart timewindowopen",
	fieldClose: "closes closing closetime closingtime due duedate duetime latest latesttime latestarrival late deadline end endtime " +
		"twend twclose twlate windowend windowclose timewindowend timewindowclose",
	fieldCapacity:  "vehiclecapacity truckcapacity maxload",
	fieldMaxLength: "costlimit lengthlimit distancelimit maxdistance maximumlength maxroutelength routelengthlimit maxtourlength tmax",
	fieldMinPrize:  "minimumprize prizerequired",
	fieldVertices:  "",
	fieldEdges:     "",
	fieldWeights:   "",
}

var fieldsByName = func() map[string]field {
	all := map[string]field{}
	for f, names := range otherNames {
		for _, name := range append(strings.Fields(names), plainName(string(f))) {
			all[name] = f
		}
	}
	return all
}()

// fieldOf returns the field that a key or a heading names, or "".
func fieldOf(name string) field { return fieldsByName[plainName(withoutUnit(name))] }

var units = strings.Fields("kg t tons lb lbs l m3 units pallets m km mi miles s sec seconds min mins minutes h hours deg degrees eur usd")

// withoutUnit drops a last word that is a unit, as in demand_kg.
func withoutUnit(name string) string {
	if end := strings.LastIndexAny(name, " _/"); end > 0 && slices.Contains(units, strings.ToLower(name[end+1:])) {
		return name[:end]
	}
	return name
}

var constraintNames = strings.Fields("service servicetime servicetimes serviceduration duration vehicles numvehicles numberofvehicles " +
	"fleet fleetsize pickup pickups backhaul release releasetime timelimit")

// bound matches "Max. weight" and max_route_time, but not "Max temp" or "Max's stops".
var bound = regexp.MustCompile(`(?i)^max[a-z ._(/-]*(weight|volume|load|capacity|demand|pallet|kg|length|dist|range|km|mile|` +
	`time|duration|hour|minutes|wait|delay|shift|vehicle|truck|stop|customer|visit)`)

// isConstraint reports whether a heading states a constraint that no built-in
// problem models.
func isConstraint(name string) bool {
	return slices.Contains(constraintNames, plainName(withoutUnit(name))) || bound.MatchString(name) && fieldOf(name) == ""
}

// hints are words by which an unknown heading may mean a field.
var hints = map[string]field{
	"demand": fieldDemand, "capacity": fieldCapacity, "prize": fieldPrize, "penalty": fieldPenalty,
	"earliest": fieldOpen, "open": fieldOpen, "opening": fieldOpen, "ready": fieldOpen, "window": fieldOpen, "tw": fieldOpen,
	"after": fieldOpen, "before": fieldClose, "arrive": fieldClose,
	"latest": fieldClose, "close": fieldClose, "closing": fieldClose, "deadline": fieldClose, "due": fieldClose, "until": fieldClose,
}

// hintOf returns the field that some word of a heading suggests, or "".
func hintOf(heading string) field {
	for word := range strings.FieldsFuncSeq(strings.ToLower(heading), func(r rune) bool { return !unicode.IsLetter(r) }) {
		if f, ok := hints[word]; ok {
			return f
		}
	}
	return ""
}
