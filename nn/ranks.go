package nn

import "github.com/wend/wend/internal/mpi"

// Ranks is the processes of an MPI job, or nil for one process alone. When they
// train, each passes its share of a batch, in which instance i belongs to rank
// i mod size. All get the gradient and the statistics of the whole batch.
type Ranks = mpi.World

// JoinRanks returns the ranks of a process that mpirun or srun started as one of
// several, and nil in any other. Call it once, and their Leave before exiting.
func JoinRanks() (*Ranks, error) { return mpi.Join() }

// sumGradients turns each rank's part of the gradient into the whole.
func (w *weights) sumGradients(ranks *Ranks) error {
	if ranks == nil {
		return nil
	}
	grads := make([][]float32, len(w.params))
	for i, param := range w.params {
		grads[i] = param.Grad
	}
	return ranks.Sum32(grads...)
}

// pool turns the statistics of this rank's rows into those of all ranks' rows,
// and returns their number. In float64 the plain moments do not cancel.
func (s standard) pool(ranks *Ranks, rows int) int {
	if ranks == nil {
		return rows
	}
	count, sums, squares := []float64{float64(rows)}, make([]float64, len(s.mean)), make([]float64, len(s.mean))
	for j := range sums {
		mean := float64(s.mean[j])
		sums[j], squares[j] = count[0]*mean, count[0]*(float64(s.variance[j])+mean*mean)
	}
	check(ranks.Sum(count, sums, squares))
	for j := range sums {
		mean := sums[j] / count[0]
		s.mean[j], s.variance[j] = float32(mean), float32(max(squares[j]/count[0]-mean*mean, 0))
	}
	return int(count[0])
}
