package eval

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// Data is a sequence of instances. Generated sets and folders are produced a
// few instances at a time, so their size does not bound what fits in memory.
type Data struct {
	// Name is for reports.
	Name string
	// Count is the number of instances.
	Count int
	// Files are the paths that the instances come from.
	Files []string
	// Folder is set where an instance that a method cannot take is skipped.
	// Elsewhere it is an error.
	Folder bool
	// Unreadable has an error for each file of a folder that is malformed.
	Unreadable []Skip
	// Unknown names a folder's files that are in no format of instances, and
	// are not named as solutions or notes are.
	Unknown []string

	problem problem.Problem // nil where each instance's name settles it
	items   iter.Seq2[item, error]
}

// Skip is a file or an instance that was left out, and why.
type Skip struct {
	Name   string `json:"name"`
	Reason string `json:"reason"`
}

// item is an instance with the file that it comes from, if any.
type item struct {
	instance *problem.Instance
	path     string
	alone    bool // the file holds no other instance
}

// Open finds the instances of a file, a folder, or a generated set such as
// "cvrp:100,seed=7,count=500". The options apply to files.
func Open(source string, options formats.Options) (*Data, error) {
	info, err := os.Stat(source)
	switch {
	case err != nil && problem.IsSet(source):
		return openSet(source, options)
	case errors.Is(err, os.ErrNotExist):
		return nil, fmt.Errorf("%s: no such file or folder; a generated set is written as tsp:100", source)
	case err != nil:
		return nil, err
	case info.IsDir():
		return openFolder(source, options)
	}
	instances, err := formats.ReadInstances(source, options)
	if err != nil {
		return nil, err
	}
	return &Data{Name: source, Count: len(instances), Files: []string{source}, items: itemsOf(source, instances)}, nil
}

// Instances makes a data set of instances in memory.
func Instances(name string, instances []*problem.Instance) *Data {
	return &Data{Name: name, Count: len(instances), items: itemsOf("", instances)}
}

// All yields the first Count instances. Lower Count to take a prefix.
func (d *Data) All() iter.Seq2[*problem.Instance, error] {
	return func(yield func(*problem.Instance, error) bool) {
		for next, err := range d.prefix() {
			if !yield(next.instance, err) {
				return
			}
		}
	}
}

// Batches is All in slices of up to 128 instances, which suit a network.
func (d *Data) Batches() iter.Seq2[[]*problem.Instance, error] {
	const size = 128
	return func(yield func([]*problem.Instance, error) bool) {
		var batch []*problem.Instance
		for instance, err := range d.All() {
			if err != nil {
				yield(nil, err)
				return
			}
			if batch = append(batch, instance); len(batch) == size {
				if !yield(batch, nil) {
					return
				}
				batch = nil
			}
		}
		if batch != nil {
			yield(batch, nil)
		}
	}
}

// Hold keeps the first Count instances in memory for later passes, if they take
// no more than about limit bytes. It returns how many they take.
func (d *Data) Hold(limit int) (bytes int) {
	var held []item
	for next, err := range d.prefix() {
		if err != nil { // The next pass reports it.
			return 0
		}
		if held, bytes = append(held, next), bytes+footprint(next.instance); bytes > limit {
			return 0
		}
	}
	d.items = func(yield func(item, error) bool) {
		for _, next := range held {
			if !yield(next, nil) {
				return
			}
		}
	}
	return bytes
}

func footprint(instance *problem.Instance) int {
	const overhead, perNode, perEntry, perEdge = 500, 32, 8, 24
	bytes := overhead + perNode*instance.Size() + perEntry*len(instance.Matrix)
	if instance.Graph != nil {
		bytes += perEdge * len(instance.Graph.Edges)
	}
	return bytes
}

func (d *Data) prefix() iter.Seq2[item, error] {
	return func(yield func(item, error) bool) {
		left := d.Count
		for next, err := range d.items {
			if left--; left < 0 || !yield(next, err) || err != nil {
				return
			}
		}
	}
}

func itemsOf(path string, instances []*problem.Instance) iter.Seq2[item, error] {
	return func(yield func(item, error) bool) {
		for _, instance := range instances {
			if !yield(item{instance, path, len(instances) == 1}, nil) {
				return
			}
		}
	}
}

func openSet(name string, options formats.Options) (*Data, error) {
	set, err := problem.ParseSet(name)
	if err != nil {
		return nil, err
	}
	if options.Format != "" || options.Rounding != "" || cmp.Or(options.Problem, set.Name) != set.Name {
		return nil, fmt.Errorf("%s is generated, and --format, --problem and --rounding apply only to files", name)
	}
	items := func(yield func(item, error) bool) {
		for instance, err := range set.Each() {
			if !yield(item{instance: instance}, err) {
				return
			}
		}
	}
	return &Data{Name: name, Count: set.Count, problem: set.Problem, items: items}, nil
}

// openFolder reads each file once to count and vet it, and keeps none.
func openFolder(folder string, options formats.Options) (*Data, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, err
	}
	data := &Data{Name: folder, Folder: true}
	for _, entry := range entries {
		path := filepath.Join(folder, entry.Name())
		if info, err := os.Stat(path); strings.HasPrefix(entry.Name(), ".") || err == nil && !info.Mode().IsRegular() {
			continue
		}
		instances, err := formats.ReadInstances(path, options)
		switch {
		case err == nil:
			data.Files = append(data.Files, path)
			data.Count += len(instances)
		case !errors.Is(err, formats.ErrNoInstance):
			data.Unreadable = append(data.Unreadable, Skip{entry.Name(), err.Error()})
		case !slices.Contains([]string{".sol", ".tour", ".md"}, strings.ToLower(filepath.Ext(path))):
			data.Unknown = append(data.Unknown, entry.Name())
		}
	}
	if data.Count == 0 && len(data.Unreadable) > 0 {
		return nil, errors.New(data.Unreadable[0].Reason)
	}
	if data.Count == 0 {
		return nil, fmt.Errorf("%s holds no instance files; folders inside it are not searched", folder)
	}
	data.items = itemsIn(data.Files, options)
	return data, nil
}

func itemsIn(files []string, options formats.Options) iter.Seq2[item, error] {
	return func(yield func(item, error) bool) {
		for _, path := range files {
			instances, err := formats.ReadInstances(path, options)
			if err != nil {
				yield(item{}, err)
				return
			}
			for next := range itemsOf(path, instances) {
				if !yield(next, nil) {
					return
				}
			}
		}
	}
}
