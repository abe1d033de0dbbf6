package checkpoints

import (
	"embed"

	"github.com/BurntSushi/toml"
)

//go:embed shipped
var shippedFiles embed.FS

// Description tells of a trained network that is part of the program. [Load]
// takes its name in place of a path.
type Description struct {
	Name string
	// Recipe is the commands that trained it, in order.
	Recipe []string
	// Compute is what they took, and Scores is what the network reaches.
	Compute string
	Scores  string
}

// Shipped lists the networks that are part of the program. A problem's policy
// has the problem's name.
func Shipped() []Description {
	var index struct{ Network []Description }
	if _, err := toml.DecodeFS(shippedFiles, "shipped/index.toml", &index); err != nil {
		panic(err)
	}
	return index.Network
}

func shippedNames() (names []string) {
	for _, network := range Shipped() {
		names = append(names, network.Name)
	}
	return names
}

// LoadShipped is Load for a shipped network, whatever files there are. If none
// has the name, the error wraps [io/fs.ErrNotExist].
func LoadShipped(name string) (*Checkpoint, error) {
	data, err := shippedFiles.ReadFile("shipped/" + name + ".safetensors")
	if err != nil {
		return nil, err
	}
	return parse(name, data)
}
