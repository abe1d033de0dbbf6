// Package nn holds the networks: the attention encoder-decoder of Kool et al.
// (2019), a critic, and the gated graph network behind heatmaps. Each is a
// Gorgonia graph whose nodes are a few fused operations, each with its forward
// and backward pass side by side in a file of its own. Gorgonia owns the
// topology and the schedule.
//
// A node's value is a matrix that carries its own size, so one graph serves
// every batch. Activations have a row for each node of each instance. Weights
// are (out, in), as in PyTorch. What is computed from weights alone is kept
// until they change, and shared by all of a model's graphs.
//
// To add an encoder, write it with the methods of [Graph] and register it in
// [Encoders]. [Graph.Stock] makes a layer of Gorgonia's own operations.
package nn
