package study

import (
	"slices"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
)

// diversity is the number of different edges in all of a result's solutions,
// over that in the best one. It is to tours what distinct n-grams are to the
// translations of Kool et al. (2019), and is 1 where all solutions are alike.
func diversity(in *problem.Instance, result eval.Result) float64 {
	edges, symmetric := map[[2]int32]bool{}, in.Symmetric()
	add := func(s problem.Solution) {
		for _, route := range s.Routes {
			if !slices.Contains(route, 0) { // Routes leave a depot out.
				route = append(slices.Clip(route), 0)
			}
			for i, from := range route {
				to := route[(i+1)%len(route)]
				if symmetric && from > to {
					from, to = to, from
				}
				edges[[2]int32{from, to}] = true
			}
		}
	}
	add(result.Solution)
	alone := len(edges)
	for _, other := range result.Others {
		add(other.Solution)
	}
	return float64(len(edges)) / float64(alone)
}
