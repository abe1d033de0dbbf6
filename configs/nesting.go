package configs

import (
	"fmt"
	"regexp"

	"github.com/BurntSushi/toml"
)

// maxNesting bounds the TOML parser, whose time and memory are quadratic in depth.
const maxNesting = 32

var stringOrComment = regexp.MustCompile(`(?s)"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|#[^\n]*`)

// decodeTOML is toml.Decode for a text that is not nested too deep.
func decodeTOML[T any](text string, into *T) (toml.MetaData, error) {
	depth, open := 0, []int{0} // open has the depth inside each bracket
	for _, c := range stringOrComment.ReplaceAllString(text, "") {
		switch c {
		case '.':
			depth++
		case '[', '{':
			depth++
			open = append(open, depth)
		case ']', '}':
			open = open[:max(1, len(open)-1)]
		case ',', '\n':
			depth = open[len(open)-1]
		}
		if depth > maxNesting {
			return toml.MetaData{}, fmt.Errorf("its keys and lists are nested more than %d deep", maxNesting)
		}
	}
	return toml.Decode(text, into)
}
