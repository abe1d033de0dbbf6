package dpdp

import (
	"slices"

	"github.com/wend/wend/baselines/neighbors"
	"github.com/wend/wend/problem"
)

// crowds adds a deposit to a fleet's rules. A state pays it at its first customer
// at a shared address, and gets it back at the last. If it leaves one behind it
// must return, which no length or heat would show until then.
type crowds struct {
	rules
	mates   [][]int32 // the customers at each one's address, if they are a crowd
	deposit []int32
}

func withCrowds(r rules, in *problem.Instance, s *scorer) rules {
	firsts, members := neighbors.Addresses(in)
	if len(firsts) == in.Size() {
		return r
	}
	c, index := &crowds{r, make([][]int32, in.Size()), make([]int32, in.Size())}, neighbors.New(in, firsts)
	for address, nodes := range members {
		if address == 0 || len(nodes) < neighbors.Crowd { // Every route passes the depot's.
			continue
		}
		_, away := index.Closest(int32(address))
		for _, node := range nodes {
			c.mates[node], c.deposit[node] = nodes, fixed(s.straggler+s.length*away/s.typical)
		}
	}
	return c
}

func (c *crowds) open(from int32, e *edge) bool {
	e.gain += c.deposit[e.to]
	return c.rules.open(from, e)
}

func (c *crowds) admit(m *move, from *layer, states []state, floor int32) int {
	mates, deposit := c.mates[m.to], c.deposit[m.to]
	for i := range states {
		s := &states[i]
		served := func(mate int32) bool { return from.hasVisited(s.parent, mate) }
		if !slices.ContainsFunc(mates, served) {
			s.score -= 2 * deposit
		} else if slices.ContainsFunc(mates, func(mate int32) bool { return mate != m.to && !served(mate) }) {
			s.score -= deposit
		}
	}
	return c.rules.admit(m, from, states, floor)
}
