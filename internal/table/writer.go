package table

import (
	"fmt"
	"sort"
)

// A sink takes a table's blocks in order, and owns each that it is given.
type sink interface {
	put(upper string, block []byte) error
	finish() (*Table, error)
	abort()
}

// A Writer builds a table from entries in rising key order.
type Writer struct {
	sink        sink
	lower, last string
	entries     []byte
}

// NewMemory returns a Writer whose table stays in memory.
func NewMemory() *Writer { return &Writer{sink: &memory{}} }

// Add appends an entry. Its key must be greater than the one before.
func (w *Writer) Add(key, value string) error {
	if len(key) > MaxKey {
		return fmt.Errorf("a key is longer than %d bytes: %.40q", MaxKey, key)
	}
	// A large entry gets a block of its own, so that its neighbours are read without it.
	if len(w.entries) > 0 && len(w.entries)+len(key)+len(value) > blockSize {
		if err := w.flush("k" + w.last); err != nil {
			return err
		}
	}
	w.entries, w.last = AppendField(AppendField(w.entries, key), value), key
	return nil
}

func (w *Writer) flush(upper string) error {
	b := make([]byte, 4, 10+len(w.lower)+len(upper)+len(w.entries))
	b = append(AppendField(AppendField(b, w.lower), upper), w.entries...)
	Seal(b)
	w.lower, w.entries = upper, w.entries[:0]
	return w.sink.put(upper, b)
}

// Finish completes the table and opens it for reading.
func (w *Writer) Finish() (*Table, error) {
	if err := w.flush(lastUpper); err != nil {
		return nil, err
	}
	return w.sink.finish()
}

// Abort discards a table that was not finished. It does nothing after Finish has succeeded.
func (w *Writer) Abort() { w.sink.abort() }

type memory struct {
	uppers, blocks []string
}

func (m *memory) put(upper string, block []byte) error {
	m.uppers, m.blocks = append(m.uppers, upper), append(m.blocks, string(block[4:]))
	return nil
}

func (m *memory) seek(upper string) (string, error) {
	return m.blocks[sort.SearchStrings(m.uppers, upper)], nil
}

func (m *memory) finish() (*Table, error) { return &Table{name: "memory", blocks: m}, nil }
func (m *memory) abort()                  {}
func (m *memory) close() error            { return nil }
