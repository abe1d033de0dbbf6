// Package kernel holds the arithmetic of the networks: matrix products,
// softmax and a few elementwise passes. Each has a portable form and faster
// ones in assembly, chosen when the program starts. All run on one thread.
// The EDAs' kernels, on [Bits], sample and count 256 bit strings at once.
//
// Attention works on eight heads at once. A row of queries is stored as
// (dimension, head), so that one vector holds one dimension of all eight.
// A score is a vector of these "lanes" too, so neither products nor softmax need
// a sum across a vector or any padding of the nodes. Fewer heads take several
// lanes each, whose scores [SumLanes] adds up.
package kernel

//go:generate go run -C generate . -out ../kernels_amd64.s -stubs ../kernels_amd64.go -pkg kernel
