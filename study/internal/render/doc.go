// Package render writes tables for terminals, Markdown, LaTeX and HTML. It takes
// plain text, and escapes all of it.
package render
