// Package version says which wend a program was built from.
package version

import (
	"cmp"
	"fmt"
	"runtime/debug"
)

const module = "github.com/wend/wend"

// String is wend's version, the program's own if that is another module's, and Go's.
func String() string {
	info, ok := debug.ReadBuildInfo()
	if !ok {
		return "unknown"
	}
	return of(info)
}

func of(info *debug.BuildInfo) string {
	own := cmp.Or(info.Main.Version, "(devel)")
	for _, dependency := range info.Deps {
		if dependency.Path == module {
			used := cmp.Or(dependency.Replace, dependency)
			return fmt.Sprintf("%s in %s %s, built with %s", used.Version, info.Path, own, info.GoVersion)
		}
	}
	return fmt.Sprintf("%s, built with %s", own, info.GoVersion)
}
