package formats

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/wend/wend/internal/ring"
	"github.com/wend/wend/problem"
)

var (
	routeLine   = regexp.MustCompile(`(?im)^[\pZ\t]*(route|amounts)[\pZ\t]*#?[\pZ\t]*\d*[\pZ\t]*:`)
	costLine    = regexp.MustCompile(`(?i)^cost[\pZ\t:=]+(\S+)`)
	costComment = regexp.MustCompile(`(?i)^(?:length|cost)\s*=\s*(-?[\d.]+)$`)
)

// readSolAnswer reads CVRPLIB's .sol, in which other lines are remarks.
func readSolAnswer(f *File, in *problem.Instance) (a Answer, err error) {
	var routes [][]line
	for number, text := range f.Lines() {
		start, cost := routeLine.FindStringSubmatch(text), costLine.FindStringSubmatch(text)
		switch {
		case start != nil && strings.EqualFold(start[1], "route"):
			routes = append(routes, words(line{number, text[len(start[0]):]}))
		case start != nil:
			var amounts []float64
			amounts, err = f.numbers(nil, line{number, text[len(start[0]):]})
			a.Amounts = append(a.Amounts, amounts)
		case cost != nil:
			err = a.state(f, line{number, cost[1]})
		case text != "" && '0' <= text[0] && text[0] <= '9':
			err = f.Errorf(number, "the line has numbers, and does not start with \"Route #\"")
		}
		if err != nil {
			return a, err
		}
	}
	names, isTour := byPlace(in, 0), !hasDepot(in) && len(routes) == 1
	switch {
	case mentions(routes, "0"):
	case isTour && len(routes[0]) >= in.Size():
		names = tourNumbering(in)
	case isTour && len(routes[0]) == in.Size()-1: // PyVRP leaves node 0 out, as a depot.
		routes[0] = slices.Insert(routes[0], 0, line{text: "0"})
	case mentions(routes, names[0]): // The depot is not first, and the file counts customers only.
		names = byIndex(in, 0)
	}
	a.Routes, err = names.resolve(f, routes)
	return a, err
}

// readTourAnswer reads TSPLIB's tours and OPLib's solutions.
func readTourAnswer(f *File, in *problem.Instance) (a Answer, err error) {
	k, err := parseKeywords(f)
	if err != nil {
		return a, err
	}
	if k.entries["TOUR_SECTION"] == nil && k.entries["NODE_SEQUENCE_SECTION"] == nil {
		return a, f.Errorf(0, "there is no TOUR_SECTION, so the file is not a solution")
	}
	for _, e := range k.order {
		if cost := costComment.FindStringSubmatch(e.text); cost != nil && e.keyword == "COMMENT" {
			err = a.state(f, line{e.number, cost[1]})
		} else if e.keyword == "ROUTE_SCORE" {
			err = a.state(f, e.line)
			a.Cost = -a.Cost
		}
		if err != nil {
			return a, err
		}
	}
	tours := append(k.lists("TOUR_SECTION"), k.lists("NODE_SEQUENCE_SECTION")...)
	names := tourNumbering(in)
	if mentions(tours, "0") {
		names = byPlace(in, 0)
	}
	if dimension, _ := k.value("DIMENSION"); in.Demand != nil {
		mergeDepots(tours, names, dimension)
	}
	if a.Routes, err = names.resolve(f, tours); err != nil || !hasDepot(in) {
		return a, err
	}
	for i, tour := range a.Routes { // A cycle may start anywhere.
		if slices.Contains(tour, 0) {
			a.Routes[i] = ring.From(tour, 0)
		}
	}
	return a, nil
}

// mergeDepots renames the copies of the depot that LKH-3 numbers after the customers.
func mergeDepots(tours [][]line, names numbering, dimension float64) {
	sorted := slices.Sorted(slices.Values(names))
	for _, tour := range tours {
		for i, word := range tour {
			node, _ := parseNumber(word.text)
			if _, named := slices.BinarySearch(sorted, word.text); !named && node > float64(len(names)) && node <= dimension {
				tour[i].text = names[0]
			}
		}
	}
}

// readListAnswer reads one route as a list of labels, Concorde's tour (the
// size, then the nodes from 0), or METIS's partition (each vertex's side).
func readListAnswer(f *File, in *problem.Instance) (a Answer, err error) {
	list, names, n := words(slices.Collect(f.content())...), byLabel(in), in.Size()
	switch {
	case len(list) == 0 || !isNumeric(list[0].text) && !slices.Contains(names, list[0].text):
		return a, f.Errorf(0, "not a solution in a known format: a TSPLIB tour, a .sol, JSON, CSV or a list of nodes")
	case in.Problem == "bisection":
		for _, word := range list {
			side, err := f.index(word)
			if err != nil {
				return a, err
			}
			a.Parts = append(a.Parts, side)
		}
		return a, nil
	case len(list) == n+1 && list[0].text == strconv.Itoa(n) && list[1].text == "0":
		list, names = list[1:], byPlace(in, 0)
	}
	a.Routes, err = names.resolve(f, [][]line{list})
	return a, err
}

// index reads the number of an edge or a side.
func (f *File) index(word line) (int32, error) {
	value, err := strconv.ParseInt(word.text, 10, 32)
	if err != nil {
		return 0, f.Errorf(word.number, "%.40q is not a whole number", word.text)
	}
	return int32(value), nil
}
