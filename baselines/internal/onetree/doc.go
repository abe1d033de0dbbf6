// Package onetree is Held and Karp's relaxation of the travelling salesman
// problem. It gives a lower bound, and tells Lin-Kernighan which edges to try.
package onetree
