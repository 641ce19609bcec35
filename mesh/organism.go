package mesh

import (
	"context"
	"strings"
)

// organismNames spells out those of eLife's research-organism keywords that MeSH has no term for.
var organismNames = map[string]string{
	"a. thaliana": "Arabidopsis", "b. subtilis": "Bacillus subtilis", "c. elegans": "Caenorhabditis elegans",
	"c. intestinalis": "Ciona intestinalis", "c. reinhardtii": "Chlamydomonas reinhardtii",
	"d. melanogaster": "Drosophila melanogaster", "e. coli": "Escherichia coli", "m. mulatta": "Macaca mulatta",
	"n. crassa": "Neurospora crassa", "o. fasciatus": "Heteroptera", "p. falciparum": "Plasmodium falciparum",
	"p. dumerilii": "Polychaeta", "s. cerevisiae": "Saccharomyces cerevisiae", "s. pombe": "Schizosaccharomyces",
	"s. enterica serovar typhi": "Salmonella typhi", "s. pyogenes": "Streptococcus pyogenes",
	"x. laevis": "Xenopus laevis", "x. tropicalis": "Xenopus", "macaque monkey": "Macaca", "rhesus macaque": "Macaca mulatta",
	"planarian": "Planarians", "frog": "Anura", "maize": "Zea mays", "insect": "Insecta",
	// A tree file has no entry terms to lead from these to their plurals.
	"human": "Humans", "mouse": "Mice", "rat": "Rats", "chicken": "Chickens", "virus": "Viruses",
}

// organism returns the heading for a research-organism keyword, or nil for "Other",
// "None" and the keywords that are no organism.
func (v *Vocabulary) organism(ctx context.Context, keyword string) (*Heading, error) {
	if name, ok := organismNames[strings.ToLower(keyword)]; ok {
		keyword = name
	}
	h, err := v.Lookup(ctx, keyword)
	if IsUnknown(err) {
		return nil, nil
	}
	if err != nil || !h.Kind.IsDescriptor() || (Subtrees{"B"}).first(h) == "" {
		return nil, err
	}
	return h, nil
}
