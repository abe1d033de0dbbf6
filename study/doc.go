// Package study compares methods on data sets, as one TOML file describes them.
//
// [Load] reads a study and reports its mistakes. [Study.Run] trains its runs and
// evaluates its cells, each of which is one method with one seed on one data
// set. A finished cell is stored under a hash of its settings, data, weights
// and program, so only new or changed cells cost time. The [Result] has the
// statistics, and the study's folder has them as tables, plots and a report.
package study
