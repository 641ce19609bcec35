package mesh

import (
	"context"
	"iter"

	"github.com/laygraph/laygraph/graph"
)

// Articles yields the stored articles that PubMed indexed with h or a heading beneath it, in PMID order.
func (v *Vocabulary) Articles(ctx context.Context, h *Heading, majorOnly bool) iter.Seq2[*graph.Article, error] {
	below, err := v.Descendants(ctx, h)
	concepts := make([]*graph.Concept, len(below)+1)
	for i, heading := range append(below, h) {
		if err == nil {
			concepts[i], err = v.store.Concept(ctx, heading.ID)
		}
	}
	if err != nil {
		return func(yield func(*graph.Article, error) bool) { yield(nil, err) }
	}
	return v.store.ArticlesAbout(ctx, concepts, majorOnly)
}
