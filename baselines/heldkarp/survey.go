package heldkarp

import (
	"context"
	"math"
	"slices"

	"github.com/wend/wend/baselines/construct"
	"github.com/wend/wend/baselines/internal/graph"
	"github.com/wend/wend/baselines/internal/onetree"
	"github.com/wend/wend/problem"
)

const (
	// SurveyRounds is the number of ascents in a survey.
	SurveyRounds = 3
	surveySteps  = 64
	// surveyPool is the number of nearest nodes that candidates come from,
	// besides those that link clusters.
	surveyPool = 20
)

// Survey is what a short ascent shows of the edges of short tours.
type Survey struct {
	// Tolls are added to the edges at each node.
	Tolls []float64
	// Candidates lists for each node the others of least α-nearness.
	Candidates [][]int32

	in    *problem.Instance
	alpha func(a, b int32, weight float64) float64
	uses  [][]use // by an edge's lesser node
	trees [SurveyRounds]float64
}

// use counts the 1-trees of each round that held an edge.
type use struct {
	to    int32
	trees [SurveyRounds]uint8
}

// NewSurvey takes an instance of three nodes or more, with symmetric distances
// and no fixed edges. On coordinates it takes about n log n steps.
func NewSurvey(ctx context.Context, in *problem.Instance, candidates int) (*Survey, error) {
	tour, err := construct.NearestNeighbor(ctx, in)
	if err != nil {
		return nil, err
	}
	r, err := onetree.Relax(ctx, onetree.NewGraph(in), tour)
	if err != nil {
		return nil, err
	}
	s := &Survey{in: in, uses: make([][]use, len(tour))}
	for round := range SurveyRounds {
		if _, err := r.Certify(ctx); err != nil {
			return nil, err
		}
		r.Watch = func(oneTree []graph.Edge) { s.count(round, oneTree) }
		r.Ascend(ctx, surveySteps, math.Pow(shrink, float64(round)))
	}
	if r.Widen(ctx, max(surveyPool, candidates)); ctx.Err() != nil {
		return nil, ctx.Err()
	}
	s.Tolls, s.Candidates, s.alpha = r.Tolls, r.Candidates(candidates), r.Alpha()
	return s, nil
}

func (s *Survey) find(a, b int32) int {
	return slices.IndexFunc(s.uses[min(a, b)], func(u use) bool { return u.to == max(a, b) })
}

func (s *Survey) count(round int, oneTree []graph.Edge) {
	s.trees[round]++
	for _, e := range oneTree {
		uses, i := &s.uses[min(e.From, e.To)], s.find(e.From, e.To)
		if i < 0 {
			*uses, i = append(*uses, use{to: max(e.From, e.To)}), len(*uses)
		}
		(*uses)[i].trees[round]++
	}
}

// Share is that of a round's 1-trees which held an edge. It approaches the
// edge's value in the linear relaxation (Barahona and Anbil 2000).
func (s *Survey) Share(round int, a, b int32) float64 {
	if i := s.find(a, b); i >= 0 {
		return float64(s.uses[min(a, b)][i].trees[round]) / s.trees[round]
	}
	return 0
}

// Alpha is how much heavier the lightest 1-tree gets if it must hold an edge.
func (s *Survey) Alpha(a, b int32) float64 {
	return s.alpha(a, b, s.in.Dist(a, b)+s.Tolls[a]+s.Tolls[b])
}
