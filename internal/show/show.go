// Package show writes costs, gaps and names the same way for every command.
package show

import (
	"encoding/json"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/wend/wend/problem"
)

// Number is a float that JSON writes as null where it has no finite value.
type Number float64

// MarshalJSON implements [json.Marshaler].
func (n Number) MarshalJSON() ([]byte, error) {
	if math.IsNaN(float64(n)) || math.IsInf(float64(n), 0) {
		return []byte("null"), nil
	}
	return json.Marshal(float64(n))
}

// Objective names what tables show for these problems, which is sign × cost. It
// is the cost, unless there is one problem and it maximises.
func Objective(problems ...string) (name string, sign float64) {
	if len(problems) == 1 {
		p, _ := problem.Problems.New(problems[0], nil)
		if gain, ok := p.(problem.Maximizer); ok {
			return gain.Maximizes(), -1
		}
	}
	return "cost", 1
}

// Value writes a whole number as one, any other to at least five digits, and
// NaN as missing.
func Value(value float64, missing string) string {
	switch size := math.Abs(value); {
	case math.IsNaN(value):
		return missing
	case value == math.Round(value):
		return strconv.FormatFloat(value+0, 'f', 0, 64) // never -0
	case size < 1:
		return strconv.FormatFloat(value, 'g', 5, 64)
	case size < 1000:
		return strconv.FormatFloat(value, 'f', 4, 64)
	}
	return strconv.FormatFloat(value, 'f', 2, 64)
}

// Gap writes a share in percent.
func Gap(gap float64) string {
	if math.IsNaN(gap) {
		return "-"
	}
	return fmt.Sprintf("%.3f%%", 100*gap)
}

// Line blanks the characters that would break a line or steer a terminal.
func Line(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsGraphic(r) {
			return r
		}
		return ' '
	}, text)
}

// Count writes a number of things, with their noun in the plural unless it is 1.
func Count(count int, noun string) string {
	if count != 1 {
		noun += "s"
	}
	return fmt.Sprint(count, " ", noun)
}
