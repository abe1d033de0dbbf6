// Package pickle reads Python pickles from untrusted files. Nothing that a
// pickle names is run, and memory is proportional to the bytes it really has.
//
// Values are those of github.com/nlpodyssey/gopickle/types. They may share
// parts and hold cycles, so walk them to a fixed depth and never print them.
package pickle
