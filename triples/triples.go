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
	// Lay is the lay version of a Summary that is written for experts. Only rows that were read have one.
	Lay string `json:"lay,omitempty" parquet:"-"`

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
	FromPubMed, Suggested, Other int // triples, by the source of their headings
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

// NewBuilder returns a builder that takes headings from v. With a nil v, articles get none.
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
	return run(ctx, b, articles, b.build)
}

// Rebuild is Build for rows that were read from a file. A row's own headings stand
// in for PubMed's, and are kept as they are if the builder has no vocabulary.
func (b *Builder) Rebuild(ctx context.Context, rows iter.Seq2[*Triple, error]) iter.Seq2[*Triple, error] {
	return run(ctx, b, rows, b.rebuild)
}

type lazyTagger func() (*mesh.Tagger, error)

func run[T any](ctx context.Context, b *Builder, in iter.Seq2[T, error], build func(context.Context, T, lazyTagger) (built, error)) iter.Seq2[*Triple, error] {
	return func(yield func(*Triple, error) bool) {
		if h := b.opts.Headings; h != "" && h != Auto && h != PubMed && h != Suggested {
			yield(nil, fmt.Errorf("unknown source of headings %q", h))
			return
		}
		tagger := sync.OnceValues(func() (*mesh.Tagger, error) { return mesh.NewTagger(ctx, b.vocabulary) })
		for row, err := range parallel.MapBatched(in, func(v T) (built, error) { return build(ctx, v, tagger) }) {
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

func (b *Builder) build(ctx context.Context, a *graph.Article, tagger lazyTagger) (built, error) {
	if b.opts.Headings == Suggested || b.vocabulary == nil {
		return b.buildWith(ctx, a, nil, "", tagger)
	}
	return b.buildWith(ctx, a, a.Headings, PubMed, tagger)
}

func (b *Builder) rebuild(ctx context.Context, t *Triple, tagger lazyTagger) (built, error) {
	a := &graph.Article{
		ID: t.ID, DOI: t.DOI, PMID: t.PMID, Title: t.Title, FirstAuthor: t.FirstAuthor, Date: t.Date, License: t.License,
		Abstract: t.Abstract, LaySummary: t.Summary,
	}
	var own []graph.Heading
	if wanted := b.opts.Headings; wanted == "" || wanted == Auto || (wanted == Suggested) == (t.MeSHSource == Suggested) {
		for i, name := range t.MeSH {
			own = append(own, graph.Heading{Topic: graph.Topic{Name: name}})
			if i < len(t.MeSHIDs) {
				own[i].ID = graph.ID(t.MeSHIDs[i])
			}
		}
	}
	if t.Abstract == "" && b.opts.KeepUnsummarized { // so that it fails by name, and is not just counted
		return built{triple: b.triple(a, nil, cmp.Or(t.MeSHSource, Given)), count: &b.Report.Other}, nil
	}
	row, err := b.buildWith(ctx, a, own, t.MeSHSource, tagger)
	if row.triple != nil {
		row.triple.Lay, row.triple.Split = t.Lay, t.Split
	}
	return row, err
}

// buildWith takes the given headings, which are from source, and suggests some if there are none.
func (b *Builder) buildWith(ctx context.Context, a *graph.Article, given []graph.Heading, source string, tagger lazyTagger) (built, error) {
	switch {
	case a.Abstract == "":
		return built{count: &b.Report.NoAbstract}, nil
	case a.LaySummary == "" && !b.opts.KeepUnsummarized:
		return built{count: &b.Report.NoSummary}, nil
	case len(given) > 0:
		headings, unknown, err := b.resolve(ctx, given)
		counts := map[string]*int{PubMed: &b.Report.FromPubMed, Suggested: &b.Report.Suggested}
		return built{b.triple(a, headings, source), cmp.Or(counts[source], &b.Report.Other), unknown}, err
	case b.opts.Headings == PubMed:
		return built{count: &b.Report.NotIndexed}, nil
	case b.vocabulary == nil:
		return built{triple: b.triple(a, nil, ""), count: &b.Report.Other}, nil
	}
	t, err := tagger()
	if err != nil {
		return built{}, err
	}
	suggestions, err := t.Tag(ctx, a)
	return built{triple: b.triple(a, mesh.Headings(suggestions), Suggested), count: &b.Report.Suggested}, err
}

func (b *Builder) resolve(ctx context.Context, given []graph.Heading) (headings []*mesh.Heading, unknown int, err error) {
	for _, g := range given {
		h, known := &mesh.Heading{ID: g.ID, Name: g.Name}, true
		if b.vocabulary != nil {
			if h, known, err = b.vocabulary.Indexed(ctx, g.Topic); err != nil {
				return nil, 0, err
			}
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
