// Package triples builds (abstract, headings, lay summary) training rows from articles.
//
// A [Builder] turns a stream of articles into a stream of [Triple] values, a
// [Splitter] puts each in one split, and [NewWriter] writes them as a table.
package triples

import (
	"cmp"
	"context"
	"fmt"
	"iter"
	"sync"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/internal/parallel"
	"github.com/laygraph/laygraph/mesh"
)

// A Triple is an abstract, its headings and its lay summary. Paragraphs are joined by a blank line.
type Triple struct {
	ID          string   `json:"id" parquet:"id"`
	DOI         string   `json:"doi" parquet:"doi"`
	PMID        string   `json:"pmid" parquet:"pmid"`
	Title       string   `json:"title" parquet:"title"`
	FirstAuthor string   `json:"first_author" parquet:"first_author"`
	Date        string   `json:"date" parquet:"date"`
	License     string   `json:"license" parquet:"license"`
	Abstract    string   `json:"abstract" parquet:"abstract"`
	MeSH        []string `json:"mesh" parquet:"mesh,list"`
	// MeSHIDs pairs with MeSH. An ID is empty where neither the citation nor the vocabulary has one.
	MeSHIDs    []string `json:"mesh_ids" parquet:"mesh_ids,list"`
	MeSHSource string   `json:"mesh_source" parquet:"mesh_source"`
	Summary    string   `json:"summary" parquet:"summary"`
	Split      string   `json:"split,omitempty" parquet:"split,optional"`

	// Article is the row's origin. It is not written.
	Article *graph.Article `json:"-" parquet:"-"`
}

// Where a triple's headings come from, and with Auto the choice of PubMed's where it has them.
const (
	Auto      = "auto"
	PubMed    = "pubmed"
	Suggested = "suggested"
)

// Options say how headings are chosen. The zero value takes PubMed's headings
// where there are any, suggests them otherwise, and applies the prefix filter.
type Options struct {
	Headings string // Auto, PubMed or Suggested
	Filter   mesh.Filter
	// KeepUnsummarized also makes rows of articles without a lay summary, as input to a model.
	KeepUnsummarized bool
}

// A Report counts the articles that a Builder has seen.
type Report struct {
	FromPubMed, Suggested int // triples
	// Skipped, by the first reason that applies.
	NoAbstract, NoSummary, NotIndexed int
	// UnknownHeadings counts PubMed's headings that the stored year of MeSH lacks. They are kept, unfiltered.
	UnknownHeadings int
}

// A Builder makes triples. Use it from one goroutine.
type Builder struct {
	Report     Report
	vocabulary *mesh.Vocabulary
	opts       Options
}

// NewBuilder returns a builder that takes headings from v.
func NewBuilder(v *mesh.Vocabulary, opts Options) *Builder {
	return &Builder{vocabulary: v, opts: opts}
}

// built is a triple, or the count in the report for why there is none.
type built struct {
	triple  *Triple
	count   *int
	unknown int
}

// Build yields a triple for each article with an abstract and a lay summary, in
// order, working on all cores. It ends after an error.
func (b *Builder) Build(ctx context.Context, articles iter.Seq2[*graph.Article, error]) iter.Seq2[*Triple, error] {
	return func(yield func(*Triple, error) bool) {
		if h := b.opts.Headings; h != "" && h != Auto && h != PubMed && h != Suggested {
			yield(nil, fmt.Errorf("unknown source of headings %q", h))
			return
		}
		tagger := sync.OnceValues(func() (*mesh.Tagger, error) { return mesh.NewTagger(ctx, b.vocabulary) })
		for row, err := range parallel.MapBatched(articles, func(a *graph.Article) (built, error) { return b.build(ctx, a, tagger) }) {
			if err = cmp.Or(err, ctx.Err()); err != nil {
				yield(nil, err)
				return
			}
			*row.count++
			b.Report.UnknownHeadings += row.unknown
			if row.triple != nil && !yield(row.triple, nil) {
				return
			}
		}
	}
}

func (b *Builder) build(ctx context.Context, a *graph.Article, tagger func() (*mesh.Tagger, error)) (built, error) {
	switch {
	case a.Abstract == "":
		return built{count: &b.Report.NoAbstract}, nil
	case a.LaySummary == "" && !b.opts.KeepUnsummarized:
		return built{count: &b.Report.NoSummary}, nil
	case len(a.Headings) > 0 && b.opts.Headings != Suggested:
		headings, unknown, err := b.indexed(ctx, a)
		return built{b.triple(a, headings, PubMed), &b.Report.FromPubMed, unknown}, err
	case b.opts.Headings == PubMed:
		return built{count: &b.Report.NotIndexed}, nil
	}
	t, err := tagger()
	if err != nil {
		return built{}, err
	}
	suggestions, err := t.Tag(ctx, a)
	return built{triple: b.triple(a, mesh.Headings(suggestions), Suggested), count: &b.Report.Suggested}, err
}

func (b *Builder) indexed(ctx context.Context, a *graph.Article) (headings []*mesh.Heading, unknown int, err error) {
	for _, given := range a.Headings {
		h, known, err := b.vocabulary.Indexed(ctx, given.Topic)
		if err != nil {
			return nil, 0, err
		}
		if headings = append(headings, h); !known {
			unknown++
		}
	}
	return headings, unknown, nil
}

func (b *Builder) triple(a *graph.Article, headings []*mesh.Heading, source string) *Triple {
	kept := b.opts.Filter.Apply(headings)
	return &Triple{
		ID: a.ID, DOI: a.DOI, PMID: a.PMID, Title: a.Title, FirstAuthor: a.FirstAuthor, Date: a.Date, License: a.License,
		Abstract: a.Abstract, MeSH: mesh.Names(kept), MeSHIDs: mesh.IDs(kept), MeSHSource: source, Summary: a.LaySummary, Article: a,
	}
}
