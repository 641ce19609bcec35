package mesh

import (
	"strings"

	"github.com/laygraph/laygraph/graph"
)

// PubMedQuery returns the PubMed search for articles indexed with all of the
// headings. A heading without an ID is searched as a plain phrase.
func PubMedQuery(headings []*Heading) string {
	terms := make([]string, len(headings))
	for i, h := range headings {
		terms[i] = `"` + strings.ReplaceAll(h.Name, `"`, "") + `"` + searchField(h)
	}
	return strings.Join(terms, " AND ")
}

func searchField(h *Heading) string {
	switch {
	case h.ID == "":
		return ""
	case h.Kind == graph.PublicationType:
		return "[Publication Type]"
	case h.Kind == graph.Qualifier:
		return "[MeSH Subheading]"
	case h.Kind == "" || h.Kind.IsDescriptor():
		return "[MeSH Terms]"
	}
	return "[Supplementary Concept]"
}
