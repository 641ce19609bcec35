package summarize

import (
	"context"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/bindings/llama"
	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/mesh"
	"github.com/laygraph/laygraph/triples"
)

const (
	maxHeadings      = 12 // indexers give about a dozen
	maxHeadingTokens = 128
	maxPressure      = 2 // logits: a token e² times less likely than the model's own choice
)

// A namer is the turn in which a model names MeSH headings.
type namer struct {
	trie       *Trie
	vocabulary *mesh.Vocabulary
	tagger     *mesh.Tagger
	filter     mesh.Filter
}

func newNamer(ctx context.Context, model *llama.Model, v *mesh.Vocabulary, filter mesh.Filter) (n *namer, err error) {
	var names []string
	for c, err := range v.Descriptors(ctx) {
		if err != nil {
			return nil, err
		}
		if c.Kind != graph.PublicationType && !strings.Contains(c.Name, "; ") {
			names = append(names, c.Name)
		}
	}
	n = &namer{vocabulary: v, filter: filter}
	if n.trie, err = NewTrie(ctx, model, names); err == nil {
		n.tagger, err = mesh.NewTagger(ctx, v)
	}
	return n, err
}

// meant returns the names before the first that the trie made of some other word,
// as it makes Arbovirus Infections of the protein Arf1. A model that has read such
// a name goes on in kind, and then writes about it.
func meant(reply Reply) []string {
	if i := slices.IndexFunc(reply.Pressure, func(p float32) bool { return p > maxPressure }); i >= 0 {
		return reply.Names[:i]
	}
	return reply.Names
}

// headings returns the filtered headings of a reply, or suggested ones if the model meant none.
func (n *namer) headings(ctx context.Context, reply Reply, t *triples.Triple) (names []string, source string, err error) {
	var headings []*mesh.Heading
	for _, name := range meant(reply) {
		h, err := n.vocabulary.Lookup(ctx, name)
		if err != nil {
			return nil, "", err
		}
		headings = append(headings, h)
	}
	if source = FromModel; len(headings) == 0 {
		var suggestions []mesh.Suggestion
		suggestions, err = n.tagger.Tag(ctx, &graph.Article{Title: t.Title, Abstract: t.Abstract})
		headings, source = mesh.Headings(suggestions), triples.Suggested
	}
	kept := n.filter.Apply(headings)
	return mesh.Names(kept[:min(len(kept), maxHeadings)]), source, err
}
