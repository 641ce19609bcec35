package mesh

import (
	"context"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/internal/match"
	"github.com/laygraph/laygraph/internal/wordfreq"
)

// A value of the tagger's index is one of these and a descriptor's ID.
const (
	byName      = "n"
	byEntryTerm = "e"
)

// commonWords is how far down the frequency list a word is still an everyday one.
const commonWords = 12_000

// buildTagIndex decides which terms are evidence of their descriptor. A change here needs a new index name in NewTagger.
func buildTagIndex(ctx context.Context, store *graph.Store) ([]byte, error) {
	var b match.Builder
	g := guards{common: wordfreq.Commonest(commonWords), misleading: wordSet(misleadingTerms), telling: wordSet(tellingWords)}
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

type guards struct{ common, misleading, telling map[string]bool }

// trusts reports whether a term in an abstract is likely to mean its descriptor.
func (g guards) trusts(term string, c *graph.Concept) bool {
	lower := strings.ToLower(term)
	singular := strings.TrimSuffix(lower, "s")
	in := func(set map[string]bool) bool { return set[lower] || set[singular] || set[lower+"s"] }
	acronym := term == strings.ToUpper(term)
	switch {
	case len(term) < 3 || !strings.ContainsFunc(lower, func(r rune) bool { return r >= 'a' }):
		return false
	case acronym:
		return true
	case in(g.misleading):
		return false
	case in(g.telling) || !in(g.common):
		return true
	}
	// An everyday word names a body part, organism, disease or substance, but seldom a process or a discipline.
	return Subtrees{"A", "B", "C", "D"}.first(&Heading{Places: c.TreeNumbers}) != ""
}

func wordSet(list string) map[string]bool {
	set := map[string]bool{}
	for item := range strings.SplitSeq(list, ",") {
		set[strings.TrimSpace(item)] = true
	}
	return set
}

// misleadingTerms mean something else in most abstracts than they do in MeSH, or too little.
const misleadingTerms = `lead`

// tellingWords are everyday words that abstracts do use as MeSH does.
const tellingWords = `memory`
