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
	"github.com/wend/wend/eval"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

var (
	limit = flag.Duration("limit", 2*time.Second, "the longest that a case may run")
	sizes = []int{20, 100, 1000, 10_000}
)

// generated skips a case whose set is past the generator's limits.
func generated(b *testing.B, name string, size, count int) (instances []*problem.Instance) {
	b.Helper()
	data, err := eval.Open(fmt.Sprintf("%s:%d,seed=9,count=%d", name, size, count), formats.Options{})
	if err != nil {
		b.Skip(err)
	}
	for instance, err := range data.All() {
		if err != nil {
			b.Fatal(err)
		}
		instances = append(instances, instance)
	}
	return instances
}

func written(b *testing.B, instances []*problem.Instance, suffix string) string {
	b.Helper()
	path := filepath.Join(b.TempDir(), "instances"+suffix)
	if _, err := formats.WriteInstances(path, instances, ""); err != nil {
		b.Skip(err)
	}
	return path
}

// measure times work within the limit. Work that refuses its input is skipped.
func measure(b *testing.B, work func(context.Context) error) {
	b.Helper()
	for b.Loop() {
		ctx, cancel := context.WithTimeout(b.Context(), *limit)
		err := work(ctx)
		stopped := ctx.Err() != nil
		cancel()
		if stopped {
			b.ReportMetric(1, "stopped")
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
