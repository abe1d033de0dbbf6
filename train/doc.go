// Package train trains policies and heatmap networks: the loop with its run
// folder, the sources of instances and labels, the optimisers, the schedule
// of the learning rate, and the metrics.
//
// [Run] is what `wend train` does. A [Stepper] takes single steps and touches no
// files, for a loop of your own.
//
// With a budget in steps, a config determines every bit of the checkpoints on
// one kind of processor, whatever the number of threads and however often the
// run is stopped or killed.
package train
