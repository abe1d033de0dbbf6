package pickle

import (
	"errors"
	"reflect"
	"strings"
	"testing"

	"github.com/nlpodyssey/gopickle/types"
)

// [(1, 2.5), "a"] as Python writes it in protocols 0, 2 and 4.
var samples = []string{
	"(lp0\n(I1\nF2.5\ntp1\naVa\np2\na.",
	"\x80\x02]q\x00(K\x01G@\x04\x00\x00\x00\x00\x00\x00\x86q\x01X\x01\x00\x00\x00aq\x02e.",
	"\x80\x04\x95\x16\x00\x00\x00\x00\x00\x00\x00]\x94(K\x01G@\x04\x00\x00\x00\x00\x00\x00\x86\x94\x8c\x01a\x94e.",
}

func TestEachProtocolGivesTheValueAndTheRest(t *testing.T) {
	want := &types.List{&types.Tuple{1, 2.5}, "a"}
	for _, sample := range samples {
		got, rest, err := Load([]byte(sample+"rest"), Hooks{})
		if err != nil || !reflect.DeepEqual(got, want) || string(rest) != "rest" {
			t.Errorf("%q: got %v, %q, %v", sample, got, rest, err)
		}
	}
}

func TestSharedValueIsRepeated(t *testing.T) {
	want := &types.Tuple{&types.List{1}, &types.List{1}}
	for _, sample := range []string{"((lp0\nI1\nag0\ntp1\n.", "\x80\x02]q\x00K\x01ah\x00\x86q\x01.", "\x80\x04]\x94K\x01ah\x00\x86\x94."} {
		if got, _, err := Load([]byte(sample), Hooks{}); err != nil || !reflect.DeepEqual(got, want) {
			t.Errorf("%q: got %v, %v", sample, got, err)
		}
	}
}

func TestCallOfUnknownGlobalIsOnlyRecorded(t *testing.T) {
	got, _, err := Load([]byte("cbuiltins\nprint\n(Vhello\ntR."), Hooks{})
	want := &Object{Module: "builtins", Name: "print", Args: []Value{"hello"}}
	if err != nil || !reflect.DeepEqual(got, want) {
		t.Errorf("got %v, %v", got, err)
	}
}

func TestPanicInHookIsAnError(t *testing.T) {
	double := Func(func(args ...Value) (Value, error) { return 2 * args[0].(int), nil })
	hooks := Hooks{Class: func(_, _ string) (Value, bool) { return double, true }}
	if got, _, err := Load([]byte("cm\nf\n(K\x03tR."), hooks); got != 6 {
		t.Errorf("got %v, %v", got, err)
	}
	if _, _, err := Load([]byte("cm\nf\n)R."), hooks); err == nil {
		t.Error("a call without arguments passed")
	}
}

func TestOversizedPicklesAreRefusedBeforeLoading(t *testing.T) {
	const huge = "\x00\x00\x00\x00\x00\x01\x00\x00"
	for name, c := range map[string]struct {
		data string
		want error
	}{
		"bytes":                  {"\x8e" + huge + ".", errTruncated},
		"frame":                  {"\x95" + huge + ".", errTruncated},
		"no stop":                {"N", errTruncated},
		"marks":                  {strings.Repeat("(", 1000), errDeep},
		"tuples":                 {"N" + strings.Repeat("\x85", 1000) + ".", errDeep},
		"lists":                  {strings.Repeat("]", 1000) + strings.Repeat("a", 999) + ".", errDeep},
		"no mark":                {"]e.", errStack},
		"memo":                   {"Nr\xff\xff\xff\x7f.", errStack},
		"one string, many times": {"V" + strings.Repeat("a", 10_000) + "\np1\n(" + strings.Repeat("g1\n", 10_000) + "t)R.", errRepeats},
		"one list, many times":   {"]\x94(" + strings.Repeat("N", 10_000) + "e(" + strings.Repeat("h\x00", 10_000) + "l.", errRepeats},
		"doubling":               {"Nq\x00" + strings.Repeat("h\x00\x86q\x00", 40) + ".", errRepeats},
	} {
		if _, _, err := Load([]byte(c.data), Hooks{}); !errors.Is(err, c.want) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func FuzzLoadConsumesAPrefixOrFails(f *testing.F) {
	for _, sample := range samples {
		f.Add([]byte(sample))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		if _, rest, err := Load(data, Hooks{}); err == nil && data[len(data)-len(rest)-1] != stop {
			t.Errorf("%d bytes are left", len(rest))
		}
	})
}
