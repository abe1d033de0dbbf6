package pctsp

import (
	"fmt"
	"math"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/op"
)

func init() {
	problem.Problems.Register("pctsp", "prize-collecting TSP: a minimum prize, and penalties for skipped nodes",
		func() problem.Problem { return new(Problem) })
}

// Problem is the prize-collecting travelling salesman problem.
type Problem struct{ problem.Scatter }

// Validate needs prizes and penalties.
func (Problem) Validate(in *problem.Instance) error {
	if err := in.ValidateRouting(problem.PrizeQuota); err != nil {
		return err
	}
	if !(in.MinPrize >= 0) || math.IsInf(in.MinPrize, 0) {
		return fmt.Errorf("the minimum prize is %v; it must be finite and not negative", in.MinPrize)
	}
	if err := in.ValidateColumn("prize", in.Prize); err != nil {
		return err
	}
	return in.ValidateColumn("penalty", in.Penalty)
}

// Check returns the length of a route plus the penalties of the nodes it skips.
func (Problem) Check(in *problem.Instance, s problem.Solution) (float64, error) {
	return check(in, s, in.Prize)
}

func check(in *problem.Instance, s problem.Solution, prizes []float64) (float64, error) {
	if err := (problem.Coverage{Depot: true, Optional: true}).Check(in, s); err != nil {
		return 0, err
	}
	route, visited, collected := s.Route(), make([]bool, in.Size()), prizes[0]
	for _, node := range route {
		visited[node] = true
		collected += prizes[node]
	}
	if !problem.Fits(in.MinPrize, collected) && len(route) < in.Size()-1 {
		return 0, fmt.Errorf("the route collects a prize of %v, less than the minimum of %v", collected, in.MinPrize)
	}
	cost := in.RouteLength(route)
	for node := 1; node < len(visited); node++ {
		if !visited[node] {
			cost += in.Penalty[node]
		}
	}
	return cost, nil
}

// Layout has x, y, prize and penalty for each node, and the prize still needed
// as context. Prizes are shares of the minimum.
func (Problem) Layout() problem.Layout { return problem.Layout{Node: 4, Depot: 2, Scalars: 1} }

// Features scales penalties as it does distances, since costs add the two.
func (Problem) Features(in *problem.Instance) problem.Features {
	nodes := float64(in.Size())
	return in.NodeFeatures(problem.Scaled(in.Prize, prizeScale(in)), problem.Scaled(in.Penalty, in.UnitScale())).
		Sized(float32(2/nodes), float32(0.5/math.Sqrt(nodes)))
}

func prizeScale(in *problem.Instance) float64 {
	if in.MinPrize == 0 {
		return 0
	}
	return 1 / in.MinPrize
}

// Start returns an empty route at the depot.
func (Problem) Start(in *problem.Instance) problem.State { return start(in, in.Prize) }

// Generate draws points in the unit square. About half of the nodes are needed
// for the minimum prize of 1.
func (p Problem) Generate(size int, draw *problem.Draws) *problem.Instance {
	in := p.generate(size, draw)
	in.Problem, in.RealPrize = "pctsp", nil
	return in
}

// generate always draws real prizes, so that both problems share one stream.
func (p Problem) generate(size int, draw *problem.Draws) *problem.Instance {
	in := &problem.Instance{Problem: "spctsp", Points: p.DrawWithDepot(size, draw), MinPrize: 1}
	column := func() []float64 { return append([]float64{0}, draw.Uniform(size)...) }
	in.Penalty, in.Prize, in.RealPrize = column(), column(), column()
	n := float64(size)
	maxPenalty := op.DefaultLength(size) * 3 / n
	for i := range in.Points {
		in.Penalty[i] *= maxPenalty
		in.Prize[i] = in.Prize[i] * 4 / n
		in.RealPrize[i] *= 2 * in.Prize[i]
	}
	return in
}
