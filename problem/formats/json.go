package formats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"math"
	"regexp"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

func init() {
	Readers.Register("json", "an instance as an object, or a list of them, or one a line", func() Reader { return new(jsonReader) })
}

type jsonReader struct{}

var (
	jsonKey      = regexp.MustCompile(`"([^"\\]{1,40})"\s*:`)
	jsonPointish = regexp.MustCompile(`^\s*\[\s*\[`)
)

// Recognize passes over JSON that names no nodes, such as a solution.
func (*jsonReader) Recognize(f *File) bool {
	if !isJSON(f) {
		return false
	}
	text := f.Text()
	if jsonPointish.MatchString(head(text)) {
		return true
	}
	for {
		key := jsonKey.FindStringSubmatchIndex(text)
		if key == nil {
			return false
		}
		name := text[key[2]:key[3]]
		if slices.Contains([]field{fieldPoints, fieldX, fieldLatitude, fieldMatrix, fieldVertices, fieldDemand}, fieldOf(name)) {
			return true
		}
		if name == "routes" || name == "parts" {
			return false
		}
		text = text[key[1]:]
	}
}

func (*jsonReader) Read(f *File) ([]*problem.Instance, error) {
	objects, err := jsonInstances(f)
	if err != nil {
		return nil, err
	}
	return build(f, len(objects), func(i int) (*record, error) { return objects[i].record() })
}

type jsonObject map[string]json.RawMessage

var jsonSetStart = regexp.MustCompile(`^\s*\[\s*(\{|\[\s*\[)`)

// jsonInstances returns an object for each instance. A bare list of nodes or
// of points is one instance.
func jsonInstances(f *File) (objects []jsonObject, err error) {
	var values []json.RawMessage
	if text := f.Text(); !jsonSetStart.MatchString(head(text)) {
		values, err = jsonValues(f)
	} else if json.Unmarshal([]byte(text), &objects) == nil {
		return joinNodes(objects)
	} else if json.Unmarshal([]byte(text), &values) != nil {
		values, err = jsonValues(f)
	}
	if err != nil {
		return nil, err
	}
	objects = make([]jsonObject, len(values))
	for i, value := range values {
		if value[0] == '[' {
			objects[i] = jsonObject{string(fieldPoints): value}
		} else if err := json.Unmarshal(value, &objects[i]); err != nil {
			return nil, f.Errorf(0, "%w", within(i, len(values), plainJSONError(err)))
		}
	}
	return joinNodes(objects)
}

// joinNodes makes one instance of objects that are nodes, and leaves others be.
func joinNodes(objects []jsonObject) ([]jsonObject, error) {
	if len(objects) == 0 || !objects[0].isNode() {
		return objects, nil
	}
	nodes, err := json.Marshal(objects)
	return []jsonObject{{string(fieldPoints): nodes}}, err
}

// isNode reports whether the object has a single coordinate.
func (object jsonObject) isNode() bool {
	for key, value := range object {
		if f := fieldOf(key); (f == fieldX || f == fieldLatitude) && value[0] != '[' {
			return true
		}
	}
	return false
}

func (object jsonObject) record() (*record, error) {
	r := newRecord()
	var depot Label
	for _, key := range slices.Sorted(maps.Keys(object)) {
		var err error
		if value := object[key]; fieldOf(key) == fieldDepot && !bytes.ContainsAny(value[:1], "[n") {
			err = json.Unmarshal(value, &depot)
		} else if string(value) != "null" {
			err = r.setJSON(key, value)
		}
		if err != nil {
			return nil, fmt.Errorf("key %.40q: %w", key, plainJSONError(err))
		}
	}
	return r, r.nameDepot(depot)
}

// nameDepot finds the depot by its label, which without labels is its position.
func (r *record) nameDepot(depot Label) error {
	position, isNumber := depot.integer()
	if r.Labels != nil {
		position = slices.Index(r.Labels, string(depot))
	}
	switch {
	case depot == "":
	case position < 0 || r.Labels == nil && !isNumber:
		return fmt.Errorf("the depot %.40q is not among the nodes", depot)
	default:
		r.depot = position
	}
	return nil
}

func (r *record) setJSON(key string, value json.RawMessage) (err error) {
	var text string
	switch name := plainName(key); {
	case slices.Contains([]string{"comment", "description", "note", "notes", "remarks", "source", "schema", "id"}, name):
		return nil
	case name == "name":
		return json.Unmarshal(value, &r.Name)
	case name == "problem" || name == "type":
		err = json.Unmarshal(value, &text)
		r.Problem = strings.ToLower(strings.TrimSpace(text))
	case name == "metric":
		if err = json.Unmarshal(value, &text); err == nil {
			r.Metric, err = problem.ParseMetric(text)
		}
	case name == "rounding":
		if err = json.Unmarshal(value, &text); err == nil {
			r.Rounding, err = problem.ParseRounding(text)
		}
	case name == "labels" || name == "names":
		return r.setJSONLabels(value)
	case name == "columns":
		return json.Unmarshal(value, &r.Columns)
	case name == "constants":
		return json.Unmarshal(value, &r.Constants)
	case name == "nodes" || fieldOf(key) == fieldPoints:
		if bytes.IndexByte(value, '{') >= 0 {
			return r.setJSONNodes(value)
		}
		return r.setJSONArray(string(fieldPoints), value)
	case isConstraint(key):
		return errors.New("it states a constraint that wend does not model; remove it to solve without it")
	case fieldOf(key) == "":
		return errors.New("wend does not model it" + configs.Suggest(key, jsonKeys()))
	default:
		return r.setJSONArray(key, value)
	}
	return err
}

func jsonKeys() []string {
	keys := []string{"name", "problem", "metric", "rounding", "labels", "columns", "constants", "nodes"}
	for _, f := range slices.Sorted(maps.Keys(otherNames)) {
		keys = append(keys, string(f))
	}
	return keys
}

func (r *record) setJSONLabels(value json.RawMessage) error {
	var labels []Label
	if err := json.Unmarshal(value, &labels); err != nil {
		return err
	}
	seen := make(map[Label]bool, len(labels))
	for _, label := range labels {
		if seen[label] || label == "" {
			return fmt.Errorf("the label %.40q is empty or used twice", label)
		}
		seen[label], r.Labels = true, append(r.Labels, string(label))
	}
	return nil
}

// setJSONNodes reads an object for each node as the rows of a table.
func (r *record) setJSONNodes(value json.RawMessage) error {
	var nodes []jsonObject
	if err := json.Unmarshal(value, &nodes); err != nil {
		return err
	}
	const maxKeys = 50
	t := &table{File: &File{Path: "entry"}, decimal: '.'}
	for i, node := range nodes {
		for _, key := range slices.Sorted(maps.Keys(node)) {
			if !slices.Contains(t.header.cells, key) {
				if t.header.cells = append(t.header.cells, key); len(t.header.cells) > maxKeys {
					return fmt.Errorf("the nodes have more than %d keys", maxKeys)
				}
			}
		}
		cells := make([]string, len(t.header.cells))
		for c, key := range t.header.cells {
			if json.Unmarshal(node[key], &cells[c]) != nil {
				cells[c] = string(node[key])
			}
		}
		t.rows = append(t.rows, row{i + 1, cells})
	}
	if len(t.rows) == 0 {
		return errNoRows
	}
	return readNodes(t, r, "")
}

// setJSONArray reads nested lists of numbers. The syntax is known to be valid,
// and this is several times faster than decoding into slices.
func (r *record) setJSONArray(key string, value json.RawMessage) error {
	var flat flattener
	var lengths []int // of the lists that are open
	for text := string(value); text != ""; {
		size, depth, err := 1, len(lengths), error(nil)
		switch text[0] {
		case ' ', '\n', '\t', ',':
			text = text[1:]
			continue
		case ']':
			err, lengths = flat.endList(depth-1, lengths[depth-1]), lengths[:depth-1]
		case '[':
			if lengths = append(lengths, 0); depth == maxAxes {
				return errTooDeep
			}
		default:
			if size = strings.IndexAny(text, ",] \n\t"); size < 0 {
				size = len(text)
			}
			number, ok := parseNumber(strings.Trim(text[:size], `"`))
			if text[:size] == "null" {
				number = math.NaN()
			} else if !ok || (text[0] == '"') != (text[size-1] == '"') {
				return fmt.Errorf("%.20q is not a number", text[:size])
			}
			err = flat.number(depth, number)
		}
		if err != nil {
			return err
		}
		if depth > 0 && text[0] != ']' {
			lengths[depth-1]++
		}
		text = text[size:]
	}
	return r.set(key, flat.array)
}
