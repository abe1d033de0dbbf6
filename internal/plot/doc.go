// Package plot draws solutions and charts as SVG, PDF or PNG. It uses gonum/plot's
// canvases alone: the root package parses twelve fonts whenever a program starts.
package plot
