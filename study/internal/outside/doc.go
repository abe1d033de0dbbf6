// Package outside runs another program as a method: it writes an instance to a
// file, starts the program without a shell, and reads its solution.
package outside
