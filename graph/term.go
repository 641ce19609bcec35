package graph

import (
	"context"
	"slices"

	"github.com/cayleygraph/quad"
)

// A Mention is a concept's name or term as the vocabulary spells it.
type Mention struct {
	ID   ID
	Text string
}

// Named returns the concepts whose name is name in any letter case.
func (s *Store) Named(name string) ([]Mention, error) { return s.anyCase(name, PredLabel) }

// WithTerm returns the concepts that have term among their entry terms, in any letter case.
func (s *Store) WithTerm(ctx context.Context, term string) ([]Mention, error) {
	senses, err := s.anyCase(term, PredPrefLabel, PredAltLabel, PredHiddenLabel)
	if err != nil {
		return nil, err
	}
	var mentions []Mention
	for _, sense := range senses {
		owners, err := s.subjects(ctx, sense.ID.IRI(), PredPreferredConcept, PredConcept)
		if err != nil {
			return nil, err
		}
		for _, owner := range owners {
			if m := (Mention{localName[ID](owner), sense.Text}); !slices.Contains(mentions, m) {
				mentions = append(mentions, m)
			}
		}
	}
	return mentions, nil
}

// anyCase asks the object index directly, since Cayley has no lookup that ignores case.
func (s *Store) anyCase(text string, predicates ...quad.IRI) ([]Mention, error) {
	var mentions []Mention
	for _, predicate := range predicates {
		c := s.view.Load().match(link{predicate: iriNode(predicate), object: stringNode(text), label: iriNode(Label(MeSH))})
		for c.anyCase = true; c.next(); {
			q, err := c.link.quad()
			if err != nil {
				return nil, err
			}
			mentions = append(mentions, Mention{localName[ID](q.Subject), stringOf(q.Object)})
		}
		if c.err != nil {
			return nil, c.err
		}
	}
	return mentions, nil
}
