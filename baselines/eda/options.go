package eda

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/wend/wend/configs"
)

// maxGenes bounds the memory of a population and its offspring. A solution
// costs as much as overhead genes beside its own.
const maxGenes, overhead = 1 << 28, 32

// Options are the settings of the loop. The zero value gives those of Ceberio,
// Mendiburu and Lozano for n variables.
type Options struct {
	// Evaluations ends the run. Zero means 100n², or no limit if there is a Time.
	Evaluations int `toml:"evaluations"`
	// Population is 10n if zero.
	Population int `toml:"population"`
	// Selection is how many of the best are fitted: half the population if
	// zero, or all of it where offspring replace their parents.
	Selection int `toml:"selection"`
	// Offspring is how many are sampled in a generation: Population if zero.
	Offspring int `toml:"offspring"`
	// Replacement says who survives. With "best" or "", the best of population
	// and offspring together do; with "offspring", the offspring and one best
	// member; with "parent", an offspring takes its parent's place if no worse.
	Replacement string `toml:"replacement"`
	// Duplicates lets a population hold a solution more than once.
	Duplicates bool `toml:"duplicates"`

	Time time.Duration
	// Threads is all cores if zero. It does not change the result.
	Threads int
}

// CheckKeys refuses settings that are out of range.
func (o Options) CheckKeys() error {
	keys := []string{"evaluations", "population", "selection", "offspring"}
	for i, value := range []int{o.Evaluations, o.Population, o.Selection, o.Offspring} {
		if value < 0 {
			return configs.Invalid(keys[i], "must be 0 (the default) or more, not %d", value)
		}
	}
	if o.Population > 0 && o.Selection > o.Population {
		return configs.Invalid("selection", "must be at most the population of %d, not %d", o.Population, o.Selection)
	}
	if !slices.Contains([]string{"", "best", "offspring", "parent"}, o.Replacement) {
		return configs.Invalid("replacement", "must be best, offspring or parent, not %s", o.Replacement)
	}
	return nil
}

// Resolve fills in the sizes of a generation that are zero, as [Run] does.
func (o Options) Resolve(shape Shape) (Options, error) {
	o.Population = cmp.Or(o.Population, 10*shape.Variables)
	o.Offspring = cmp.Or(o.Offspring, o.Population)
	if o.Replacement == "parent" {
		o.Selection = cmp.Or(o.Selection, o.Population)
	}
	o.Selection = cmp.Or(o.Selection, (o.Population+1)/2)
	if most := maxGenes / 2 / (shape.Genes + overhead); max(o.Population, o.Offspring) > most {
		return o, fmt.Errorf("a population of %d with %d offspring takes too much memory; set each to %d or fewer", o.Population, o.Offspring, most)
	}
	return o, o.CheckKeys()
}
