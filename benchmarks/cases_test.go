package benchmarks

import (
	"bytes"
	"context"
	"flag"
	"fmt"
	"io"
	"path/filepath"
	"testing"
	"time"

	"github.com/wend/wend/cli"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

var (
	limit = flag.Duration("limit", time.Second, "the longest that a case may run")
	sizes = []int{20, 100, 1000, 10_000}
)

// generated skips a case whose set is past the generator's limits.
func generated(b *testing.B, name string, size, count int) []*problem.Instance {
	b.Helper()
	if name == "postman" {
		return streets(generated(b, "bisection", size, count))
	}
	set, err := problem.ParseSet(fmt.Sprintf("%s:%d,seed=9,count=%d", name, size, count))
	if err != nil {
		b.Skip(err)
	}
	instances, err := set.All()
	if err != nil {
		b.Fatal(err)
	}
	return instances
}

// streets connects each graph by a path through its vertices.
func streets(graphs []*problem.Instance) []*problem.Instance {
	for _, in := range graphs {
		in.Problem = "postman"
		for v := range int32(in.Size() - 1) {
			in.Graph.Edges = append(in.Graph.Edges, problem.Edge{From: v, To: v + 1, Weight: float64(1 + v%7)})
		}
	}
	return graphs
}

func written(b *testing.B, instances []*problem.Instance, suffix string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "instances"+suffix)
	if _, err := formats.WriteInstances(path, instances, ""); err != nil {
		b.Skip(err)
	}
	return path
}

// measure times work within the limit.
func measure(b *testing.B, work func(context.Context) error) {
	b.Helper()
	b.ReportAllocs()
	for b.Loop() {
		deadline := time.Now().Add(*limit)
		ctx, cancel := context.WithDeadline(b.Context(), deadline)
		err := work(ctx)
		cancel()
		if late := time.Since(deadline); late >= 0 {
			b.ReportMetric(late.Seconds()*1000, "late-ms")
		} else if err != nil {
			b.Skip(err)
		}
	}
}

// command is work done through the command line.
func command(args ...string) func(context.Context) error {
	return func(ctx context.Context) error {
		var stderr bytes.Buffer
		if code := cli.Run(ctx, args, io.Discard, &stderr); code != 0 {
			return fmt.Errorf("exit code %d: %s", code, &stderr)
		}
		return nil
	}
}
