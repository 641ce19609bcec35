package mesh

import (
	"context"
	"slices"
	"strings"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/internal/match"
)

// A Suggestion is a heading with the words that it rests on.
type Suggestion struct {
	*Heading
	Evidence string `json:"evidence"`
}

// A Tagger suggests descriptors from the terms that an article uses. It is safe for concurrent use.
type Tagger struct {
	vocabulary *Vocabulary
	matcher    match.Matcher
}

// NewTagger returns a tagger. The first for a release of MeSH builds an index, which the store keeps.
func NewTagger(ctx context.Context, v *Vocabulary) (*Tagger, error) {
	index, err := v.store.Derived("mesh-tagger-1", func() ([]byte, error) { return buildTagIndex(ctx, v.store) })
	if err != nil {
		return nil, err
	}
	return &Tagger{v, index}, nil
}

// Tag returns the headings for an article's organism keywords, then those for the
// terms in its title, abstract and keywords, in order of first mention. It never
// reads the lay summary, and does not filter.
func (t *Tagger) Tag(ctx context.Context, a *graph.Article) ([]Suggestion, error) {
	var suggestions []Suggestion
	seen := map[graph.ID]bool{}
	add := func(h *Heading, evidence string) {
		if h != nil && !seen[h.ID] {
			seen[h.ID], suggestions = true, append(suggestions, Suggestion{h, evidence})
		}
	}
	for _, keyword := range a.Organisms {
		h, err := t.vocabulary.organism(ctx, keyword)
		if err != nil {
			return nil, err
		}
		add(h, keyword)
	}
	text := strings.Join(append([]string{a.Title, a.Abstract}, a.Keywords...), " ; ")
	defined := definedAcronyms(text)
	for m := range t.matcher.Find(text) {
		words := text[m.Start:m.End]
		id := unambiguous(m.Values)
		if id == "" || m.Acronym && defined[strings.TrimSuffix(words, "s")] {
			continue
		}
		h, err := t.vocabulary.Heading(ctx, id)
		if err != nil {
			return nil, err
		}
		add(h, words)
	}
	return suggestions, nil
}

// definedAcronyms returns the words that stand alone in brackets. The text means
// by them what it says before the bracket, which need not be what MeSH means.
func definedAcronyms(text string) map[string]bool {
	defined := map[string]bool{}
	for after := range strings.SplitSeq(text, "(") {
		if word, _, closed := strings.Cut(after, ")"); closed && len(word) < 12 {
			defined[strings.TrimSuffix(word, "s")] = true
		}
	}
	return defined
}

// unambiguous returns the one heading that is named so, else the one that has the entry term, else "".
func unambiguous(values []string) graph.ID {
	for _, kind := range []string{byName, byEntryTerm} {
		var ids []string
		for _, v := range values {
			if id, ok := strings.CutPrefix(v, kind); ok && !slices.Contains(ids, id) {
				ids = append(ids, id)
			}
		}
		if len(ids) == 1 {
			return graph.ID(ids[0])
		}
	}
	return ""
}

// Headings returns the headings that were suggested.
func Headings(suggestions []Suggestion) []*Heading {
	headings := make([]*Heading, len(suggestions))
	for i, s := range suggestions {
		headings[i] = s.Heading
	}
	return headings
}
