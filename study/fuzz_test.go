package study

import (
	"context"
	"os"
	"strings"
	"testing"
	"time"
)

func FuzzStudyLoadsOrSaysWhere(f *testing.F) {
	for _, text := range []string{
		"data = 'tsp:5'\nmethods = ['2opt', 'random']\nagainst = '2opt'\nseeds = [1, 2]\ncolumns = 'worst'\npaired = 'gap'",
		"[dataset.a]\nsource = 'op:4-5'\nbound = false\n[method.tsiligirides]\ntime = ['1ms', '2ms']\non = 'a'\n[plot.p]\nx = 'time'\ny = 'cost'",
		"data = 'tsp:4'\n[method.lin-kernighan]\ngrid.kicks = [1, 2]\nkeep = 1\n[method.e]\nestimate = 'unordered_set'\nsamples = [2]",
	} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if strings.ContainsAny(text, `/\`) || strings.Contains(text, "..") || strings.Contains(text, "command") {
			t.Skip("it may name a file or a program outside the test's folder")
		}
		t.Chdir(t.TempDir())
		check(t, os.WriteFile("study.toml", []byte(text), 0o600))
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		if _, err := Load(ctx, "study.toml", "first=1"); err != nil && ctx.Err() == nil && !strings.HasPrefix(err.Error(), "study.toml") && !placed.MatchString(err.Error()) {
			t.Error(err)
		}
	})
}
