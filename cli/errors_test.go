package cli_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestMistakesGetOneLineThatNamesTheCause(t *testing.T) {
	inFolder(t, map[string]string{
		"run.toml":  "[train]\nlearning_rat = 0.1\n",
		"ok.tsp":    rectangle,
		"word.tsp":  tspFile("0 0", "1 one"),
		"nan.tsp":   tspFile("0 0", "1 NaN"),
		"count.tsp": strings.Replace(rectangle, "DIMENSION: 4", "DIMENSION: 5", 1),
		"heavy.vrp": vrpFile(5),
		"ok.vrp":    vrpFile(10),
	})
	whole := contentOf(t, jsonOf(t, "train quick --steps 1 "+tiny).Checkpoint)
	if err := os.WriteFile("cut.safetensors", []byte(whole[:len(whole)/2]), 0o600); err != nil {
		t.Fatal(err)
	}
	for command, parts := range map[string][]string{
		"train run.toml":                  {"run.toml:2", "did you mean train.learning_rate?"},
		"train quick --set model.widht=8": {"model.widht", "did you mean model.width?"},
		"train quick --steps 5 --time 1s": {"give one"},
		"train quick --lr 0.1":            {"--set train.learning_rate"},
		"train quick --train.batch 8":     {"--set train.batch="},
		"train quick problem.size=50":     {"--set problem.size=50"},
		"train quick --stpes 5":           {"did you mean steps?"},
		"train runs/quick --out other":    {"--from runs/quick"},
		"eval tsp:8 --checkpoint quick":   {"did you mean " + filepath.Join("runs", "quick")},
		"estimate bisection:8":            {"none is shipped"},
		"version":                         {"did you mean --version?"},
		"train quick --steps 0":           {"--steps"},
		"train quick --seed 9 " + tiny:    {"seed"},

		"eval tsp:8 --checkpoint cut.safetensors":    {"cut.safetensors"},
		"eval tsp:8 --method gredy":                  {"did you mean greedy?"},
		"eval tsp:8 --method savings":                {"does not solve tsp", "farthest-insertion"},
		"eval tsp:8 --method random --device cuda":   {"no GPU"},
		"eval tsp:8 --method random --first 0":       {"--first"},
		"eval tsp:8 --method random --threads -1":    {"--threads"},
		"eval tsp:8 --method random --time 5":        {"--time"},
		"eval tsp:8 --method random --problem cvrp":  {"only to files"},
		"eval tsp:8 --method random --out no/a.json": {"no folder"},
		"eval tsp:8 --method random --out a.csv":     {".jsonl"},
		"eval absent --method random":                {"absent", "no such file"},

		"solve word.tsp":                       {"word.tsp:6", "one"},
		"solve nan.tsp":                        {"nan.tsp", "NaN"},
		"solve count.tsp":                      {"count.tsp", "5", "4"},
		"solve heavy.vrp":                      {"heavy.vrp", "capacity", "sdvrp"},
		"solve ok.vrp --checkpoint runs/quick": {"policy for tsp", "problem is cvrp"},
		"solve ok.tsp --out tour.doc":          {"tour.doc"},
		"solve tsp:8":                          {"generated set", "wend eval"},
		"solve":                                {"wend solve FILE"},

		"bench trian tsp 20": {"train, multistart"},
		"bench train tsp x":  {"size"},
		"generate tsp:5":     {"--out"},
		"slove ok.tsp":       {"did you mean solve?"},
		"list method":        {"did you mean methods?"},
	} {
		if stdout := fail(t, command, parts...); stdout != "" {
			t.Errorf("wend %s printed %q", command, stdout)
		}
	}
}

func TestNoCommandOverwritesItsInput(t *testing.T) {
	files := map[string]string{
		"points.csv": "x,y\n0,0\n3,0\n0,4\n", "costs.txt": "12\n",
		"set/a.tsp": rectangle, "set/a.opt.tour": "TOUR_SECTION\n1 3 2 4 -1\n", "set/b.tsp": rectangle[:70],
	}
	inFolder(t, files)
	checkpoint := jsonOf(t, "train quick --steps 1 "+tiny).Checkpoint
	files[checkpoint] = contentOf(t, checkpoint)
	if err := os.Link("points.csv", "link.csv"); err != nil {
		t.Fatal(err)
	}
	for _, command := range []string{
		"solve points.csv --out ./set/../points.csv",
		"solve points.csv --out link.csv",
		"eval points.csv --method random --out points.csv",
		"eval points.csv --method random --reference costs.txt --out costs.txt",
		"eval points.csv --checkpoint runs/quick --out " + checkpoint,
		"eval set --method random --out set/a.tsp",
		"eval set --method random --out set/b.tsp",
		"eval set --method random --out set/a.opt.tour",
		"generate points.csv --out points.csv",
		"generate set/a.tsp --out set",
	} {
		fail(t, command, "overwrite")
	}
	for path, text := range files {
		if contentOf(t, path) != text {
			t.Errorf("%s has changed", path)
		}
	}
}

func TestAWrongPrizeIsNotBlamedOnRounding(t *testing.T) {
	inFolder(t, map[string]string{"op.csv": "max_length,9\nx,y,prize\n0,0,0\n1,1,4\n", "op.sol": "Route #1: 1\nCost -5\n"})
	fail(t, "check op.csv op.sol", "states a prize of 5, but it collects 4")
}
