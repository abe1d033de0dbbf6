package eval

import (
	"errors"
	"fmt"
	"strings"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// stage is one method of a chain, with its keys set.
type stage struct {
	name   string
	spec   string
	method Method
}

// parseChain reads "name[:main][,key=value]..." joined by "+".
func parseChain(spec string) ([]stage, error) {
	var chain []stage
	for text := range strings.SplitSeq(spec, "+") {
		next, err := parseStage(text)
		if err != nil {
			return nil, err
		}
		if _, improves := next.method.(Improver); len(chain) > 0 && !improves {
			return nil, fmt.Errorf("%s builds a solution from nothing, so it cannot follow %s", next.name, chain[len(chain)-1].name)
		}
		chain = append(chain, next)
	}
	return chain, nil
}

func parseStage(text string) (stage, error) {
	fields := strings.Split(text, ",")
	name, main, hasMain := strings.Cut(fields[0], ":")
	name = strings.TrimSpace(name)
	if name == "" {
		return stage{}, errors.New("a method's name is missing; write name[:value][,key=value], chained with +")
	}
	method, err := Methods.New(name, nil)
	if err != nil {
		return stage{}, err
	}
	settings := fields[1:]
	if hasMain {
		keyed, ok := method.(interface{ MainKey() string })
		if !ok {
			return stage{}, fmt.Errorf("method %s takes no value after a colon", name)
		}
		settings = append(settings, keyed.MainKey()+"="+main)
	}
	keys, err := configs.ParseKeys(settings...)
	if err != nil {
		return stage{}, fmt.Errorf("method %s: %w", name, err)
	}
	method, err = Methods.New(name, keys)
	return stage{name, strings.TrimSpace(text), method}, err
}

func specOf(chain []stage) string {
	specs := make([]string, len(chain))
	for i, s := range chain {
		specs[i] = s.spec
	}
	return strings.Join(specs, "+")
}

// MethodsFor lists the registered methods that fit a problem.
func MethodsFor(name string, p problem.Problem) []string {
	var names []string
	for _, candidate := range Methods.Names() {
		if method, err := Methods.New(candidate, nil); err == nil && method.Fits(name, p) {
			names = append(names, candidate)
		}
	}
	return names
}

// checkFit names the first method of a chain that does not fit a problem.
func checkFit(chain []stage, name string, p problem.Problem) error {
	for _, s := range chain {
		if s.method.Fits(name, p) {
			continue
		}
		if others := MethodsFor(name, p); others != nil {
			return fmt.Errorf("method %s does not solve %s; these do: %s", s.name, name, strings.Join(others, ", "))
		}
		return fmt.Errorf("no method solves %s; give it the methods of problem.Sequential, or register a method for it", name)
	}
	return nil
}
