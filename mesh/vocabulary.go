package mesh

import (
	"context"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/laygraph/laygraph/graph"
)

var (
	// ErrNoMeSH is returned by Open for a store without descriptors.
	ErrNoMeSH = errors.New("the store holds no MeSH descriptors")
	// ErrNotFound is returned for an ID, name or term that the vocabulary lacks.
	ErrNotFound = graph.ErrNotFound
)

// A Heading is a descriptor, supplementary record or qualifier, with what the
// hierarchy needs of it. Those that a Vocabulary returns are shared: do not change them.
type Heading struct {
	ID   graph.ID   `json:"id"`
	Name string     `json:"name"`
	Kind graph.Kind `json:"-"`
	// Places are its tree numbers. A supplementary record has none of its own, and
	// is placed beneath each heading it is mapped to, as in D02.078.370.141.C114158.
	Places []graph.TreeNumber `json:"-"`
}

// A Vocabulary reads MeSH from a store and remembers what it has read, so open
// it again after an import. It is safe for concurrent use.
type Vocabulary struct {
	store      *graph.Store
	byID       memo[graph.ID]
	byPlace    memo[graph.TreeNumber]
	bySpelling memo[string]

	termsMu sync.Mutex
	terms   string // see loadTerms
}

// Open returns the vocabulary of a store, or ErrNoMeSH. It reads nothing in advance.
func Open(store *graph.Store) (*Vocabulary, error) {
	if _, ok := store.Source(graph.Descriptors); !ok {
		return nil, ErrNoMeSH
	}
	return &Vocabulary{store: store}, nil
}

// A memo remembers headings, up to a number of keys that no vocabulary reaches
// but endless input could.
type memo[K comparable] struct {
	headings sync.Map
	size     atomic.Int32
}

func (m *memo[K]) get(key K) (*Heading, bool) {
	h, ok := m.headings.Load(key)
	heading, _ := h.(*Heading)
	return heading, ok
}

func (m *memo[K]) put(key K, h *Heading) {
	if m.size.Add(1)%(1<<20) == 0 {
		m.headings.Clear()
	}
	m.headings.Store(key, h)
}

// Heading returns the heading with the given ID, or ErrNotFound.
func (v *Vocabulary) Heading(ctx context.Context, id graph.ID) (*Heading, error) {
	if h, ok := v.byID.get(id); ok {
		return h, nil
	}
	c, err := v.store.Outline(ctx, id)
	if err != nil {
		return nil, err
	}
	h := &Heading{ID: c.ID, Name: c.Name, Kind: c.Kind, Places: c.TreeNumbers}
	for _, mapped := range slices.Concat(c.PreferredMappedTo, c.MappedTo) {
		parent, err := v.store.Outline(ctx, mapped)
		if errors.Is(err, ErrNotFound) { // the two files are of different years
			continue
		} else if err != nil {
			return nil, err
		}
		for _, t := range parent.TreeNumbers {
			h.Places = append(h.Places, t+"."+graph.TreeNumber(id))
		}
	}
	v.byID.put(h.ID, h)
	return h, nil
}

// At returns the heading that holds a tree number, or ErrNotFound.
func (v *Vocabulary) At(ctx context.Context, t graph.TreeNumber) (*Heading, error) {
	if h, ok := v.byPlace.get(t); ok {
		return h, nil
	}
	id, err := v.store.At(ctx, t)
	if err != nil {
		return nil, err
	}
	h, err := v.Heading(ctx, id)
	if err == nil {
		v.byPlace.put(t, h)
	}
	return h, err
}

// Indexed returns the heading that an indexer chose, in this vocabulary's year:
// by ID, then name, then entry term. One that this year lacks comes back as it
// was given, without a place, and with known false.
func (v *Vocabulary) Indexed(ctx context.Context, topic graph.Topic) (h *Heading, known bool, err error) {
	if err = ErrNotFound; topic.ID != "" {
		h, err = v.Heading(ctx, topic.ID)
	}
	if errors.Is(err, ErrNotFound) {
		h, err = v.Lookup(ctx, topic.Name)
	}
	if IsUnknown(err) {
		return &Heading{ID: topic.ID, Name: topic.Name}, false, nil
	}
	if err == nil && topic.ID != "" && len(h.Places) > 0 && string(h.ID) == string(h.Places[0]) {
		withID := *h // a tree file has no IDs, but the citation has
		withID.ID = topic.ID
		h = &withID
	}
	return h, err == nil, err
}

// Names returns the headings' names. It is never nil.
func Names(headings []*Heading) []string {
	names := make([]string, len(headings))
	for i, h := range headings {
		names[i] = h.Name
	}
	return names
}

// IDs returns the headings' IDs. It is never nil.
func IDs(headings []*Heading) []string {
	ids := make([]string, len(headings))
	for i, h := range headings {
		ids[i] = string(h.ID)
	}
	return ids
}
