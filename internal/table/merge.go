package table

import "container/heap"

// Merge returns the entries of all cursors in key order. Equal keys all appear,
// in the order of their cursors.
func Merge(cursors ...Cursor) Cursor {
	if len(cursors) == 1 {
		return cursors[0]
	}
	return &merge{unstarted: cursors}
}

type merge struct {
	unstarted []Cursor
	heads     heads
	err       error
}

type head struct {
	Cursor
	order int
	key   string
}

func (m *merge) Next() bool {
	if len(m.heads) > 0 {
		if m.step(m.heads[0]) {
			heap.Fix(&m.heads, 0)
		} else {
			heap.Pop(&m.heads)
		}
	}
	for i, c := range m.unstarted {
		if h := (&head{Cursor: c, order: i}); m.step(h) {
			heap.Push(&m.heads, h)
		}
	}
	m.unstarted = nil
	return m.err == nil && len(m.heads) > 0
}

func (m *merge) step(h *head) bool {
	if h.Next() {
		h.key, _ = h.Entry()
		return true
	}
	if m.err == nil {
		m.err = h.Err()
	}
	return false
}

func (m *merge) Entry() (key, value string) { return m.heads[0].Entry() }
func (m *merge) Err() error                 { return m.err }

type heads []*head

func (h heads) Len() int      { return len(h) }
func (h heads) Swap(i, j int) { h[i], h[j] = h[j], h[i] }
func (h *heads) Push(x any)   { *h = append(*h, x.(*head)) }

func (h heads) Less(i, j int) bool {
	if h[i].key == h[j].key {
		return h[i].order < h[j].order
	}
	return h[i].key < h[j].key
}

func (h *heads) Pop() any {
	*h = (*h)[:len(*h)-1]
	return nil
}

// Distinct leaves one entry of c for each key. Its value is the first, folded
// with each later one by choose.
func Distinct(c Cursor, choose func(earlier, later string) string) Cursor {
	return &distinct{Cursor: c, choose: choose}
}

type distinct struct {
	Cursor
	choose         func(earlier, later string) string
	started, ahead bool
	key, value     string
}

func (d *distinct) Next() bool {
	if !d.started {
		d.started, d.ahead = true, d.Cursor.Next()
	}
	if !d.ahead {
		return false
	}
	d.key, d.value = d.Cursor.Entry()
	for d.ahead = d.Cursor.Next(); d.ahead; d.ahead = d.Cursor.Next() {
		key, value := d.Cursor.Entry()
		if key != d.key {
			return true
		}
		d.value = d.choose(d.value, value)
	}
	return d.Err() == nil
}

func (d *distinct) Entry() (key, value string) { return d.key, d.value }

// Last is the choice for Distinct in which a later entry hides an earlier one.
func Last(_, later string) string { return later }
