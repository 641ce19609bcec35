package graph

import (
	"context"

	"github.com/cayleygraph/cayley/graph/iterator"
	"github.com/cayleygraph/cayley/graph/refs"
	"github.com/cayleygraph/quad"
)

// leaf is what Cayley asks of an iterator that has no children, tags or resources.
type leaf struct {
	result refs.Ref
	err    error
}

func (*leaf) String() string                 { return "laygraph" }
func (*leaf) TagResults(map[string]refs.Ref) {}
func (*leaf) NextPath(context.Context) bool  { return false }
func (*leaf) Close() error                   { return nil }
func (l *leaf) Result() refs.Ref             { return l.result }
func (l *leaf) Err() error                   { return l.err }

// A lookup is a Cayley index made of a membership test.
type lookup struct {
	leaf
	contains func(refs.Ref) (bool, error)
}

func (l *lookup) Contains(_ context.Context, ref refs.Ref) (ok bool) {
	l.result = nil
	if ok, l.err = l.contains(ref); ok {
		l.result = ref
	}
	return ok
}

// A quadsShape is the quads that match a pattern. Each scan reads the store as it is when the scan starts.
type quadsShape struct {
	store   quadStore
	pattern link
}

func (*quadsShape) String() string                                    { return "laygraph.Quads" }
func (*quadsShape) SubIterators() []iterator.Shape                    { return nil }
func (s *quadsShape) Optimize(context.Context) (iterator.Shape, bool) { return s, false }

func (s *quadsShape) Iterate() iterator.Scanner {
	return &quadScanner{matches: s.store.view().match(s.pattern)}
}

// Lookup reads nothing, since a quad's ref holds its values.
func (s *quadsShape) Lookup() iterator.Index {
	return &lookup{contains: func(ref refs.Ref) (bool, error) {
		l, ok := ref.(link)
		return ok && l.matches(s.pattern), nil
	}}
}

func (s *quadsShape) Stats(context.Context) (iterator.Costs, error) {
	n, err := s.store.view().estimate(s.pattern)
	return iterator.Costs{ContainsCost: 1, NextCost: 2, Size: refs.Size{Value: n, Exact: s.pattern == link{}}}, err
}

type quadScanner struct {
	leaf
	matches *matchCursor
}

func (s *quadScanner) Next(ctx context.Context) bool {
	if s.result, s.err = nil, ctx.Err(); s.err != nil {
		return false
	}
	if !s.matches.next() {
		s.err = s.matches.err
		return false
	}
	s.result = s.matches.link
	return true
}

// A nodesShape is every node. A scan of it remembers those it has passed.
type nodesShape struct{ store quadStore }

func (*nodesShape) String() string                                    { return "laygraph.Nodes" }
func (*nodesShape) SubIterators() []iterator.Shape                    { return nil }
func (s *nodesShape) Optimize(context.Context) (iterator.Shape, bool) { return s, false }

func (s *nodesShape) Iterate() iterator.Scanner {
	return &nodeScanner{matches: s.store.view().match(link{}), seen: map[node]bool{"": true}}
}

func (s *nodesShape) Lookup() iterator.Index {
	return &lookup{contains: func(ref refs.Ref) (bool, error) {
		if n := nodeOf(ref); n != "" {
			return s.store.view().holds(n)
		}
		return false, nil
	}}
}

func (s *nodesShape) Stats(context.Context) (iterator.Costs, error) {
	return iterator.Costs{ContainsCost: 1, NextCost: 4, Size: refs.Size{Value: s.store.view().quads()}}, nil
}

type nodeScanner struct {
	leaf
	matches *matchCursor
	seen    map[node]bool
}

func (s *nodeScanner) Next(ctx context.Context) bool {
	for s.result, s.err = nil, ctx.Err(); s.err == nil; {
		for _, d := range quad.Directions {
			if n := *s.matches.link.at(d); !s.seen[n] {
				s.seen[n], s.result = true, n
				return true
			}
		}
		if !s.matches.next() {
			s.err = s.matches.err
			break
		}
	}
	return false
}
