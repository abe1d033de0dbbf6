package study

import (
	"encoding/gob"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/gofrs/flock"

	"github.com/wend/wend/internal/atomicfile"
)

// The parts of a study's folder.
const (
	cellsFolder  = "cells"
	runsFolder   = "runs"
	plotsFolder  = "plots"
	markdownFile = "table.md"
	latexFile    = "table.tex"
	csvFile      = "instances.csv"
	reportFile   = "report.html"
)

var outputs = []string{runsFolder, plotsFolder, markdownFile, latexFile, csvFile, reportFile}

// claim makes a study's folder, and locks it until the result is called. It refuses
// a folder where the study would replace an input, or files that no study wrote.
func claim(dir string, inputs []string) (func(), error) {
	release, lockPath := func() {}, filepath.Join(dir, cellsFolder, ".lock")
	for _, name := range outputs {
		path := filepath.Join(dir, name)
		if exists(path) && !exists(lockPath) {
			return release, fmt.Errorf("the study would overwrite %s, which no study wrote; choose another folder", path)
		}
	}
	for _, name := range append(outputs, ".") {
		output, _ := os.Stat(filepath.Join(dir, name))
		for _, input := range inputs {
			if info, err := os.Stat(input); err == nil && os.SameFile(info, output) {
				return release, fmt.Errorf("the study would write to its input %s; choose another folder", input)
			}
		}
	}
	if err := os.MkdirAll(filepath.Join(dir, cellsFolder), 0o777); err != nil {
		return release, err
	}
	lock := flock.New(lockPath)
	if locked, err := lock.TryLock(); err != nil {
		return release, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return release, fmt.Errorf("another study is running in %s; stop it, or choose another folder", dir)
	}
	return func() { _ = lock.Close() }, nil
}

// A tenant says who uses a folder.
type tenant struct {
	// Study is a preset's name, or a file's path from the folder.
	Study string
	// Job covers all that the ranks of one job must share.
	Job string
}

func tenantPath(dir string) string { return filepath.Join(dir, cellsFolder, "study") }

// moveIn keeps one study from replacing the results of another.
func (t tenant) moveIn(dir string) error {
	if old := fetch[tenant](tenantPath(dir)); old != nil && old.Study != t.Study {
		return fmt.Errorf("%s has the results of another study, %s; choose another folder, or delete %s to take it over", dir, old.Study, tenantPath(dir))
	}
	return store(tenantPath(dir), &t)
}

// checkShared is for every rank, once the first has moved in.
func (t tenant) checkShared(dir string) error {
	if first := fetch[tenant](tenantPath(dir)); first == nil || first.Job != t.Job {
		return fmt.Errorf("all ranks need the same folder %s, binary, study and flags", dir)
	}
	return nil
}

// store writes a record whole or not at all. Only the binary that wrote a
// cell ever looks for it, so its format needs no version.
func store[T any](path string, record *T) error {
	return atomicfile.Write(path, func(w io.Writer) error { return gob.NewEncoder(w).Encode(record) })
}

// fetch returns nil for a record that is absent or damaged, which is then made again.
func fetch[T any](path string) *T {
	file, err := os.Open(path)
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	record := new(T)
	if gob.NewDecoder(file).Decode(record) != nil {
		return nil
	}
	return record
}
