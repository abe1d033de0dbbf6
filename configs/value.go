package configs

import (
	"errors"
	"fmt"
	"math"
	"reflect"
	"strconv"
	"strings"
	"time"

	"github.com/BurntSushi/toml"
)

var durationType = reflect.TypeFor[time.Duration]()

// literal writes a value as TOML does. It is empty for a nil pointer.
func literal(value any) string {
	if text, ok := value.(Text); ok {
		return string(text)
	}
	if v := reflect.ValueOf(value); v.Kind() == reflect.Slice && v.Len() == 0 {
		return "[]"
	}
	line, err := toml.Marshal(map[string]any{"v": value})
	if err != nil {
		return fmt.Sprint(value)
	}
	return strings.TrimSpace(strings.TrimPrefix(string(line), "v = "))
}

// assign sets a field to the first reading of the value that fits its type.
func assign(key string, field reflect.Value, value any) error {
	var err error
	for _, reading := range readings(value, field.Kind()) {
		if err = decode(field, reading); err == nil {
			return nil
		}
	}
	if wanted := describe(field.Type()); wanted != "" {
		return Invalid(key, "must be %s, not %.100q", wanted, strings.Trim(literal(value), `"`))
	}
	if parse := (toml.ParseError{}); errors.As(err, &parse) {
		return Invalid(key, "is wrong: %s", parse.Message)
	}
	return Invalid(key, "cannot be %s", literal(value))
}

// readings lists what a value may mean to a field. 1e6 is also a whole number,
// and text is a number, any other TOML value, or a string.
func readings(value any, kind reflect.Kind) []any {
	switch value := value.(type) {
	case float64:
		if value == math.Trunc(value) && math.Abs(value) < 1<<53 {
			return []any{value, int64(value)}
		}
	case Text:
		var line struct{ V any }
		if _, err := decodeTOML("V = "+string(value), &line); err != nil {
			number, err := strconv.ParseFloat(string(value), 64)
			if err != nil {
				return []any{string(value)}
			}
			line.V = number
		}
		if kind == reflect.String {
			return []any{line.V, string(value)}
		}
		return append([]any{string(value)}, readings(line.V, kind)...)
	}
	return []any{value}
}

// decode converts by TOML's rules, less three that hide mistakes: a number as
// nanoseconds, a negative number as an unsigned one, and NaN or infinity.
func decode(field reflect.Value, value any) error {
	given := reflect.ValueOf(value)
	switch {
	case !given.IsValid(),
		given.CanInt() && given.Int() != 0 && field.Type() == durationType && given.Type() != durationType,
		given.CanInt() && given.Int() < 0 && field.CanUint(),
		given.CanFloat() && (math.IsNaN(given.Float()) || math.IsInf(given.Float(), 0)):
		return errors.ErrUnsupported
	case given.Type() == field.Type():
		field.Set(given)
		return nil
	}
	text, err := toml.Marshal(map[string]any{"V": value})
	if err != nil {
		return err
	}
	holder := reflect.New(reflect.StructOf([]reflect.StructField{{Name: "V", Type: field.Type()}}))
	if _, err := toml.Decode(string(text), holder.Interface()); err != nil {
		return err
	}
	field.Set(holder.Elem().Field(0))
	return nil
}

// describe names a type for a message. It is empty for a type that parses
// itself, whose own error says more.
func describe(t reflect.Type) string {
	_, parsesText := reflect.PointerTo(t).MethodByName("UnmarshalText")
	_, parsesTOML := reflect.PointerTo(t).MethodByName("UnmarshalTOML")
	switch zero := reflect.Zero(t); {
	case parsesText || parsesTOML:
		return ""
	case t == durationType:
		return `a duration such as "90s" or "2h"`
	case zero.CanInt():
		return "a whole number"
	case zero.CanUint():
		return "a whole number from 0 to 2^63−1"
	case zero.CanFloat():
		return "a finite number"
	case t.Kind() == reflect.Bool:
		return "true or false"
	case t.Kind() == reflect.String:
		return "a string"
	case t.Kind() == reflect.Pointer:
		return describe(t.Elem())
	case t == reflect.TypeFor[[]string]():
		return `a list such as ["a", "b"]`
	case t.Kind() == reflect.Slice:
		return "a list such as [1, 2]"
	}
	return ""
}
