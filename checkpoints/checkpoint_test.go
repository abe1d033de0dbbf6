package checkpoints

import (
	"archive/zip"
	"bytes"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/nlpodyssey/safetensors"

	"github.com/wend/wend/configs"
)

func sample() *Checkpoint {
	return &Checkpoint{
		Config:  configs.Default(),
		Weights: map[string]Tensor{"a": {[]int{2, 3}, []float32{1, 2, 3, 4, 5, 1e-40}}, "b": {[]int{1}, []float32{-7}}},
		State:   map[string]Tensor{"a": {[]int{2}, []float32{8, 9}}},
		Numbers: map[string]float64{"steps": 12, "baseline": math.Pi},
	}
}

func encoded(tb testing.TB, c *Checkpoint) []byte {
	tb.Helper()
	var file bytes.Buffer
	if err := c.encode(&file, safetensors.F32); err != nil {
		tb.Fatal(err)
	}
	return file.Bytes()
}

func same(a, b *Checkpoint) bool {
	return a.Config.TOML() == b.Config.TOML() && reflect.DeepEqual([]any{a.Weights, a.State, a.Numbers}, []any{b.Weights, b.State, b.Numbers})
}

func TestFolderLoadsWhatWasSavedAsLatest(t *testing.T) {
	dir := t.TempDir()
	if err := sample().Save(filepath.Join(dir, Latest)); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(dir); err != nil || !same(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestExportRoundsTo16BitsWhatFitsAndDropsTheState(t *testing.T) {
	path, c, want := filepath.Join(t.TempDir(), "c"), sample(), sample()
	c.Weights["a"].Data[0], c.Weights["b"].Data[0] = math.Pi, 100_001
	want.Weights["a"].Data[0], want.Weights["a"].Data[5], want.Weights["b"].Data[0] = 3.140625, 0, 100_001
	clear(want.State)
	if err := c.Export(path); err != nil {
		t.Fatal(err)
	}
	if got, err := Load(path); err != nil || !same(got, want) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestEveryTruncationAndFlippedBitIsDetected(t *testing.T) {
	data := encoded(t, sample())
	for i := range data {
		if _, err := decode(data[:i]); err == nil || !strings.Contains(err.Error(), "truncated") {
			t.Fatalf("cut at %d: %v", i, err)
		}
		damaged := bytes.Clone(data)
		damaged[i] ^= 1 << (i % 8)
		if got, err := decode(damaged); err == nil && !same(got, sample()) {
			t.Fatalf("a flip in byte %d went unseen", i)
		}
	}
}

func TestLaterFormatVersionIsRefusedByName(t *testing.T) {
	data := bytes.Replace(encoded(t, sample()), []byte(`"wend":"1"`), []byte(`"wend":"2"`), 1)
	if _, err := decode(data); err == nil || !strings.Contains(err.Error(), `format version "2"`) {
		t.Errorf("got %v", err)
	}
}

func TestNaNNeverReplacesAGoodCheckpoint(t *testing.T) {
	path := filepath.Join(t.TempDir(), "c")
	c := sample()
	if err := c.Save(path); err != nil {
		t.Fatal(err)
	}
	c.Weights["b"].Data[0] = float32(math.NaN())
	if err := c.Save(path); err == nil || !strings.Contains(err.Error(), "tensor b holds NaN") {
		t.Errorf("got %v", err)
	}
	if got, err := Load(path); err != nil || !same(got, sample()) {
		t.Errorf("got %+v, %v", got, err)
	}
}

func TestErrorsNameTheFileAndTheCause(t *testing.T) {
	read := func(name string) []byte {
		data, err := os.ReadFile(filepath.Join("testdata/imports", name))
		if err != nil {
			t.Fatal(err)
		}
		return data
	}
	zipped, legacy := read("am-tsp/epoch-0.pt"), read("am-sdvrp-half/epoch-0.pt")
	for want, data := range map[string][]byte{
		"not a checkpoint":                       []byte("NAME: berlin52\nTYPE: TSP\n"),
		"empty":                                  nil,
		"cut short or damaged":                   zipped[:len(zipped)/2],
		"cut short":                              legacy[:len(legacy)-1],
		"number of heads":                        read("pomo-tsp-narrow-heads/checkpoint-1.pt"),
		"tensor project_out.weight is missing":   bytes.Replace(legacy, []byte("project_out"), []byte("project_own"), 1),
		"do not tell their problem":              bytes.Replace(legacy, []byte("project_node_step"), []byte("project_node_stop"), 1),
		`"init_embed.bais" that wend's model ha`: bytes.Replace(legacy, []byte("init_embed.bias"), []byte("init_embed.bais"), 1),
	} {
		path := filepath.Join(t.TempDir(), "weights")
		if err := os.WriteFile(path, data, 0o600); err != nil {
			t.Fatal(err)
		}
		if _, err := Load(path); err == nil || !strings.HasPrefix(err.Error(), path+": ") || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestFewWeightsHaveNoLargeNetworkBuiltForThem(t *testing.T) {
	for _, encoder := range []string{"attention", "gat"} {
		c := sample()
		c.Config.Model.Encoder, c.Weights["a"] = encoder, zeros(128, 128)
		if _, err := c.Policy(); err == nil || !strings.Contains(err.Error(), "too few") {
			t.Errorf("%s: got %v", encoder, err)
		}
	}
}

func TestArchiveThatExpandsIsRefusedUnread(t *testing.T) {
	for want, size := range map[string]int{"16 times its own size": 1 << 19, "more than the whole file": 1 << 21} {
		var file bytes.Buffer
		archive := zip.NewWriter(&file)
		member, err := archive.Create("a/data.pkl")
		if err == nil {
			_, err = member.Write(make([]byte, size))
		}
		if err != nil || archive.Close() != nil {
			t.Fatal(err)
		}
		if _, err := parse("a.pt", file.Bytes()); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func FuzzWhatLoadsHasTensorsOfTheirShape(f *testing.F) {
	f.Add(encoded(f, sample()))
	for _, name := range []string{"am-sdvrp-half/epoch-0.pt", "pomo-cvrp-wide-heads/checkpoint-1.pt", "am-tsp/epoch-0.pt"} {
		data, err := os.ReadFile(filepath.Join("testdata/imports", name))
		if err != nil {
			f.Fatal(err)
		}
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		c, err := decode(data)
		if err != nil {
			if c, err = importTorch(data, "testdata/imports/pomo-cvrp-wide-heads"); err != nil {
				return
			}
		}
		for name, tensor := range c.Weights {
			if len(zeros(tensor.Shape...).Data) != len(tensor.Data) {
				t.Errorf("%s has shape %v and %d numbers", name, tensor.Shape, len(tensor.Data))
			}
		}
	})
}
