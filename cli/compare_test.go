package cli_test

import (
	"encoding/json"
	"os"
	"testing"
)

func TestCompareGivesEvalsCostAndReusesIt(t *testing.T) {
	inFolder(t, map[string]string{"mine.toml": "data = 'tsp:10,count=5'\nmethods = ['random', '2opt']"})
	wantText(t, succeed(t, "compare mine.toml --seed 3"), "2 computed, 0 reused", "studies/mine/report.html")
	var compared struct {
		Reused int
		Tables []struct{ Rows []json.RawMessage }
	}
	if err := json.Unmarshal([]byte(succeed(t, "compare mine.toml --set seeds=3 --json")), &compared); err != nil {
		t.Fatal(err)
	}
	got, want := parse(t, string(compared.Tables[0].Rows[1])), jsonOf(t, "eval tsp:10,count=5 --method 2opt --seed 3")
	if *got.MeanCost != *want.MeanCost || compared.Reused != 2 {
		t.Errorf("the cost is %v with %d reused, want %v", *got.MeanCost, compared.Reused, *want.MeanCost)
	}
}

func TestCompareListsMistakesAndRunsNothing(t *testing.T) {
	inFolder(t, map[string]string{"mine.toml": "data = 'tsp:10,count=5'\nmethods = ['2opt', 'savings']\nfrist = 2"})
	_, stderr, code := wend(t, "compare mine.toml")
	wantText(t, stderr, "mine.toml:3: unknown key frist", "mine.toml:2: savings cannot run", "wend: mine.toml has 2 mistakes")
	if _, err := os.Stat("studies"); code != 1 || err == nil {
		t.Errorf("exit code %d, and the folder gives %v", code, err)
	}
}
