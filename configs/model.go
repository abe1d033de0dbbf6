package configs

// Model is the [model] table: the shape of a network. A heatmap's has only
// Width and Layers.
type Model struct {
	// Encoder names a registered encoder.
	Encoder string `toml:"encoder"`
	// Width is the length of a node's embedding, and a multiple of Heads.
	Width int `toml:"width"`
	Heads int `toml:"heads"`
	// Layers is the depth of the encoder.
	Layers int `toml:"layers"`
	// Hidden is the inner width of a feed-forward block.
	Hidden int `toml:"hidden"`
	// Normalization is "batch" or "instance".
	Normalization string `toml:"normalization"`
	// Clip bounds the logits as Clip·tanh.
	Clip float64 `toml:"clip"`
	// QKVBias and OutputBias add biases to the encoder's attention maps, and
	// GlimpseBias to the decoder's output map.
	QKVBias     bool `toml:"qkv_bias"`
	OutputBias  bool `toml:"output_bias"`
	GlimpseBias bool `toml:"glimpse_bias"`
	// GraphContext puts the mean embedding in the decoder's query.
	GraphContext bool `toml:"graph_context"`
	// PointerMap gives the pointer keys a map of their own. Without it they
	// are the embeddings themselves.
	PointerMap bool `toml:"pointer_map"`
	// Distances adds a learned multiple of the distance between two nodes to
	// attention scores and logits. Problems given as a matrix always have it.
	Distances bool `toml:"distances"`
	// Local implies Distances. It also tells the encoder what lies around each
	// node, and the decoder the length and the heading of each move.
	Local bool `toml:"local"`
	// Keys are the table's other keys, which belong to the encoder.
	Keys Keys `toml:"-"`
}

// DefaultModel is the Attention Model of Kool et al. (2019).
func DefaultModel() Model {
	return Model{
		Encoder: "attention", Width: 128, Heads: 8, Layers: 3, Hidden: 512,
		Normalization: "batch", Clip: 10, GraphContext: true, PointerMap: true,
	}
}
