package train

import (
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
)

func FuzzResumedMetricsKeepWholeLinesUpToTheStep(f *testing.F) {
	f.Add(metricsHeader+"0,0,0.001,,,,,,,3.1,\n1,2,-0.002,3,,,,,,,\n2,4,0.003,3,,,,,,,\n3,6,0.0", 1)
	f.Fuzz(func(t *testing.T, text string, steps int) {
		path := filepath.Join(t.TempDir(), metricsFile)
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
		m, err := openMetrics(path, steps)
		if err != nil || m.close() != nil {
			t.Fatal(err)
		}
		data, _ := os.ReadFile(path)
		kept := string(data)
		if kept != metricsHeader && !strings.HasPrefix(text, kept) || !strings.HasSuffix(kept, "\n") || m.elapsed < 0 {
			t.Errorf("kept %q, with the time %v", kept, m.elapsed)
		}
		for line := range strings.Lines(kept) {
			if step, _, ok := parseRow(line); ok && step > steps {
				t.Errorf("kept step %d", step)
			}
		}
	})
}

func FuzzLabelIsReadWhateverPrecedesIt(f *testing.F) {
	f.Add([]byte(labelsHeader + "\n" + `{"key":"1248113353466068170","routes":[[1,3,5,6,4],[2]],"checksum":3814218443}` + "\n" + `{"key":"7","rou`))
	f.Fuzz(func(t *testing.T, text []byte) {
		l := labels{known: map[uint64][][]int32{}}
		l.learn(append(text, "\n"+`{"key":"10649065594146539547","routes":[[4,1,2],[5,3,6]],"checksum":3295960166}`...))
		if got := l.known[10649065594146539547]; !reflect.DeepEqual(got, [][]int32{{4, 1, 2}, {5, 3, 6}}) {
			t.Errorf("got %v", got)
		}
	})
}
