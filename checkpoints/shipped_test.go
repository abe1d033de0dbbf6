package checkpoints

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

func TestIndexDescribesTheShippedFilesWhichStaySmall(t *testing.T) {
	const limit = 20_000_000
	var described []string
	total := 0
	for _, network := range Shipped() {
		file := "shipped/" + network.Name + ".safetensors"
		data, err := shippedFiles.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		c, err := Load(network.Name)
		if err != nil || c.Config.Problem.Name != strings.TrimPrefix(network.Name, "heatmap-") || len(network.Recipe) == 0 {
			t.Errorf("%s, trained by %v, does not load as a network for its problem: %v", network.Name, network.Recipe, err)
		}
		described, total = append(described, file), total+len(data)
	}
	slices.Sort(described)
	if files, _ := fs.Glob(shippedFiles, "shipped/*.safetensors"); !slices.Equal(files, described) || total > limit {
		t.Errorf("the index describes %v, of %d bytes, and the files are %v", described, total, files)
	}
}

func TestRunComesBeforeAShippedNameAndOtherFoldersDoNot(t *testing.T) {
	t.Chdir(t.TempDir())
	if err := os.Mkdir("tsp", 0o750); err != nil {
		t.Fatal(err)
	}
	if c, err := Load("tsp"); err != nil || c.Path != "tsp" {
		t.Fatalf("beside a folder with no run: %v", err)
	}
	if err := sample().Save(filepath.Join("tsp", Latest)); err != nil {
		t.Fatal(err)
	}
	if c, err := Load("tsp"); err != nil || !same(c, sample()) {
		t.Errorf("beside a run: %v", err)
	}
}
