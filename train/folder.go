package train

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/gofrs/flock"

	"github.com/wend/wend/checkpoints"
	"github.com/wend/wend/configs"
	"github.com/wend/wend/internal/atomicfile"
	"github.com/wend/wend/nn"
	"github.com/wend/wend/problem"
	"github.com/wend/wend/rl"
)

const (
	configFile  = "config.toml"
	metricsFile = "metrics.csv"
	labelsFile  = "labels.jsonl"
	lockFile    = ".lock"
)

// folder is a run's directory, which one process at a time may hold.
type folder struct {
	dir  string
	lock *flock.Flock // nil for a rank that only reads
}

// openFolder takes the lock, which the system drops when the process dies.
func openFolder(dir string) (*folder, error) {
	if dir == "" {
		return nil, errors.New("a run needs a folder")
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, err
	}
	f := &folder{dir, flock.New(filepath.Join(dir, lockFile))}
	if locked, err := f.lock.TryLock(); err != nil {
		return nil, fmt.Errorf("cannot lock %s: %w", dir, err)
	} else if !locked {
		return nil, fmt.Errorf("another process is training in %s; stop it, or choose another folder", dir)
	}
	for _, name := range []string{checkpoints.Latest, checkpoints.Best, configFile} {
		atomicfile.Sweep(f.path(name))
	}
	return f, nil
}

func (f *folder) close() error {
	if f.lock == nil {
		return nil
	}
	return f.lock.Close()
}

func (f *folder) path(name string) string { return filepath.Join(f.dir, name) }

// load reads one of the folder's checkpoints, or returns nil if it is absent.
func (f *folder) load(name string) (*checkpoints.Checkpoint, error) {
	c, err := checkpoints.Load(f.path(name))
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return c, err
}

// checkUnused protects files that a new run would replace. A run writes its
// latest checkpoint first, so without one they are not its own.
func (f *folder) checkUnused() error {
	for _, name := range []string{checkpoints.Best, configFile, metricsFile} {
		if _, err := os.Lstat(f.path(name)); err == nil {
			return fmt.Errorf("a new run would overwrite %s, and there is no %s to resume from; choose another folder",
				f.path(name), checkpoints.Latest)
		}
	}
	return nil
}

// checkSame refuses a config that differs from the run's in more than its budget.
func (f *folder) checkSame(config, saved *configs.Run) error {
	// A key that a part has gained since the run began takes its default.
	_, problemErr := configs.Resolve(saved, "problem", &problem.Problems)
	_, modelErr := configs.Resolve(saved, "model", &nn.Encoders)
	_, rlErr := configs.Resolve(saved, "rl", &rl.Estimators)
	if err := cmp.Or(problemErr, modelErr, rlErr); err != nil {
		return fmt.Errorf("the run in %s: %w", f.dir, err)
	}
	var differences []string
	for _, d := range config.Differences(saved) {
		if d.Key != "train.steps" && d.Key != "train.time" {
			differences = append(differences, fmt.Sprintf("%s = %s (not %s)", d.Key, d.There, d.Here))
		}
	}
	if differences == nil {
		return nil
	}
	return fmt.Errorf("the run in %s has %s; only its budget can change, so choose another folder",
		f.dir, strings.Join(differences, ", "))
}

func (f *folder) writeConfig(config *configs.Run) error {
	return atomicfile.Write(f.path(configFile), func(w io.Writer) error {
		_, err := io.WriteString(w, config.TOML())
		return err
	})
}
