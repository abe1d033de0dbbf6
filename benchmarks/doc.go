// Package benchmarks times all of wend: each method on each problem, each
// estimator, model shapes that no kernel was tuned for, and each file format.
//
//	go test ./benchmarks -bench . -benchtime 1x -timeout 0
//
// A case is stopped after -limit. It then reports the metric "late-ms", the time
// that it took to stop. A case that refuses its input is skipped; -v says why.
package benchmarks
