package study

import (
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
)

// digest names a list of texts.
func digest(parts ...string) string {
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:12])
}

// digestFiles covers the files' names and contents, but not their folders.
func digestFiles(paths ...string) (string, error) {
	var parts []string
	for _, path := range paths {
		content, err := digestFile(path)
		if err != nil {
			return "", err
		}
		parts = append(parts, filepath.Base(path), content)
	}
	return digest(parts...), nil
}

func digestFile(path string) (string, error) {
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	_, err = io.Copy(sum, file)
	return fmt.Sprintf("%x", sum.Sum(nil)), err
}

// digestProgram covers the running binary, and so every method and estimator in it.
var digestProgram = sync.OnceValues(func() (string, error) {
	path := "/proc/self/exe" // It outlives a rebuild of the file.
	if !exists(path) {
		var err error
		if path, err = os.Executable(); err != nil {
			return "", err
		}
	}
	return digestFile(path)
})

func exists(path string) bool {
	_, err := os.Stat(path)
	return err == nil
}
