package benchmarks

import (
	"context"
	"fmt"
	"testing"

	"github.com/wend/wend/problem/formats"
)

// Each format is written, read, and converted to itself by the command line.
func BenchmarkFiles(b *testing.B) {
	for _, c := range [][2]string{
		{"tsp", ".tsp"}, {"cvrp", ".vrp"}, {"op", ".oplib"}, {"atsp", ".atsp"}, {"tsptw", ".txt"}, {"bisection", ".graph"},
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
