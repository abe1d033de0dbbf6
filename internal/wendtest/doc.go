// Package wendtest runs wend's commands in tests: those of the examples, and
// those that the manual shows.
package wendtest
