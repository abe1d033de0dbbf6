//go:build unix

package study

import (
	"math"
	"testing"
	"time"
)

func TestAnOutsideSolutionIsCostedOnTheOriginalInstance(t *testing.T) {
	inFolder(t)
	write(t, "solver.sh", `grep -q '^DIMENSION : 4' "$1" && printf 'COMMENT : Length = 1\nTOUR_SECTION\n1 3 2 4 -1\n' > "$2"`)
	write(t, "named.csv", "name,x,y\nd,0,0\nc,0.25,0.25\nb,0.25,0\na,0,0.25\n")
	const text = "data = 'named.csv'\nmethod.mine.command = ['sh', 'solver.sh', '{instance}', '{solution}']"
	if row := compare(t, text).Tables[0].Rows[0]; row.MeanCost != 1 {
		t.Errorf("the square costs %v: %s", row.MeanCost, row.Reason)
	}
	write(t, "solver.sh", `echo 1 2 3 4 > "$2"`)
	wantClose(t, "the edited script's cost", float64(compare(t, text).Tables[0].Rows[0].MeanCost), (1+math.Sqrt2)/2)
}

func TestPlaceholdersReachArgumentsAndParameters(t *testing.T) {
	inFolder(t)
	row := compare(t, `data = "cvrp:3,count=1"
		[method.mine]
		command = ["sh", "-c", 'cat "$0"; echo "$1"; exit 3', "{parameters}", "$(touch x); {solution}"]
		parameters = "FILE = {instance} in {seconds}"
		time = "1500ms"`).Tables[0].Rows[0]
	wantText(t, row.Reason, "exit status 3", "FILE = cvrp3-0000.vrp in 1.5", "$(touch x); solution")
}

func TestFailuresShowAsSuchAndHaveNoMean(t *testing.T) {
	inFolder(t)
	const text = `data = "files"
		method.half.command = ["sh", "-c", 'grep -q "DIMENSION : 4" "$0" && echo 1 3 2 4', "{instance}"]
		method.twice.command = ["sh", "-c", "echo 1 2 2", "{instance}"]
		method.slow = {command = ["sh", "-c", "sleep 60; sleep 60", "{instance}"], timeout = "20ms"}`
	began := time.Now()
	result := compare(t, text)
	half, twice, slow := result.Tables[0].Rows[0], result.Tables[0].Rows[1], result.Tables[0].Rows[2]
	if half.Failed != 1 || half.FeasibleShare != 0.5 || half.SolvedCost != 40 || twice.Infeasible != 2 || slow.TimedOut != 2 || time.Since(began) > time.Minute {
		t.Errorf("got %+v, %+v and %+v", half, twice, slow)
	}
	for _, row := range result.Tables[0].Rows {
		if !math.IsNaN(float64(row.MeanCost)) {
			t.Errorf("%s has a mean cost of %v", row.Method, row.MeanCost)
		}
	}
	wantText(t, printed(result), "half: of 2 attempts, 1 failed", "2 infeasible", "is visited twice", "2 timed out")
	wantText(t, read(t, "out/instances.csv"), ",failed,", ",infeasible,", ",timed out,", ",ok,")
	if again := compare(t, text); again.Computed != 1 {
		t.Errorf("computed %d again, want only the failure", again.Computed)
	}
}

func TestFilesThatASolverIsGivenAreInItsKey(t *testing.T) {
	inFolder(t)
	const text = `data = "files/square.tsp"
		method.flag.command = ["sh", "-c", 'x=${1}; cat "${x#*=}"', "{instance}", "--tour=start.txt"]
		method.line.command = ["sh", "-c", 'cat $(cut -d= -f2 "$1")', "{instance}", "{parameters}"]
		method.line.parameters = "TOUR = start.txt"`
	for tour, want := range map[string]Number{"1 3 2 4": 40, "1 2 3 4": 48} {
		write(t, "start.txt", tour)
		for _, row := range compare(t, text).Tables[0].Rows {
			if row.MeanCost != want {
				t.Errorf("%s costs %v, want %v: %s", row.Method, row.MeanCost, want, row.Reason)
			}
		}
	}
}
