package graph

import (
	"context"
	"slices"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/quad"
)

// ApplyDeltas rewrites each record that the deltas touch, within the source that
// holds it, so that replacing or removing the source takes the edits with it.
func (qs quadStore) ApplyDeltas(deltas []cayley.Delta, ignore cayley.IgnoreOpts) error {
	_, err := qs.store.Update(context.Background(), func(tx *Tx) error {
		edits := map[string]*edit{}
		for _, d := range deltas {
			if err := tx.apply(edits, d, ignore); err != nil {
				return &cayley.DeltaError{Delta: d, Err: err}
			}
		}
		for key, e := range edits {
			w, at := tx.batch(e.source), parseKey(key)
			for _, l := range e.order {
				if e.present[l] {
					w.pair(l.predicate, l.object)
				}
			}
			w.end(at.subject, at.label, e.rank)
		}
		return nil
	})
	return err
}

// An edit is a record that is being changed quad by quad.
type edit struct {
	source  string
	rank    uint64
	order   []link
	present map[link]bool
}

func (tx *Tx) apply(edits map[string]*edit, d cayley.Delta, ignore cayley.IgnoreOpts) error {
	if !d.Quad.IsValid() {
		return quad.ErrInvalid
	}
	l, err := encodeQuad(d.Quad)
	if err != nil {
		return err
	}
	key := recordKey(l.subject, l.label)
	if edits[key] == nil {
		if edits[key], err = tx.startEdit(key); err != nil {
			return err
		}
	}
	switch e := edits[key]; {
	case d.Action == cayley.Add && e.present[l] && !ignore.IgnoreDup:
		return cayley.ErrQuadExists
	case d.Action == cayley.Add:
		e.order, e.present[l] = append(e.order, l), true
	case d.Action != cayley.Delete:
		return cayley.ErrInvalidAction
	case !e.present[l] && !ignore.IgnoreMissing:
		return cayley.ErrQuadNotExist
	default:
		e.present[l] = false
	}
	return nil
}

func (tx *Tx) startEdit(key string) (*edit, error) {
	e := &edit{source: User, present: map[link]bool{}}
	for _, src := range slices.Backward(tx.sources) {
		value, err := get(tx.tablesOf(src.Segments), key)
		if err != nil {
			return nil, err
		}
		if value != "" {
			r, l := parseRecord(value), parseKey(key)
			for e.source, e.rank = src.Name, r.rank; r.next(&l); {
				e.order, e.present[l] = append(e.order, l), true
			}
			break
		}
	}
	return e, nil
}

func (qs quadStore) NewQuadWriter() (quad.WriteCloser, error) { return &quadWriter{store: qs}, nil }

// A quadWriter applies quads in large sets, since each set is an Update.
type quadWriter struct {
	store   quadStore
	pending []cayley.Delta
}

func (w *quadWriter) WriteQuad(q quad.Quad) error {
	const set = 200_000
	if w.pending = append(w.pending, cayley.Delta{Quad: q, Action: cayley.Add}); len(w.pending) < set {
		return nil
	}
	return w.Close()
}

func (w *quadWriter) WriteQuads(quads []quad.Quad) (int, error) {
	for i, q := range quads {
		if err := w.WriteQuad(q); err != nil {
			return i, err
		}
	}
	return len(quads), nil
}

func (w *quadWriter) Close() error {
	pending := w.pending
	w.pending = nil
	return w.store.ApplyDeltas(pending, cayley.IgnoreOpts{IgnoreDup: true})
}
