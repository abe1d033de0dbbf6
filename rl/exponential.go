package rl

import (
	"github.com/wend/wend/configs"
	"github.com/wend/wend/decode"
)

func init() {
	Estimators.Register("exponential", "samples against a moving average of the cost",
		func() Estimator { return &exponential{Samples: 1, Decay: 0.8} })
}

// exponential weighs samples against a moving average of the batches' mean
// costs. As in Kool et al. (2019), the average takes in the present batch
// first, which shrinks the gradient by a factor of 1 − (1 − Decay)/samples in
// the batch.
type exponential struct {
	Samples int     `toml:"samples"`
	Decay   float64 `toml:"decay"`

	average float64
	seen    float64 // instances so far
}

func (e *exponential) CheckKeys() error {
	if !(e.Decay >= 0 && e.Decay < 1) {
		return configs.Invalid("decay", "must be at least 0 and below 1, not %v", e.Decay)
	}
	return checkSamples(e.Samples, 1)
}

func (e *exponential) Decoder() decode.Decoder { return decode.Sample{K: e.Samples, Temperature: 1} }

func (e *exponential) Weigh(batch *Batch) error {
	mean := batch.MeanCost()
	if e.seen == 0 {
		e.average = mean
	}
	e.average = e.Decay*e.average + (1-e.Decay)*mean
	e.seen += float64(batch.Size())
	for _, group := range batch.Groups {
		group.subtract(e.average)
	}
	return nil
}

func (e *exponential) Save() State {
	return State{Numbers: map[string]float64{"average": e.average, "seen": e.seen}}
}

func (e *exponential) Restore(state State) error {
	return state.read(map[string]*float64{"average": &e.average, "seen": &e.seen})
}
