// Package table keeps sorted, immutable, checksummed key-value tables.
//
// A table file is a bbolt database with one bucket, "blocks". Each value is a
// block of about 2 KB that holds consecutive entries:
//
//	block = crc32c(rest) field(lower) field(upper) entry*
//	entry = field(key) field(value)
//	field = uvarint(length) bytes
//
// The checksum is four bytes, little-endian. A block's bbolt key is upper: "k"
// and its last key, or "z" for the last block. lower is the upper of the block
// before. So a reader can tell that the block it was led to is the one that
// covers the key it sought, and damage to bbolt's own pages cannot pass for an
// absent key.
package table

import (
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"sync/atomic"
)

// MaxKey is the greatest length of a key.
const MaxKey = 16 << 10

const (
	blockSize = 2000
	lastUpper = "z"
)

// ErrDamaged is returned when a table's bytes are not those that were written.
var ErrDamaged = errors.New("damaged file")

// blocks is where a table's blocks are kept: a file, or memory.
type blocks interface {
	// seek returns the first block whose upper bound is not less than upper.
	seek(upper string) (string, error)
	close() error
}

// A Table is open for reading. It is safe for concurrent use.
type Table struct {
	name   string
	blocks blocks
	recent [4]atomic.Pointer[block] // reads come back to the same few blocks
	turn   atomic.Uint32
}

type block struct {
	lower, upper, entries string
}

func (b *block) covers(upper string) bool { return b != nil && b.lower < upper && upper <= b.upper }

// Close releases the file. Strings that were read from it stay valid.
func (t *Table) Close() error { return t.blocks.close() }

func (t *Table) blockFor(upper string) (*block, error) {
	for i := range t.recent {
		if b := t.recent[i].Load(); b.covers(upper) {
			return b, nil
		}
	}
	rest, err := t.blocks.seek(upper)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", t.name, err)
	}
	var b block
	b.lower, rest = CutField(rest)
	b.upper, b.entries = CutField(rest)
	if !b.covers(upper) {
		return nil, fmt.Errorf("%s: %w: a block is missing", t.name, ErrDamaged)
	}
	t.recent[t.turn.Add(1)%uint32(len(t.recent))].Store(&b)
	return &b, nil
}

// Get returns the value of key.
func (t *Table) Get(key string) (value string, ok bool, err error) {
	c := scan{table: t, prefix: key, from: key}
	if c.Next() && c.key == key {
		return c.value, true, nil
	}
	return "", false, c.err
}

// A Cursor steps through entries in key order. After Next returns false, Err tells why.
type Cursor interface {
	Next() bool
	Entry() (key, value string)
	Err() error
}

// Scan returns the entries whose keys start with prefix and are not less than from.
func (t *Table) Scan(prefix, from string) Cursor {
	return &scan{table: t, prefix: prefix, from: max(prefix, from)}
}

type scan struct {
	table        *Table
	prefix, from string
	block        *block
	rest         string
	key, value   string
	err          error
}

func (c *scan) Next() bool {
	for c.rest != "" || c.nextBlock() {
		c.key, c.rest = CutField(c.rest)
		c.value, c.rest = CutField(c.rest)
		if c.key >= c.from {
			return strings.HasPrefix(c.key, c.prefix)
		}
	}
	return false
}

func (c *scan) nextBlock() bool {
	switch {
	case c.err != nil:
		return false
	case c.block == nil:
		c.block, c.err = c.table.blockFor("k" + c.from)
	case c.block.upper == lastUpper:
		return false
	default:
		c.block, c.err = c.table.blockFor(c.block.upper + "\x00")
	}
	if c.err == nil {
		c.rest = c.block.entries
	}
	return c.rest != ""
}

func (c *scan) Entry() (key, value string) { return c.key, c.value }
func (c *scan) Err() error                 { return c.err }

// AppendField appends s with its length before it.
func AppendField(b []byte, s string) []byte {
	return append(binary.AppendUvarint(b, uint64(len(s))), s...)
}

// CutField returns the field that starts s, and what follows it.
func CutField(s string) (field, rest string) {
	n, s := CutUvarint(s)
	n = min(n, uint64(len(s)))
	return s[:n], s[n:]
}

// CutUvarint is binary.Uvarint for a string. It returns what follows the number.
func CutUvarint(s string) (n uint64, rest string) {
	for i := range len(s) {
		n |= uint64(s[i]&0x7f) << (7 * i)
		if s[i] < 0x80 {
			return n, s[i+1:]
		}
	}
	return 0, ""
}

// Seal fills the first four bytes of b with the checksum of the rest.
func Seal(b []byte) {
	binary.LittleEndian.PutUint32(b, crc32.Checksum(b[4:], crc32.MakeTable(crc32.Castagnoli)))
}

// Unseal returns what follows the checksum that Seal wrote, if it is intact.
func Unseal(b []byte) ([]byte, error) {
	if len(b) < 4 || binary.LittleEndian.Uint32(b) != crc32.Checksum(b[4:], crc32.MakeTable(crc32.Castagnoli)) {
		return nil, fmt.Errorf("%w: wrong checksum", ErrDamaged)
	}
	return b[4:], nil
}
