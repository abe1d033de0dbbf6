package train

import (
	"bytes"
	"errors"
	"fmt"
	"time"
)

// leads says whether this process is the one that writes the run's files.
func (s *Stepper) leads() bool { return s.ranks.Rank() == 0 }

// setElapsed takes rank 0's clock where the schedule and the end depend on it.
func (s *Stepper) setElapsed(elapsed time.Duration) error {
	if s.elapsed = elapsed; s.ranks == nil || s.config.Train.Time == 0 {
		return nil
	}
	clock := []float64{0}
	if s.leads() {
		clock[0] = float64(elapsed)
	}
	if err := s.ranks.Sum(clock); err != nil {
		return err
	}
	s.elapsed = time.Duration(clock[0])
	return nil
}

// checkAlike refuses ranks that would not take the same steps.
func (l *loop) checkAlike(resumed bool) error {
	if l.ranks == nil {
		return nil
	}
	own := fmt.Append(nil, l.folder.dir, l.config.TOML(), resumed, l.steps, fingerprint(l.weights()))
	if l.source.data != nil {
		own = fmt.Append(own, l.source.data.fingerprint)
	}
	all, err := l.ranks.Concat(own)
	if err == nil && !bytes.Equal(all, bytes.Repeat(own, l.ranks.Size())) {
		return errors.New("the ranks differ in their config, data or folder; give them one command and a shared file system, " +
			"or set WEND_MPI=off for runs that are apart")
	}
	return err
}
