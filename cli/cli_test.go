package cli_test

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/wend/wend/cli"
)

// asMain, when set in the environment, makes the test binary act as wend.
const asMain = "WEND_TEST_AS_MAIN"

// tiny makes a policy that trains in a moment.
const tiny = "--set model.width=16 --set model.heads=2 --set model.hidden=32 --set model.layers=1 " +
	"--set problem.size=8 --set train.batch=16 --set train.validation=64 --set train.warmup=5"

func TestMain(m *testing.M) {
	if os.Getenv(asMain) != "" {
		cli.Main()
	}
	os.Exit(m.Run())
}

// output holds the JSON keys of every command.
type output struct {
	Cost       *float64
	Feasible   bool
	Seconds    *float64
	Routes     [][]int
	Parts      []int
	Method     string
	Solutions  []output
	LowerBound float64 `json:"lower_bound"`

	MeanCost      *float64 `json:"mean_cost"`
	MeanGap       *float64 `json:"mean_gap"`
	Costs         []*float64
	Count         int
	FeasibleCount int     `json:"feasible_count"`
	Rate          float64 `json:"instances_per_second"`
	Skipped       []struct{ Name string }

	ValidationCost float64 `json:"validation_cost"`
	Steps          int
	Instances      int
	Checkpoint     string
	Batch          int
}

// inFolder moves the test to a new folder that holds the files.
func inFolder(t *testing.T, files map[string]string) {
	t.Helper()
	t.Chdir(t.TempDir())
	for path, text := range files {
		if err := os.MkdirAll(filepath.Dir(path), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
}

func contentOf(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func wend(t *testing.T, command string) (stdout, stderr string, code int) {
	t.Helper()
	return wendArgs(t, strings.Fields(command))
}

func wendArgs(t *testing.T, args []string) (stdout, stderr string, code int) {
	t.Helper()
	var out, errs strings.Builder
	code = cli.Run(t.Context(), args, &out, &errs)
	return out.String(), errs.String(), code
}

func succeed(t *testing.T, command string) string {
	t.Helper()
	stdout, stderr, code := wend(t, command)
	if code != 0 {
		t.Fatalf("wend %s: exit %d: %s", command, code, stderr)
	}
	return stdout
}

func parse(t *testing.T, text string) (o output) {
	t.Helper()
	if err := json.Unmarshal([]byte(text), &o); err != nil {
		t.Fatalf("%v in %q", err, text)
	}
	return o
}

func jsonOf(t *testing.T, command string) output {
	t.Helper()
	return parse(t, succeed(t, command+" --json"))
}

// fail expects a one-line error that holds each of the parts.
func fail(t *testing.T, command string, parts ...string) (stdout string) {
	t.Helper()
	stdout, stderr, code := wend(t, command)
	if code == 0 || strings.Count(stderr, "\n") != 1 {
		t.Errorf("wend %s: exit %d with %q, want a one-line error", command, code, stderr)
	}
	wantText(t, stderr, parts...)
	return stdout
}

func wantText(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("%q is missing from:\n%s", part, text)
		}
	}
}

// tspFile writes points, each given as "x y", in TSPLIB's format.
func tspFile(points ...string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "TYPE: TSP\nDIMENSION: %d\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n", len(points))
	for i, point := range points {
		fmt.Fprintf(&text, "%d %s\n", i+1, point)
	}
	return text.String() + "EOF\n"
}

// rectangle has three tours, of 140, 160 and 180.
var rectangle = tspFile("0 0", "30 40", "30 0", "0 40")

// vrpFile has a depot and two customers, each 5 from it and 6 from the other.
func vrpFile(capacity int) string {
	return fmt.Sprintf("TYPE: CVRP\nDIMENSION: 3\nCAPACITY: %d\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 4\n3 -3 4\n"+
		"DEMAND_SECTION\n1 0\n2 4\n3 6\nDEPOT_SECTION\n1\n-1\nEOF\n", capacity)
}
