// Package benchmarks times all of wend: each method on each problem, each
// estimator, model shapes that no kernel was tuned for, and each file format.
//
//	go test ./benchmarks -bench . -benchtime 1x -timeout 0
//
// A case is stopped after -limit, and then reports the metric "stopped".
package benchmarks
