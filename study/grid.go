package study

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/wend/wend/configs"
)

// maxGrid bounds the methods of one table.
const maxGrid = 1000

// An axis is a key with the values that a method's table gives it in turn.
type axis struct {
	configs.Entry
	// own marks the table's own keys, and not those under grid.
	own    bool
	values []any
}

// A choice is an axis with one of its values as Value.
type choice axis

func (c choice) key() string { return strings.Join(c.Path, ".") }

// text is the value as a method's spec writes it, where + would start a chain.
func (c choice) text() string {
	if number, ok := c.Value.(float64); ok {
		return strconv.FormatFloat(number, 'f', -1, 64)
	}
	return fmt.Sprint(c.Value)
}

// ownAxis makes an axis of one of the table's lists, unless it is empty.
func ownAxis[T string | int](t *table, key string, values []T) []axis {
	if len(values) == 0 {
		return nil
	}
	a := axis{Entry: configs.Entry{Path: []string{key}, Place: t.at(key)}, own: true}
	for _, value := range values {
		a.values = append(a.values, value)
	}
	return []axis{a}
}

// combinations chooses a value on each axis in every way, the last axis fastest.
func combinations(axes []axis) ([][]choice, error) {
	all := [][]choice{nil}
	for _, a := range axes {
		if size := len(all) * len(a.values); size == 0 || size > maxGrid {
			return nil, fmt.Errorf("%s: a grid has from 1 to %d combinations, and %s makes %d", a.Place, maxGrid, choice(a).key(), size)
		}
		var longer [][]choice
		for _, choices := range all {
			for _, a.Value = range a.values {
				longer = append(longer, append(slices.Clip(choices), choice(a)))
			}
		}
		all = longer
	}
	return all, nil
}

// ordered reports whether a line may join the axis's values: numbers and budgets.
func (c choice) ordered() bool {
	_, isText := c.Value.(string)
	return !isText || c.own && c.key() == "time"
}

// varied keeps the choices in which a table's methods differ.
func varied(choices []choice) []choice {
	return slices.DeleteFunc(slices.Clone(choices), func(c choice) bool { return len(c.values) == 1 })
}

func nameOf(t *table, choices []choice) string {
	parts := []string{t.name}
	for _, c := range choices {
		parts = append(parts, c.Path[len(c.Path)-1]+"="+c.text())
	}
	return strings.Join(parts, ", ")
}
