package main

import (
	"errors"
	"iter"

	"github.com/laygraph/laygraph/graph"
	"github.com/laygraph/laygraph/ingest"
	"github.com/laygraph/laygraph/internal/parallel"
	"github.com/laygraph/laygraph/mesh"
)

// A corpus is the articles that a command works on: the store's, or those of PATHs.
type corpus struct {
	store      *graph.Store
	vocabulary *mesh.Vocabulary
	articles   iter.Seq2[*graph.Article, error]
	// faults is set if some files were broken. The command does its work on the rest, and then returns it.
	faults error
}

func hasArticles(store *graph.Store) bool {
	return has(store, graph.JATS) || has(store, graph.PubMed) || has(store, graph.BioLaySumm)
}

func has(store *graph.Store, source string) bool {
	_, ok := store.Source(source)
	return ok
}

func (e *env) articleStore() (*graph.Store, error) {
	store, err := e.store()
	if err == nil && !hasArticles(store) {
		err = e.lacks("articles", "import PATH...")
	}
	return store, err
}

// corpus reads paths into a temporary store, so that versions, updates and joins
// work as they do in the user's. What paths lack comes from the user's store:
// MeSH, and the headings of their articles.
func (e *env) corpus(paths []string, opts ingest.Options) (c corpus, err error) {
	c.store = graph.NewMemory()
	if len(paths) > 0 {
		if c.store, err = graph.NewTemporary(); err != nil {
			return c, err
		}
		e.closers = append(e.closers, c.store)
		report, err := e.ingest(c.store, paths, opts)
		if err != nil {
			return c, err
		}
		if c.faults = e.reportFaults(report); c.faults != nil && (!hasArticles(c.store) || report.Refused > 0) {
			return c, c.faults
		}
	}
	if c.vocabulary, err = mesh.Open(c.store); errors.Is(err, mesh.ErrNoMeSH) {
		c.vocabulary, err = e.vocabulary()
	}
	if err != nil {
		return c, err
	}
	if len(paths) == 0 {
		if c.store, err = e.articleStore(); err == nil {
			c.articles = c.store.Articles(e.ctx)
		}
		return c, err
	}
	if !hasArticles(c.store) {
		return c, errors.New("found no articles in the given paths")
	}
	c.articles, err = e.withCitations(c.store.Articles(e.ctx))
	return c, err
}

// withCitations gives articles without headings those that the user's store has for them.
func (e *env) withCitations(articles iter.Seq2[*graph.Article, error]) (iter.Seq2[*graph.Article, error], error) {
	store, err := e.store()
	if err != nil || !has(store, graph.PubMed) {
		return articles, err
	}
	return parallel.MapBatched(articles, func(a *graph.Article) (*graph.Article, error) {
		if len(a.Headings) > 0 {
			return a, nil
		}
		stored, err := store.Article(e.ctx, a.ID)
		if err == nil {
			a.Fill(&graph.Article{PMID: stored.PMID, Headings: stored.Headings})
		} else if !errors.Is(err, graph.ErrNotFound) {
			return nil, err
		}
		return a, nil
	}), nil
}
