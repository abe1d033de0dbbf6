package train

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"math/rand/v2"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/stream"
	"github.com/wend/wend/internal/team"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
)

// source draws the instances of a run, from the problem's generator or from
// the user's data.
type source struct {
	config  configs.Problem
	problem problem.Problem
	// variants are the problem with other keys for its generator.
	variants []problem.Problem
	data     *dataSet // nil where instances are generated
	team     *team.Team
}

// newSource reads the config's data, if it has any, whose sizes then replace
// the config's.
func newSource(config *configs.Run, p problem.Problem, workers *team.Team) (s *source, err error) {
	s = &source{problem: p, team: workers}
	for _, changes := range config.Problem.Variants {
		variant, err := vary(config.Problem, changes)
		if err != nil {
			return nil, config.Locate("problem", configs.Invalid("variants", "has %q, but %v", changes, err))
		}
		s.variants = append(s.variants, variant)
	}
	if config.Train.Data != "" {
		if s.data, err = readData(config, p); err != nil {
			return nil, fmt.Errorf("train.data: %w", err)
		}
		config.Problem.Size = s.data.sizes
	}
	s.config = config.Problem
	return s, config.Check()
}

func vary(config configs.Problem, changes string) (problem.Problem, error) {
	changed, err := configs.ParseKeys(strings.FieldsFunc(changes, func(r rune) bool { return r == ',' })...)
	if err != nil {
		return nil, err
	}
	keys := configs.Keys{}
	maps.Copy(keys, config.Keys)
	maps.Copy(keys, changed)
	return problem.Problems.New(config.Name, keys)
}

func (s *source) size(random *rand.Rand) int {
	if s.data != nil {
		return s.data.sizeOf(pick(s.data.training, random))
	}
	sizes, skew := s.config.Size, s.config.Skew
	for {
		size := sizes.Min + random.IntN(sizes.Max-sizes.Min+1)
		if skew == 0 || random.Float64() < math.Pow(float64(sizes.Min)/float64(size), skew) {
			return size
		}
	}
}

// draw takes a size that the source has.
func (s *source) draw(size int, random *rand.Rand) (*problem.Instance, error) {
	if s.data != nil {
		return pick(s.data.bySize[size], random), nil
	}
	generator := s.problem
	if len(s.variants) > 0 {
		generator = pick(s.variants, random)
	}
	instance, err := problem.Generate(generator, size, random)
	if err != nil {
		return nil, fmt.Errorf("generating %s of size %d: %w", s.config.Name, size, err)
	}
	instance.Problem = s.config.Name
	return instance, nil
}

func pick[T any](choices []T, random *rand.Rand) T { return choices[random.IntN(len(choices))] }

// batch draws a step's instances, which all have one size. With ranks it draws
// only this one's share, and leaves the rest nil.
func (s *source) batch(seed uint64, step, count int, ranks *nn.Ranks) ([]*problem.Instance, error) {
	size := s.size(stream.New(seed, "size", step))
	instances, errs := make([]*problem.Instance, count), make([]error, count)
	s.team.For(ranks.Count(count), func(_, own int) {
		i := own*ranks.Size() + ranks.Rank()
		instances[i], errs[i] = s.draw(size, stream.New(seed, "instance", step, i))
	})
	return instances, cmp.Or(errs...)
}

// mixed draws instances that each have a size of their own.
func (s *source) mixed(random *rand.Rand, count int) ([]*problem.Instance, error) {
	instances := make([]*problem.Instance, count)
	for i := range instances {
		var err error
		if instances[i], err = s.draw(s.size(random), random); err != nil {
			return nil, err
		}
	}
	return instances, nil
}

// numbered is an instance of a fixed list: the data, or an endless one of the seed's.
func (s *source) numbered(seed uint64, index int) (*problem.Instance, error) {
	if s.data != nil {
		return s.data.training[index], nil
	}
	random := stream.New(seed, "example", index)
	return s.draw(s.size(random), random)
}

// validation gives the same instances whatever the run's seed.
func (s *source) validation(count int) ([]*problem.Instance, error) {
	if s.data != nil {
		return s.data.validation, nil
	}
	return s.mixed(stream.New(0, "validation"), count)
}
