package pickle

import (
	"bytes"
	"errors"
	"fmt"
	"strconv"
)

// maxDigits bounds the bytes of one integer, which takes quadratic time to decode.
const maxDigits = 1 << 10

var (
	errTruncated = errors.New("the pickle is cut short, or claims more bytes than it has")
	errStack     = errors.New("damaged pickle: its stack does not add up")
)

// An opcode's operands are lines of text, or fixed bytes, or counted bytes
// after a little-endian count of the given width. It takes pops values, after
// all above the last mark if marked, and then has one of the effects below.
type opcode struct {
	lines, fixed, count int
	pops                int
	marked              bool
	effect              effect
}

type effect uint8

const (
	unknown effect = iota
	push           // a new value that holds what was taken
	fill           // the top value receives what was taken
	store          // the top value goes into the memo
	repeat         // a value comes from the memo
	none
	mark
)

// opcodes follows Python's pickletools module, without out-of-band buffers,
// extensions and DUP, which Python never writes.
var opcodes = func() (table [256]opcode) {
	for codes, op := range map[string]opcode{
		"(":                   {effect: mark},
		"N])}\x88\x89\x8f":    {effect: push},
		"FILSVP":              {effect: push, lines: 1},
		"c":                   {effect: push, lines: 2},
		"i":                   {effect: push, lines: 2, marked: true},
		"K":                   {effect: push, fixed: 1},
		"M":                   {effect: push, fixed: 2},
		"J":                   {effect: push, fixed: 4},
		"G":                   {effect: push, fixed: 8},
		"UC\x8a\x8c":          {effect: push, count: 1},
		"TXB\x8b":             {effect: push, count: 4},
		"\x8d\x8e\x96":        {effect: push, count: 8},
		"Q\x85":               {effect: push, pops: 1},
		"R\x81\x86\x93":       {effect: push, pops: 2},
		"\x87\x92":            {effect: push, pops: 3},
		"dlto\x91":            {effect: push, marked: true},
		"ab":                  {effect: fill, pops: 1},
		"s":                   {effect: fill, pops: 2},
		"eu\x90":              {effect: fill, marked: true},
		"\x98":                {effect: none},
		"0.":                  {effect: none, pops: 1},
		"1":                   {effect: none, marked: true},
		"\x80":                {effect: none, fixed: 1},
		"\x94":                {effect: store},
		"p":                   {effect: store, lines: 1},
		"q":                   {effect: store, fixed: 1},
		"r":                   {effect: store, fixed: 4},
		"g":                   {effect: repeat, lines: 1},
		"h":                   {effect: repeat, fixed: 1},
		"j":                   {effect: repeat, fixed: 4},
		string([]byte{frame}): {effect: none, count: 8},
	} {
		for _, code := range []byte(codes) {
			table[code] = op
		}
	}
	return table
}()

const (
	frame    = 0x95
	stop     = '.'
	longText = 'L'
	long4    = 0x8b
)

// scan finds the end of the pickle at the start of data, and checks its
// lengths, nesting and repetition, which gopickle takes on trust. It builds no value.
func scan(data []byte) (end int, err error) {
	s := stack{room: max(maxRepetition*len(data), smallRepetition)}
	for end < len(data) {
		code := data[end]
		op := &opcodes[code]
		if op.effect == unknown {
			return 0, fmt.Errorf("damaged pickle: byte %d is no instruction", end)
		}
		size, err := op.operands(data[end+1:])
		if err != nil {
			return 0, err
		}
		if (code == longText || code == long4) && size > maxDigits {
			return 0, fmt.Errorf("the pickle has an integer of more than %d bytes", maxDigits)
		}
		if code == frame { // Its bytes are the instructions that follow.
			size = op.count
		}
		index := uint64(s.stored)
		if (op.effect == store || op.effect == repeat) && size > 0 {
			if index = op.index(data[end+1:][:size]); index > uint64(len(data)) {
				return 0, errStack
			}
		}
		end += 1 + size
		if err := s.apply(op, 1+size, int(index)); err != nil || code == stop {
			return end, err
		}
	}
	return 0, errTruncated
}

// operands returns how many of the bytes after an opcode belong to it.
func (op *opcode) operands(data []byte) (int, error) {
	size := op.fixed + op.count
	for range op.lines {
		length := bytes.IndexByte(data[size:], '\n')
		if length < 0 {
			return 0, errTruncated
		}
		size += length + 1
	}
	if size > len(data) {
		return 0, errTruncated
	}
	claimed := littleEndian(data[:op.count])
	if claimed > uint64(len(data)-size) {
		return 0, errTruncated
	}
	return size + int(claimed), nil
}

// index reads an operand that is a place in the memo.
func (op *opcode) index(operand []byte) uint64 {
	if op.lines == 0 {
		return littleEndian(operand)
	}
	index, _ := strconv.ParseInt(string(operand[:len(operand)-1]), 10, 64) // The unpickler reports bad digits.
	return uint64(index)
}

func littleEndian(data []byte) (value uint64) {
	for i, b := range data {
		value |= uint64(b) << (8 * i)
	}
	return value
}
