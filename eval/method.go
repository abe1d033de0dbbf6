package eval

import (
	"context"
	"math/rand/v2"
	"reflect"
	"time"

	"github.com/wend/wend/configs"
	"github.com/wend/wend/problem"
)

// Methods holds every way to solve an instance. A method is a pointer to a
// struct whose toml-tagged fields are the keys of its spec. If it has a method
// MainKey() string, that names the key which "name:value" sets.
var Methods = configs.Registry[Method]{Kind: "method"}

// Method is a Constructor, an Improver or both. One value serves many
// instances at once, so it must not change while it works.
type Method interface {
	// Fits reports whether the method solves the problem registered as name.
	Fits(name string, p problem.Problem) bool
}

// Constructor is a method that can begin a chain.
type Constructor interface {
	Method
	// Solve builds a solution. When ctx ends it returns its best so far, or
	// ctx's error if it has none.
	Solve(ctx context.Context, task Task) (problem.Solution, error)
}

// Improver is a method that can follow another. At the head of a chain it
// starts from a random solution, unless it is also a Constructor.
type Improver interface {
	Method
	// Improve returns a solution no worse than start, which it may modify.
	// When ctx ends it returns its best so far, and no error.
	Improve(ctx context.Context, task Task, start problem.Solution) (problem.Solution, error)
}

// Task is one method's work on one instance.
type Task struct {
	Problem problem.Problem
	// Instance has passed Problem.Validate, and must not be modified.
	Instance *problem.Instance
	// Rand depends only on the seed, the instance's place in its data set and
	// the method's place in its chain.
	Rand *rand.Rand
	// Threads is how many cores are free for this instance, at least 1.
	Threads int
	// Time is the chain's budget, which ends the context. If it is not zero, a
	// search that has a default number of iterations runs on until then.
	Time time.Duration

	heat func(context.Context) (*problem.Heatmap, error)
}

// as returns a problem that is exactly a T, given by value or by pointer. One that
// embeds a T may have other rules, and is not.
func as[T problem.Problem](p problem.Problem) (value T, ok bool) {
	if pointer, ok := any(p).(*T); ok {
		return *pointer, true
	}
	value, ok = p.(T)
	return value, ok
}

func is[T problem.Problem](p problem.Problem) bool {
	_, ok := as[T](p)
	return ok
}

// concreteType is the same for a problem and a pointer to it.
func concreteType(p problem.Problem) reflect.Type { return reflect.Indirect(reflect.ValueOf(p)).Type() }

// sequential is embedded by the methods that need only a problem's rules.
type sequential struct{}

// Fits accepts any problem that is solved one move at a time.
func (sequential) Fits(_ string, p problem.Problem) bool {
	_, ok := p.(problem.Sequential)
	return ok
}
