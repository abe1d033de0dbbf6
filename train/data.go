package train

import (
	"errors"
	"fmt"
	"hash/fnv"
	"io"
	"math"
	"slices"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/eval"
	"github.com/wend/wend/internal/show"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/problem/formats"
)

// heldOut is the largest share of the data that is kept for validation.
const heldOut = 0.1

// dataSet is the instances that train.data names, in memory.
type dataSet struct {
	training, validation []*problem.Instance
	// solutions has those that came with the instances.
	solutions map[*problem.Instance]problem.Solution
	// bySize and sizes describe the training instances.
	bySize map[int][]*problem.Instance
	sizes  configs.Size
	depots int // the nodes that a size does not count
	// unknown names the files of a folder that hold no instance.
	unknown []string
	// fingerprint tells apart the data of runs.
	fingerprint float64
}

// readData keeps some instances for validation. Where there are too few for
// that, all serve both purposes.
func readData(config *configs.Run, p problem.Problem) (*dataSet, error) {
	d := &dataSet{solutions: map[*problem.Instance]problem.Solution{}, bySize: map[int][]*problem.Instance{}}
	if sequential, ok := p.(problem.Sequential); ok {
		d.depots = min(sequential.Layout().Depot, 1)
	}
	all, err := d.read(config.Train.Data, formats.Options{Problem: config.Problem.Name}, p)
	if err != nil {
		return nil, err
	}
	stream.New(0, "held out").Shuffle(len(all), func(i, j int) { all[i], all[j] = all[j], all[i] })
	held := min(config.Train.Validation, int(heldOut*float64(len(all))))
	if d.validation, d.training = all[:held], all[held:]; held == 0 {
		d.validation = all
	}
	d.sizes.Min = math.MaxInt
	for _, instance := range d.training {
		size := d.sizeOf(instance)
		d.bySize[size] = append(d.bySize[size], instance)
		d.sizes = configs.Size{Min: min(d.sizes.Min, size), Max: max(d.sizes.Max, size)}
	}
	sum := fnv.New32a()
	for _, instance := range all {
		describe(sum, instance)
		fmt.Fprint(sum, d.solutions[instance].Routes)
	}
	d.fingerprint = float64(sum.Sum32())
	return d, nil
}

func (d *dataSet) sizeOf(instance *problem.Instance) int { return instance.Size() - d.depots }

// costUnit is how many times greater the data's costs are than they would be in
// the unit square. Under a limit on length a cost counts prizes, of up to 1 there.
func (d *dataSet) costUnit() (mean float64) {
	for _, instance := range d.training {
		unit := 1 / instance.UnitScale()
		if instance.MaxLength > 0 && instance.Prize != nil {
			unit = slices.Max(instance.Prize)
		}
		mean += unit / float64(len(d.training))
	}
	return mean
}

// summary is a line for the log, by which a user sees what was not picked up.
func (d *dataSet) summary() string {
	const listed = 3
	line := fmt.Sprintf("%s to train on, %d to validate on, %s given",
		show.Count(len(d.training), "instance"), len(d.validation), show.Count(len(d.solutions), "solution"))
	if len(d.unknown) > 0 {
		line += fmt.Sprintf("; no instance in %s, such as %s", show.Count(len(d.unknown), "file"), strings.Join(d.unknown[:min(listed, len(d.unknown))], ", "))
	}
	return line
}

// read returns valid instances, and notes the solutions beside their files.
func (d *dataSet) read(name string, options formats.Options, p problem.Problem) (all []*problem.Instance, err error) {
	data, err := eval.Open(name, options)
	if err != nil {
		return nil, err
	}
	if len(data.Unreadable) > 0 {
		return nil, errors.New(data.Unreadable[0].Reason)
	}
	if d.unknown = data.Unknown; data.Files == nil {
		for instance, err := range data.All() {
			if err != nil {
				return nil, err
			}
			all = append(all, instance)
		}
	}
	for _, path := range data.Files {
		instances, err := d.readFile(path, options, p)
		if err != nil {
			return nil, err
		}
		all = append(all, instances...)
	}
	if len(all) == 0 {
		return nil, fmt.Errorf("%s holds no instances", name)
	}
	return all, nil
}

func (d *dataSet) readFile(path string, options formats.Options, p problem.Problem) ([]*problem.Instance, error) {
	instances, err := formats.ReadInstances(path, options)
	if err != nil {
		return nil, err
	}
	for _, instance := range instances {
		if err := p.Validate(instance); err != nil {
			return nil, fmt.Errorf("%s: instance %s: %w", path, instance.Name, err)
		}
	}
	beside, ok := formats.SolutionBeside(path)
	if !ok || len(instances) != 1 {
		return instances, nil
	}
	answer, err := formats.ReadSolution(beside, instances[0])
	if err != nil {
		return nil, err
	}
	if _, err := p.Check(instances[0], answer.Solution); err != nil {
		return nil, fmt.Errorf("%s is infeasible: %w", beside, err)
	}
	d.solutions[instances[0]] = answer.Solution
	return instances, nil
}

// describe writes all that the solutions of a routing instance depend on.
func describe(w io.Writer, in *problem.Instance) {
	fmt.Fprint(w, in.Problem, in.Points, in.Z, in.Metric, in.Rounding, in.Matrix, in.Fixed, in.Demand, in.Capacity, in.Windows)
	fmt.Fprint(w, in.Prize, in.RealPrize, in.Penalty, in.MaxLength, in.MinPrize, in.Columns, in.Constants)
}
