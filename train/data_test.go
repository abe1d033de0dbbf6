package train_test

import (
	"fmt"
	"math"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/train"
)

// usersFolder holds files of four or five nodes, of which the first few are solved.
func usersFolder(t *testing.T, files, solved int) string {
	t.Helper()
	dir := t.TempDir()
	for i := range files {
		text, tour := fmt.Sprintf("x,y\n0,0\n10,0\n10,10\n0,%d\n", 11+i), "0 1 2 3"
		if i%2 == 1 {
			text, tour = text+"-3,5\n", tour+" 4"
		}
		must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".csv")), []byte(text), 0o666))
		if i < solved {
			must(0, os.WriteFile(filepath.Join(dir, fmt.Sprint(i, ".tour")), []byte(tour), 0o666))
		}
	}
	return dir
}

func TestTeacherSolvesOnlyWhatTheUserHasNot(t *testing.T) {
	for _, test := range []struct {
		config *configs.Run
		want   int64
	}{
		{tinyHeatmap("tsp", "heatmap.teacher=in-order", "train.data="+usersFolder(t, 7, 5)), 2},
		{tiny("rl.estimator=imitation", "rl.teacher=in-order", "train.steps=3", "train.data="+usersFolder(t, 4, 4)), 0},
	} {
		before := lessons.Load()
		must(train.Run(t.Context(), test.config, train.Options{Dir: t.TempDir()}))
		if got := lessons.Load() - before; got != test.want {
			t.Errorf("the %s's teacher solved %d instances, not %d", test.config.Kind, got, test.want)
		}
	}
}

func TestRunOnDataResumesUntilTheDataChanges(t *testing.T) {
	data, whole, stopped := usersFolder(t, 20, 0), t.TempDir(), t.TempDir()
	result := must(run(whole, "train.data="+data))
	if len(result.Validation) != 2 || result.Validation[0].Size() > 5 {
		t.Errorf("%d instances are held out, the first with %d nodes", len(result.Validation), result.Validation[0].Size())
	}
	stopAt(t, 7, tiny("train.data="+data), train.Options{Dir: stopped})
	must(run(stopped, "train.data="+data))
	sameRun(t, stopped, whole)

	must(0, os.WriteFile(filepath.Join(data, result.Validation[0].Name+".csv"), []byte("x,y\n0,0\n1,0\n0,1\n"), 0o666))
	if _, err := run(whole, "train.data="+data, "train.steps=20"); err == nil || !strings.Contains(err.Error(), "has changed") {
		t.Errorf("other data gives %v", err)
	}
}

// Scaling by a power of two is exact, so the first step's loss must scale with it.
func TestEntropyBonusIsInTheUnitsOfTheData(t *testing.T) {
	loss := func(unit float64) float64 {
		path, text := filepath.Join(t.TempDir(), "a.csv"), "x,y\n"
		for i := range 7 {
			text += fmt.Sprintf("%v,%v\n", unit*float64(i), unit*float64(i*i%5))
		}
		must(0, os.WriteFile(path, []byte(text), 0o666))
		stepper := must(train.NewStepper(tiny("train.data="+path, "rl.entropy=0.1"), nn.Compute{Threads: 1}))
		return must(stepper.Step(t.Context())).Loss / unit
	}
	if small, large := loss(1.0/1024), loss(1024); math.Abs(small/large-1) > 1e-4 {
		t.Errorf("the loss is %v in small units, and %v in large ones", small, large)
	}
}

func TestLogSaysWhatTheDataHolds(t *testing.T) {
	const want = "3 instances to train on, 3 to validate on, 2 solutions given; no instance in 1 file, such as notes.txt"
	data, notes := usersFolder(t, 3, 2), ""
	must(0, os.WriteFile(filepath.Join(data, "notes.txt"), []byte("hello"), 0o666))
	options := train.Options{Dir: t.TempDir(), Progress: func(p train.Progress) { notes += p.Note }}
	if must(train.Run(t.Context(), tiny("train.data="+data, "train.steps=1"), options)); !strings.HasPrefix(notes, want) {
		t.Errorf("the log says %q", notes)
	}
}

func TestBadDataIsRefusedByItsFile(t *testing.T) {
	for name, text := range map[string]string{"0.tour": "0 1 2 2", "1.csv": "x,y\n0,0\n1,oops\n2,2\n"} {
		data := usersFolder(t, 3, 0)
		must(0, os.WriteFile(filepath.Join(data, name), []byte(text), 0o666))
		if _, err := run(t.TempDir(), "train.data="+data); err == nil || !strings.Contains(err.Error(), name) {
			t.Errorf("a bad %s gives %v", name, err)
		}
	}
}

func TestInstancesComeFromEveryVariant(t *testing.T) {
	result := must(run(t.TempDir(), "problem.name=cvrp", "problem.capacity=15", `problem.variants=["", "points=mixed,capacity=40"]`, "train.steps=1"))
	for _, capacity := range []float64{15, 40} {
		if !slices.ContainsFunc(result.Validation, func(in *problem.Instance) bool { return in.Capacity == capacity }) {
			t.Errorf("no instance has capacity %v", capacity)
		}
	}
}

func TestSkewDrawsASizeInProportionToItsPower(t *testing.T) {
	const count = 2000
	result := must(run(t.TempDir(), "problem.size=[3,6]", "problem.skew=2", "train.validation=2000", "train.steps=1"))
	drawn := map[int]float64{}
	for _, in := range result.Validation {
		drawn[in.Size()]++
	}
	for size := 3; size <= 6; size++ {
		want := count / float64(size*size) / (1.0/9 + 1.0/16 + 1.0/25 + 1.0/36)
		if off := drawn[size] - want; off*off > 16*want {
			t.Errorf("%v instances have %d nodes, want about %.0f", drawn[size], size, want)
		}
	}
}
