package decode

import (
	"errors"
	"math"
	"math/rand/v2"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// Decoder is a way to find solutions with a policy. It holds only settings, so
// goroutines may share one.
type Decoder interface {
	// CheckKeys reports a setting that is out of range.
	CheckKeys() error
	// single reports whether the decoder follows just one path.
	single() bool
	// decode calls s.grow for each block of paths that it follows.
	decode(s *search) error
}

// Task is one instance to decode.
type Task struct {
	Problem  problem.Sequential
	Instance *problem.Instance
	Policy   Policy
	// Random may be nil for a decoder that does not sample.
	Random *rand.Rand
}

// Path is a complete sequence of moves.
type Path struct {
	Moves []int32
	// Cost is the final state's, which training minimises.
	Cost float64
	// LogProb is the log-probability of the moves at the decoder's temperature.
	LogProb float64
	// MoveLogProbs has each move's part of LogProb. It is nil from Follow.
	MoveLogProbs []float32
	// Imposed is the number of leading moves that the policy did not choose, and
	// that LogProb leaves out: 1 from Multistart, and otherwise 0.
	Imposed int
	// Gumbel, from StochasticBeam only, is LogProb with Gumbel noise added.
	Gumbel float64
}

// Admit refuses to choose among whole solutions of a stochastic problem, whose
// costs hold outcomes that nobody knows in advance. Views is the number of
// symmetric copies of an instance whose answers the caller will Merge.
func Admit(p problem.Sequential, decoder Decoder, views int) error {
	if problem.IsStochastic(p) && (views > 1 || !decoder.single()) {
		return errors.New("choosing among several solutions would see the future in a stochastic problem; " +
			"use greedy or sample:1, without augment")
	}
	return nil
}

func checkCount(k int) error {
	if k < 1 {
		return configs.Invalid("k", "must be at least 1, not %d", k)
	}
	return nil
}

// The range of temperatures keeps tempered log-probabilities finite in float32.
const minTemperature, maxTemperature = 1e-6, 1e6

func checkSampling(k int, temperature float64) error {
	if temperature < minTemperature || temperature > maxTemperature || math.IsNaN(temperature) {
		return configs.Invalid("temperature", "must be from %v to %v, not %v", minTemperature, maxTemperature, temperature)
	}
	return checkCount(k)
}
