package benchmarks

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// Each format is written, read, and converted to itself by the command line.
func BenchmarkFiles(b *testing.B) {
	for _, c := range [][2]string{
		{"tsp", ".tsp"}, {"cvrp", ".vrp"}, {"op", ".oplib"}, {"atsp", ".atsp"}, {"tsptw", ".txt"},
		{"cvrp", ".csv"}, {"atsp", ".csv"}, {"cvrp", ".json"}, {"cvrp", ".npz"}, {"cvrp", ".pkl"},
	} {
		name, suffix := c[0], c[1]
		for _, size := range sizes {
			if suffix == ".txt" && size > 1000 {
				continue // the matrix would take gigabytes
			}
			b.Run(fmt.Sprint(name, suffix, "/", size), func(b *testing.B) {
				instances := generated(b, name, size, 1)
				file, other := written(b, instances, suffix), b.TempDir()+"/other"+suffix
				b.Run("write", func(b *testing.B) {
					measure(b, func(context.Context) error {
						_, err := formats.WriteInstances(file, instances, "")
						return err
					})
				})
				b.Run("read", func(b *testing.B) {
					measure(b, func(context.Context) error {
						_, err := formats.ReadInstances(file, formats.Options{})
						return err
					})
				})
				b.Run("cli", func(b *testing.B) { measure(b, command("generate", file, "--out", other)) })
			})
		}
	}
}

// Graphs have readers only.
func BenchmarkGraphFiles(b *testing.B) {
	for _, size := range sizes {
		for format, text := range graphTexts(generated(b, "postman", size, 1)[0].Graph) {
			b.Run(fmt.Sprint(format, "/", size), func(b *testing.B) {
				file := filepath.Join(b.TempDir(), "graph")
				if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
					b.Fatal(err)
				}
				measure(b, func(context.Context) error {
					_, err := formats.ReadInstance(file, formats.Options{Format: format})
					return err
				})
			})
		}
	}
}

// graphTexts writes a graph in each format, without weights or parallel edges.
func graphTexts(g *problem.Graph) map[string]string {
	var edges, streets, carplib strings.Builder
	adjacent, seen := make([]string, g.Vertices), map[[2]int32]bool{}
	for _, e := range g.Edges {
		from, to := min(e.From, e.To)+1, max(e.From, e.To)+1
		if seen[[2]int32{from, to}] {
			continue
		}
		seen[[2]int32{from, to}] = true
		fmt.Fprintln(&edges, from, to)
		fmt.Fprintf(&streets, "%d,%d,1\n", from, to)
		fmt.Fprintf(&carplib, "( %d, %d) coste 1 demanda 1\n", from, to)
		adjacent[from-1], adjacent[to-1] = fmt.Sprint(adjacent[from-1], " ", to), fmt.Sprint(adjacent[to-1], " ", from)
	}
	return map[string]string{
		"edges":   edges.String(),
		"streets": "from,to,length\n" + streets.String(),
		"metis":   fmt.Sprintln(g.Vertices, len(seen)) + strings.Join(adjacent, "\n"),
		"carplib": fmt.Sprintf("VERTICES : %d\nARISTAS_REQ : %d\nARISTAS_NOREQ : 0\nLISTA_ARISTAS_REQ :\n%s", g.Vertices, len(seen), &carplib),
	}
}

// Each format of solutions is written, and checked by the command line.
func BenchmarkSolutionFiles(b *testing.B) {
	for _, c := range [][2]string{{"tsp", ".tour"}, {"cvrp", ".sol"}, {"cvrp", ".json"}, {"cvrp", ".csv"}} {
		for _, size := range sizes {
			b.Run(fmt.Sprint(c[0], c[1], "/", size), func(b *testing.B) {
				instances := generated(b, c[0], size, 1)
				in, file, out := instances[0], written(b, instances, ".json"), filepath.Join(b.TempDir(), "solution"+c[1])
				solver, err := eval.NewSolver("random", eval.Options{})
				if err != nil {
					b.Fatal(err)
				}
				result, err := solver.Solve(b.Context(), in)
				if err != nil {
					b.Fatal(err)
				}
				b.Run("write", func(b *testing.B) {
					measure(b, func(context.Context) error {
						return formats.WriteSolution(out, in, result.Solution, formats.NewReport(in, result.Solution, result.Cost, true, 0))
					})
				})
				b.Run("check", func(b *testing.B) { measure(b, command("check", file, out)) })
			})
		}
	}
}
