// Package heldkarp bounds the shortest tour from below, so that a gap can be
// stated where no optimum is known.
package heldkarp
