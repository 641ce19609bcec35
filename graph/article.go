package graph

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/cayleygraph/quad"

	"github.com/laygraph/laygraph/internal/text"
)

// An Article is a paper's text and citation. Paragraphs are joined by a blank line.
type Article struct {
	// ID is the DOI in lower case, else "pmid:N", else a name that the source gave.
	// Of citations that share a DOI, one has it for an ID and the others go by PMID.
	ID          string    `json:"id"`
	DOI         string    `json:"doi,omitempty"` // in lower case
	PMID        string    `json:"pmid,omitempty"`
	Title       string    `json:"title"`
	FirstAuthor string    `json:"first_author,omitempty"` // a surname, or a group's name
	Journal     string    `json:"journal,omitempty"`
	Date        string    `json:"date,omitempty"` // 2012-11-13, 2012-11 or 2012
	Version     int       `json:"version,omitempty"`
	Stage       Stage     `json:"stage,omitempty"`
	License     string    `json:"license,omitempty"` // a URL where the source has one
	Abstract    string    `json:"abstract,omitempty"`
	LaySummary  string    `json:"lay_summary,omitempty"`
	Keywords    []string  `json:"keywords,omitempty"`
	Organisms   []string  `json:"organisms,omitempty"` // eLife's research-organism keywords
	Headings    []Heading `json:"headings,omitempty"`  // as PubMed gave them
	// Sections is the body. Reads leave it empty; [Reader.Sections] gives it.
	Sections []Section `json:"sections,omitempty"`
	// Sources names the parts that were joined. It is ignored on writing.
	Sources []string `json:"sources,omitempty"`
}

// A Stage marks a text that is not the full version of record.
type Stage string

// A Preprint yields to any other stage. FrontMatter, a file without a body such
// as an accepted manuscript's, yields to a full text of the same version.
const (
	Preprint    Stage = "preprint"
	FrontMatter Stage = "front-matter"
)

// A Section is one top-level part of an article's body.
type Section struct {
	Title string `json:"title"`
	Text  string `json:"text"`
}

// A Topic is a descriptor or qualifier that an indexer chose. MEDLINE text gives no IDs.
type Topic struct {
	ID    ID     `json:"id,omitempty"`
	Name  string `json:"name"`
	Major bool   `json:"major,omitempty"`
}

// A Heading is a descriptor with its qualifiers.
type Heading struct {
	Topic
	Qualifiers []Topic `json:"qualifiers,omitempty"`
}

// IsMajor reports whether the descriptor or any of its qualifiers is a major topic, as PubMed counts it.
func (h Heading) IsMajor() bool {
	for _, q := range h.Qualifiers {
		if q.Major {
			return true
		}
	}
	return h.Major
}

func isArticleSource(name string) bool { return name == JATS || name == PubMed || name == BioLaySumm }

// PutArticle stores one part of an article: its text under JATS or BioLaySumm,
// or its citation under PubMed. It replaces the same source's earlier part,
// unless that has a higher version or a later stage.
func (tx *Tx) PutArticle(source string, a *Article) error {
	id, doi := a.ID, strings.ToLower(a.DOI)
	switch {
	case !isArticleSource(source):
		return fmt.Errorf("%q is not a source of articles", source)
	case source == PubMed && a.PMID == "":
		return errors.New("a citation needs a PMID")
	case source != PubMed && doi != "":
		id = doi
	case a.PMID != "":
		id = "pmid:" + a.PMID
	case id == "":
		return errors.New("an article needs a DOI, a PMID or an ID")
	}
	w, subject, label := tx.batch(source), articleIRI(id), iriNode(Label(source))
	w.iri(PredType, ClassArticle)
	if source == PubMed && doi != "" {
		w.iri(PredSameAs, articleIRI(doi))
	}
	a.write(w)
	if source == PubMed {
		w.end(iriNode(subject), label, citationRank(a.Version))
		return w.err
	}
	w.end(iriNode(subject), label, a.rank())
	// The body is written even without sections, to outrank another version's.
	w.iri(PredPartOf, subject)
	for i, s := range a.Sections {
		w.text(member(i+1), text.Space(s.Title)+"\n"+s.Text)
	}
	w.end(iriNode(bodyIRI(subject)), label, a.rank())
	return w.err
}

// DeleteCitation removes a PubMed citation, unless a higher version of it is stored.
func (tx *Tx) DeleteCitation(pmid string, version int) error {
	w := tx.batch(PubMed)
	w.end(iriNode(articleIRI("pmid:"+pmid)), iriNode(Label(PubMed)), citationRank(version))
	return w.err
}

func bodyIRI(article quad.IRI) quad.IRI { return article + "#body" }

// rank orders the versions of a text. A full text that gives no version, as PMC's
// copies do, is likely the last, and yields only to a full text from version 2 on.
func (a *Article) rank() uint64 {
	const published, full, unversioned = 1 << 20, 2, 2<<2 | 1
	rank := citationRank(a.Version)
	switch {
	case a.Stage == Preprint:
		return rank
	case a.Stage == FrontMatter:
		return published | rank
	case a.Version == 0:
		return published | unversioned
	}
	return published | rank | full
}

func citationRank(version int) uint64 { return uint64(min(max(version, 1), 1<<16)) << 2 }

// strings lists the fields that are stored as they are.
func (a *Article) strings() [9]stringField {
	return [...]stringField{
		{PredPMID, &a.PMID}, {PredTitle, &a.Title}, {PredFirstAuthor, &a.FirstAuthor}, {PredJournal, &a.Journal},
		{PredDate, &a.Date}, {PredStage, (*string)(&a.Stage)}, {PredLicense, &a.License},
		{PredAbstract, &a.Abstract}, {PredLaySummary, &a.LaySummary},
	}
}

type stringField struct {
	predicate quad.IRI
	value     *string
}

func (a *Article) write(w *recordWriter) {
	for _, f := range a.strings() {
		w.text(f.predicate, *f.value)
	}
	if a.Version > 0 {
		w.text(PredVersion, strconv.Itoa(a.Version))
	}
	for _, k := range a.Keywords {
		w.text(PredKeyword, k)
	}
	for _, o := range a.Organisms {
		w.text(PredOrganism, o)
	}
	w.text(PredHeadings, formatHeadings(a.Headings))
	for _, h := range a.Headings {
		h.link(w, PredTopic)
		if h.IsMajor() {
			h.link(w, PredMajorTopic)
		}
	}
}

// link points at the descriptor's node, or at its name when it has no ID.
func (t Topic) link(w *recordWriter, predicate quad.IRI) {
	if t.ID == "" {
		w.text(predicate, t.Name)
	} else {
		w.iri(predicate, t.ID.IRI())
	}
}

// formatHeadings keeps in one literal what links cannot: the order of the headings,
// their names of that year, and their qualifiers. A line holds a heading and a
// tab-separated field a topic, with a star on major ones:
//
//	D009369 Neoplasms	*Q000188 drug therapy
func formatHeadings(headings []Heading) string {
	var b strings.Builder
	write := func(t Topic) {
		if t.Major {
			b.WriteByte('*')
		}
		b.WriteString(string(t.ID))
		b.WriteByte(' ')
		b.WriteString(text.Space(t.Name))
	}
	for _, h := range headings {
		write(h.Topic)
		for _, q := range h.Qualifiers {
			b.WriteByte('\t')
			write(q)
		}
		b.WriteByte('\n')
	}
	return b.String()
}

func parseHeadings(s string) []Heading {
	headings := make([]Heading, 0, strings.Count(s, "\n"))
	for line := range strings.Lines(s) {
		descriptor, qualifiers, _ := strings.Cut(strings.TrimSuffix(line, "\n"), "\t")
		h := Heading{Topic: parseTopic(descriptor)}
		for q := range strings.FieldsFuncSeq(qualifiers, func(r rune) bool { return r == '\t' }) {
			h.Qualifiers = append(h.Qualifiers, parseTopic(q))
		}
		headings = append(headings, h)
	}
	return headings
}

func parseTopic(s string) Topic {
	s, major := strings.CutPrefix(s, "*")
	id, name, _ := strings.Cut(s, " ")
	return Topic{ID: ID(id), Name: name, Major: major}
}
