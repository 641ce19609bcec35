package mesh

import (
	"context"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/internal/match"
)

// A value of the tagger's index is one of these and a descriptor's ID.
const (
	byName      = "n"
	byEntryTerm = "e"
)

// buildTagIndex holds the terms that are evidence of their descriptor. A change to
// it, to the guards or to the matcher needs a new index name in NewTagger.
func buildTagIndex(ctx context.Context, store *graph.Store) ([]byte, error) {
	var b match.Builder
	g := newGuards()
	for c, err := range store.Concepts(ctx, graph.Descriptors) {
		if err != nil {
			return nil, err
		}
		if c.Kind == graph.PublicationType {
			continue
		}
		value := byName + string(c.ID)
		for term := range spellings(c) {
			if term = naturalOrder(term, c); term != "" && g.trusts(term, c) {
				b.Add(term, value)
			}
			value = byEntryTerm + string(c.ID)
		}
	}
	return b.Index(), nil
}

// naturalOrder drops inverted terms such as "Behavior, Animal", which in running
// text would be two items of a list. Only a tree file lacks their natural forms.
func naturalOrder(term string, c *graph.Concept) string {
	parts := strings.Split(term, ", ")
	if len(parts) > 1 && len(c.Senses) > 0 {
		return ""
	}
	slices.Reverse(parts)
	return strings.Join(parts, " ")
}
