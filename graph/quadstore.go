package graph

import (
	"context"
	"fmt"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/quad"
)

// quadStore is a Store as a Cayley backend.
type quadStore struct{ store *Store }

func (qs quadStore) view() *view { return qs.store.view.Load() }

func (qs quadStore) Close() error { return qs.store.Close() }

// ValueOf returns nil for a value that no quad holds, as Cayley requires.
func (qs quadStore) ValueOf(value quad.Value) (refs.Ref, error) {
	n, err := encode(value)
	if n == "" {
		return nil, err
	}
	if ok, err := qs.view().holds(n); !ok {
		return nil, err
	}
	return n, nil
}

func (v *view) holds(n node) (bool, error) {
	for _, pattern := range [...]link{{subject: n}, {object: n}, {predicate: n}, {label: n}} {
		if ok, err := v.exists(pattern); ok || err != nil {
			return ok, err
		}
	}
	return false, nil
}

func (qs quadStore) NameOf(ref refs.Ref) (quad.Value, error) {
	if fetched, ok := ref.(refs.PreFetchedValue); ok {
		return fetched.NameOf(), nil
	}
	return nodeOf(ref).value()
}

// nodeOf returns the empty node for a ref that names none.
func nodeOf(ref refs.Ref) node {
	if fetched, ok := ref.(refs.PreFetchedValue); ok {
		n, _ := encode(fetched.NameOf())
		return n
	}
	n, _ := ref.(node)
	return n
}

func (qs quadStore) Quad(ref refs.Ref) (quad.Quad, error) {
	l, ok := ref.(link)
	if !ok {
		return quad.Quad{}, fmt.Errorf("%T is not a quad of this store", ref)
	}
	return l.quad()
}

func (qs quadStore) QuadDirection(ref refs.Ref, d quad.Direction) (refs.Ref, error) {
	l, _ := ref.(link)
	if n := *l.at(d); n != "" {
		return n, nil
	}
	return nil, nil
}

func (qs quadStore) QuadIterator(d quad.Direction, ref refs.Ref) iterator.Shape {
	return narrowed{quadStore: qs}.QuadIterator(d, ref)
}

func (qs quadStore) QuadIteratorSize(ctx context.Context, d quad.Direction, ref refs.Ref) (refs.Size, error) {
	return narrowed{quadStore: qs}.QuadIteratorSize(ctx, d, ref)
}

func (qs quadStore) QuadsAllIterator() iterator.Shape { return &quadsShape{store: qs} }
func (qs quadStore) NodesAllIterator() iterator.Shape { return &nodesShape{store: qs} }

// Stats reads every quad to count the nodes exactly.
func (qs quadStore) Stats(ctx context.Context, exact bool) (cayley.Stats, error) {
	v := qs.view()
	stats := cayley.Stats{Quads: refs.Size{Value: v.quads(), Exact: true}, Nodes: refs.Size{Value: v.quads()}}
	if !exact {
		return stats, nil
	}
	stats.Nodes = refs.Size{Exact: true}
	nodes := qs.NodesAllIterator().Iterate()
	for nodes.Next(ctx) {
		stats.Nodes.Value++
	}
	return stats, nodes.Err()
}
