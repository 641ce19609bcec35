package graph

import (
	"context"
	"slices"

	cayley "github.com/cayleygraph/cayley/graph"
	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/cayley/query/shape"
	"github.com/cayleygraph/quad"
)

// OptimizeShape makes a step backwards along one predicate read only that
// predicate's part of the object index, however many other quads hold the object.
func (qs quadStore) OptimizeShape(ctx context.Context, s shape.Shape) (shape.Shape, bool) {
	switch s := s.(type) {
	case shape.QuadsAction:
		if s.Filter[quad.Predicate] != nil && s.Filter[quad.Object] != nil {
			simple, _ := s.Simplify().Optimize(ctx, qs)
			return simple, true
		}
	case shape.Quads:
		at := slices.IndexFunc(s, func(f shape.QuadFilter) bool { return f.Dir == quad.Object })
		for _, f := range s {
			if predicate, ok := shape.One(f.Values); ok && f.Dir == quad.Predicate && at >= 0 {
				return inbound{nodeOf(predicate), s[at].Values, slices.Delete(slices.Clone(s), at, at+1)}, true
			}
		}
	}
	return s, false
}

// inbound is the quads of Rest whose object is among Objects. Rest fixes the predicate.
type inbound struct {
	Predicate node
	Objects   shape.Shape
	Rest      shape.Quads
}

func (s inbound) Optimize(context.Context, shape.Optimizer) (shape.Shape, bool) { return s, false }

func (s inbound) BuildIterator(store cayley.QuadStore) iterator.Shape {
	index := narrowed{cayley.Unwrap(store).(quadStore), link{predicate: s.Predicate}}
	if object, ok := shape.One(s.Objects); ok {
		return iterator.NewAnd(index.QuadIterator(quad.Object, object), s.Rest.BuildIterator(store))
	}
	return iterator.NewAnd(cayley.NewLinksTo(index, s.Objects.BuildIterator(store), quad.Object), s.Rest.BuildIterator(store))
}

// narrowed is the store's index, limited to the quads that match a pattern.
type narrowed struct {
	quadStore
	pattern link
}

func (x narrowed) QuadIterator(d quad.Direction, ref refs.Ref) iterator.Shape {
	if *x.pattern.at(d) = nodeOf(ref); *x.pattern.at(d) == "" {
		return iterator.NewNull()
	}
	return &quadsShape{store: x.quadStore, pattern: x.pattern}
}

func (x narrowed) QuadIteratorSize(ctx context.Context, d quad.Direction, ref refs.Ref) (refs.Size, error) {
	costs, err := x.QuadIterator(d, ref).Stats(ctx)
	return costs.Size, err
}
