package eda

import (
	"cmp"
	"slices"
)

type member[G Gene] struct {
	Score
	genes []G
}

// population keeps its members in order of cost. On a tie the newcomer wins, so
// that a search can cross a plateau.
type population[G Gene] struct {
	members []member[G]
	size    int
	keys    keySet // of the members and this generation's entrants; nil where duplicates are allowed

	entrants ranking
	merged   []member[G]
	spare    [][]G
}

func newPopulation[G Gene](o Options) *population[G] {
	p := &population[G]{size: o.Population}
	if !o.Duplicates {
		p.keys = newKeySet(o.Population + max(o.Population, o.Offspring))
	}
	return p
}

func (p *population[G]) recallKeys() {
	clear(p.keys)
	for i := range p.members {
		p.keys.add(p.members[i].Key)
	}
}

// adopt returns a member with a copy of the genes.
func (p *population[G]) adopt(genes []G, score Score) member[G] {
	var room []G
	if last := len(p.spare) - 1; last >= 0 {
		room, p.spare = p.spare[last][:0], p.spare[:last]
	}
	return member[G]{score, append(room, genes...)}
}

func (p *population[G]) release(members []member[G]) {
	for i := range members {
		p.spare = append(p.spare, members[i].genes)
	}
}

// keepOne drops all but a best member.
func (p *population[G]) keepOne() {
	p.release(p.members[1:])
	p.members = p.members[:1]
}

// merge keeps the best of the members and the offspring.
func (p *population[G]) merge(offspring [][]G, scores []Score) {
	p.recallKeys()
	p.entrants.reset()
	for i, score := range scores {
		if (len(p.members) < p.size || score.Cost <= p.members[p.size-1].Cost) && p.keys.add(score.Key) {
			p.entrants.add(i, score.Cost)
		}
	}
	entrants, old, merged := p.entrants.sorted(), p.members, p.merged[:0]
	for range min(p.size, len(entrants)+len(old)) {
		if len(entrants) == 0 || len(old) > 0 && old[0].Cost < scores[entrants[0].place].Cost {
			merged, old = append(merged, old[0]), old[1:]
		} else {
			i := entrants[0].place
			merged, entrants = append(merged, p.adopt(offspring[i], scores[i])), entrants[1:]
		}
	}
	p.release(old)
	p.members, p.merged = merged, p.members
}

// succeed lets offspring i challenge the member in place i mod parents.
func (p *population[G]) succeed(offspring [][]G, scores []Score, parents int) {
	p.recallKeys()
	for i, score := range scores {
		if parent := &p.members[i%parents]; score.Cost <= parent.Cost && p.keys.add(score.Key) {
			parent.Score = score
			copy(parent.genes, offspring[i])
		}
	}
	slices.SortFunc(p.members, func(a, b member[G]) int { return cmp.Compare(a.Cost, b.Cost) })
}
