package version

import (
	"runtime/debug"
	"testing"
)

func TestAUsersProgramGivesWendsVersionBeforeItsOwn(t *testing.T) {
	const mine = "path\texample.com/mine\nmod\texample.com/mine\tv2.0.0\t\ndep\t" + module + "\tv0.3.0"
	for text, want := range map[string]string{
		"mod\t" + module + "\tv0.3.0\t\n":   "v0.3.0, built with go1.26",
		mine + "\t\n":                       "v0.3.0 in example.com/mine v2.0.0, built with go1.26",
		mine + "\n=>\t../wend\t(devel)\t\n": "(devel) in example.com/mine v2.0.0, built with go1.26",
	} {
		info, err := debug.ParseBuildInfo(text)
		if err != nil {
			t.Fatal(err)
		}
		if info.GoVersion = "go1.26"; of(info) != want {
			t.Errorf("got %q, want %q", of(info), want)
		}
	}
}
