package study

import (
	"embed"
	"errors"
	"io/fs"
	"path/filepath"
	"strings"

	"github.com/BurntSushi/toml"

	"github.com/wend/wend/configs"
)

//go:embed presets/*.toml
var presetFiles embed.FS

// Presets lists the embedded studies, with their titles.
func Presets() []configs.Preset {
	var presets []configs.Preset
	files, _ := presetFiles.ReadDir("presets") // The compiler has found it.
	for _, file := range files {
		var top struct{ Title string }
		if _, err := toml.DecodeFS(presetFiles, "presets/"+file.Name(), &top); err != nil {
			panic(err)
		}
		presets = append(presets, configs.Preset{Name: strings.TrimSuffix(file.Name(), ".toml"), Summary: top.Title})
	}
	return presets
}

// readStudy returns a preset's or a file's text, and the folder of its paths.
func readStudy(name string) (text, dir string, err error) {
	if file, err := presetFiles.ReadFile("presets/" + name + ".toml"); err == nil {
		return string(file), "", nil
	}
	text, err = configs.ReadFile(name)
	if errors.Is(err, fs.ErrNotExist) && !strings.ContainsAny(name, `./\`) {
		unknown := &configs.NameError{Kind: "study", Name: name}
		for _, preset := range Presets() {
			unknown.Known = append(unknown.Known, preset.Name)
		}
		err = unknown
	}
	return text, filepath.Dir(name), err
}
