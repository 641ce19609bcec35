package mesh

import (
	"cmp"
	"context"
	"errors"
	"maps"
	"slices"

	"github.com/laygraph/laygraph/graph"
)

// Ancestors returns the descriptors above any of h's places, nearest first, ties
// in ID order. It lists each once, and never h itself. The caller owns the slice.
func (v *Vocabulary) Ancestors(ctx context.Context, h *Heading) ([]*Heading, error) {
	return v.walk(ctx, h, func(t graph.TreeNumber) ([]graph.TreeNumber, error) {
		if t.Parent() == "" {
			return nil, nil
		}
		return []graph.TreeNumber{t.Parent()}, nil
	})
}

// Descendants returns the descriptors beneath any of h's places, nearest first,
// ties in ID order. It lists each once, and never h itself. The caller owns the slice.
func (v *Vocabulary) Descendants(ctx context.Context, h *Heading) ([]*Heading, error) {
	return v.walk(ctx, h, func(t graph.TreeNumber) ([]graph.TreeNumber, error) { return v.store.Below(ctx, t) })
}

// walk goes from place to place, a level at a time. It never crosses from one
// place of a heading to another.
func (v *Vocabulary) walk(ctx context.Context, from *Heading, step func(graph.TreeNumber) ([]graph.TreeNumber, error)) ([]*Heading, error) {
	var found []*Heading
	seen := map[graph.ID]bool{from.ID: true}
	for level := from.Places; len(level) > 0; {
		next := map[graph.TreeNumber]bool{}
		for _, t := range level {
			places, err := step(t)
			if err != nil {
				return nil, err
			}
			for _, p := range places {
				next[p] = true
			}
		}
		level = slices.Collect(maps.Keys(next))
		start := len(found)
		for _, t := range level {
			switch h, err := v.At(ctx, t); {
			case errors.Is(err, ErrNotFound): // a gap in an excerpt
			case err != nil:
				return nil, err
			case !seen[h.ID]:
				seen[h.ID], found = true, append(found, h)
			}
		}
		slices.SortFunc(found[start:], func(a, b *Heading) int { return cmp.Compare(a.ID, b.ID) })
	}
	return found, nil
}

// A Node is a place in a drawing of the hierarchy.
type Node struct {
	Place    graph.TreeNumber `json:"tree_number"`
	*Heading                  // nil where an excerpt has a gap
	Children []*Node          `json:"children,omitempty"`
	Hidden   int              `json:"hidden,omitempty"` // children left out for the depth
}

// Tree returns the paths from the tops of the trees down to each of h's places,
// and what lies beneath them to the given depth.
func (v *Vocabulary) Tree(ctx context.Context, h *Heading, depth int) ([]*Node, error) {
	nodes := map[graph.TreeNumber]*Node{"": {}}
	var reach func(t graph.TreeNumber) *Node
	reach = func(t graph.TreeNumber) *Node {
		if nodes[t] == nil {
			nodes[t] = &Node{Place: t}
			parent := reach(t.Parent())
			parent.Children = append(parent.Children, nodes[t])
		}
		return nodes[t]
	}
	for _, t := range h.Places {
		reach(t).Heading = h
	}
	for level := h.Places; len(level) > 0; depth-- {
		var next []graph.TreeNumber
		for _, t := range level {
			below, err := v.store.Below(ctx, t)
			if err != nil {
				return nil, err
			}
			if reach(t); depth <= 0 {
				nodes[t].Hidden = len(below)
			} else {
				next = append(next, below...)
			}
		}
		level = next
	}
	return nodes[""].Children, v.name(ctx, nodes[""].Children)
}

// name sorts nodes and gives them their headings, at all levels.
func (v *Vocabulary) name(ctx context.Context, nodes []*Node) (err error) {
	slices.SortFunc(nodes, func(a, b *Node) int { return cmp.Compare(a.Place, b.Place) })
	for _, n := range nodes {
		if n.Heading == nil {
			if n.Heading, err = v.At(ctx, n.Place); err != nil && !errors.Is(err, ErrNotFound) {
				return err
			}
		}
		if err = v.name(ctx, n.Children); err != nil {
			return err
		}
	}
	return nil
}
