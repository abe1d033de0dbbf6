package checkpoints

import (
	"fmt"
	"math"
	"strings"
)

// maxPadding bounds how much wider widen makes a network.
const maxPadding = 8

// pomo imports from github.com/yd-kwon/POMO (NEW_py_ver).
func (m *importer) pomo(argsPath string) error {
	m.model.OutputBias, m.model.GlimpseBias, m.model.GraphContext, m.model.PointerMap = true, true, false, false
	m.config.RL.Estimator, m.config.Train.Batch = "multistart", 64 // as it was trained, for fine-tuning
	norm, feedForward := "addAndNormalization", "feedForward"
	if m.has("encoder.embedding_depot.weight") {
		m.config.Problem.Name = "cvrp"
		norm, feedForward = "add_n_normalization_", "feed_forward"
		m.inputs("encoder.embedding_node", "encoder.embedding_depot")
	} else {
		m.inputs("encoder.embedding", "")
	}
	// All heads together have the inner width, which need not be the embeddings'.
	width, inner := m.model.Width, m.length("decoder.Wk.weight", 0)
	if err := m.pomoArgs(argsPath, inner); err != nil {
		return err
	}
	m.layers("encoder.layers.", "Wq.weight", func(to, from string) {
		m.pomoMaps(to+"attention.qkv", inner, from+"Wq", from+"Wk", from+"Wv")
		m.linear(to+"attention.out", from+"multi_head_combine", width, inner)
		m.norm(to+"attention_norm", from+norm+"1.norm")
		m.feedForward(to, from+feedForward+".W1", from+feedForward+".W2")
		m.norm(to+"feed_forward_norm", from+norm+"2.norm")
	})
	m.pomoMaps("decoder.keys", inner, "decoder.Wk", "decoder.Wv")
	if m.has("decoder.Wq_first.weight") {
		m.linear("decoder.first", "decoder.Wq_first", inner, width)
		m.linear("decoder.last", "decoder.Wq_last", inner, width)
	} else {
		m.context("decoder.Wq_last.weight", "", inner)
	}
	m.linear("decoder.out", "decoder.multi_head_combine", width, inner)
	if m.err != nil {
		return m.err
	}
	m.widen(inner)
	if _, ok := m.weights["decoder.first.weight"]; ok {
		// POMO never chooses a tour's first node, and any will do.
		m.weights["decoder.start"] = zeros(2 * m.model.Width)
	}
	return nil
}

// pomoArgs sets the heads and the clipping, which POMO does not save. They are
// those of its scripts, unless a file beside the weights has its model_params.
func (m *importer) pomoArgs(path string, inner int) error {
	args := struct {
		Heads int     `json:"head_num"`
		Clip  float64 `json:"logit_clipping"`
	}{Clip: m.model.Clip}
	if inner == 128 {
		args.Heads = 8
	}
	if err := readSettings(path, &args); err != nil {
		return err
	}
	width := max(inner, m.model.Width)
	if args.Heads < 1 || inner%args.Heads != 0 {
		return fmt.Errorf(`POMO does not save its number of heads; write it in %s, as {"head_num": 8}`, path)
	}
	size := inner / args.Heads
	if width%size != 0 || width > maxPadding*min(inner, m.model.Width) {
		return fmt.Errorf("%d heads of %d do not fit embeddings of width %d", args.Heads, size, m.model.Width)
	}
	m.model.Heads, m.model.Clip = width/size, args.Clip
	return nil
}

// pomoMaps stacks maps of the embeddings, each padded to the common width.
func (m *importer) pomoMaps(to string, inner int, from ...string) {
	common := max(inner, m.model.Width)
	var parts []Tensor
	for _, name := range from {
		if part := m.take(name+".weight", inner, m.model.Width); m.err == nil {
			parts = append(parts, part.padded(common, common))
		}
	}
	if m.err == nil {
		m.weights[to+".weight"] = stack(parts...)
	}
}

// widen makes the embeddings and the heads equally wide, as our model has them,
// by adding channels or heads that are zero throughout.
func (m *importer) widen(inner int) {
	width, common := m.model.Width, max(inner, m.model.Width)
	for name, tensor := range m.weights {
		shape := []int{common, common}[:len(tensor.Shape)]
		switch {
		case strings.HasSuffix(name, "qkv.weight"), name == "decoder.keys.weight", strings.HasSuffix(name, "up.bias"):
			continue
		case strings.HasSuffix(name, "up.weight"):
			shape[0] = tensor.Shape[0]
		case strings.HasSuffix(name, "down.weight"), strings.HasPrefix(name, "embed.") && len(shape) == 2, name == "decoder.scalars.weight":
			shape[1] = tensor.Shape[1]
		}
		m.weights[name] = tensor.padded(shape...)
	}
	// Logits are divided by the root of the width.
	scale := float32(math.Sqrt(float64(common) / float64(width)))
	for _, name := range []string{"decoder.out.weight", "decoder.out.bias"} {
		for i := range m.weights[name].Data {
			m.weights[name].Data[i] *= scale
		}
	}
	m.model.Width = common
}
