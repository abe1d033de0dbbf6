package heat

import (
	"context"

	"github.com/wend/wend/baselines/heldkarp"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

var tourView = view{
	layout:   nn.SparseLayout{Node: geometryNode + 1, Edge: geometryEdge + 7 + heldkarp.SurveyRounds},
	describe: describeTour,
}

// describeTour takes its candidates, and the features that tell most, from a
// short ascent of Held and Karp's relaxation. That knows what no local pass can
// find out, such as which edges must join two clusters.
func describeTour(ctx context.Context, in *problem.Instance, k int) (*graph, error) {
	free := *in
	free.Fixed = nil
	survey, err := heldkarp.NewSurvey(ctx, &free, k)
	if err != nil {
		return nil, err
	}
	for _, edge := range in.Fixed {
		survey.Candidates[edge[0]] = append([]int32{edge[1]}, survey.Candidates[edge[0]]...)
	}
	g := connect(in, survey.Candidates, false)
	g.addGeometry()

	tolled, alpha := make([]float64, len(g.from)), make([]float64, len(g.from))
	for e, i := range g.from {
		j := g.to[e]
		tolled[e], alpha[e] = g.length[e]+survey.Tolls[i]+survey.Tolls[j], survey.Alpha(i, j)/g.unit(i, j)
	}
	sides := g.addRanks(tolled)
	g.addEdge(func(e int, _, _ int32) float64 { return squash(3*alpha[e]) - 0.5 })
	g.addEdge(func(e int, _, _ int32) float64 { return squash(30*alpha[e]) - 1.5 })
	g.addEdge(func(e int, _, _ int32) float64 { return 2/(1+100*alpha[e]) - 0.5 })
	for round := range heldkarp.SurveyRounds {
		g.addEdge(func(_ int, i, j int32) float64 { return 3*survey.Share(round, i, j) - 0.75 })
	}
	g.addNode(func(i int32) float64 {
		above := 0.0 // the neighbours' tolls
		for _, e := range sides[0][i] {
			above += survey.Tolls[i] - survey.Tolls[g.other(e, i)]
		}
		return squash(4 * above / float64(len(sides[0][i])) / g.scale[i])
	})
	return g, nil
}
