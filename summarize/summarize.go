package summarize

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"iter"

	"github.com/laygraph/laygraph/mesh"
	"github.com/laygraph/laygraph/summarize/recipe"
	"github.com/laygraph/laygraph/triples"
)

// Options say how a Summarizer writes. Only Recipe is required.
type Options struct {
	Recipe *recipe.Recipe
	// Examples is the pool for a recipe with shots. With FillContext, examples
	// that do not fit were not expected to, and are not counted as cut.
	Examples    *recipe.Examples
	FillContext bool
	// Vocabulary is needed by a recipe in which the model names headings. They then pass through Filter.
	Vocabulary *mesh.Vocabulary
	Filter     mesh.Filter
	Sampling   Sampling
	// Setup is copied into each row.
	Setup Setup
	// Stream, if set, receives each reply as it grows. Turns count from 0.
	Stream func(id string, turn int, text string)
}

// A Summarizer applies one recipe with one engine.
type Summarizer struct {
	engine *Engine
	opts   Options
	namer  *namer // nil unless the model names headings
}

// New returns a summarizer. The engine must outlive it.
func New(ctx context.Context, engine *Engine, opts Options) (*Summarizer, error) {
	if opts.Recipe == nil {
		return nil, errors.New("a summarizer needs a recipe")
	}
	s := &Summarizer{engine: engine, opts: opts}
	if err := opts.Sampling.check(); err != nil || !opts.Recipe.NamesHeadings() {
		return s, err
	}
	if opts.Vocabulary == nil {
		return nil, fmt.Errorf("the recipe %s: %w", opts.Recipe.Name, mesh.ErrNoMeSH)
	}
	var err error
	s.namer, err = newNamer(ctx, engine.model, opts.Vocabulary, opts.Filter)
	return s, err
}

// Run yields a row for each triple, as it finishes. A triple needs only an ID and
// an abstract. One that fails has [Row.Err] set; the iterator's own error ends the run.
func (s *Summarizer) Run(ctx context.Context, inputs iter.Seq[*triples.Triple]) iter.Seq2[*Row, error] {
	jobs := func(yield func(Job) bool) {
		for t := range inputs {
			row := s.newRow(t)
			job, err := s.job(ctx, t, row)
			if row.Err = err; err != nil {
				job = Job{} // the engine hands an empty job straight back
			}
			if job.Tag = row; !yield(job) {
				return
			}
		}
	}
	return func(yield func(*Row, error) bool) {
		for result, err := range s.engine.Run(ctx, jobs) {
			var row *Row
			if err == nil {
				row = s.finish(result)
			}
			if !yield(row, err) {
				return
			}
		}
	}
}

func (s *Summarizer) newRow(t *triples.Triple) *Row {
	row := &Row{
		ID: t.ID, MeSH: []string{}, Title: t.Title, FirstAuthor: t.FirstAuthor, Source: t.Abstract, Reference: t.Summary,
		Split: t.Split, Setup: s.opts.Setup,
	}
	if s.opts.Recipe.ShowsHeadings() && len(t.MeSH) > 0 {
		row.MeSH, row.MeSHSource = t.MeSH, t.MeSHSource
	}
	return row
}

// turns returns the replies that the recipe asks for, and the follow-up between them.
func (s *Summarizer) turns(ctx context.Context, t *triples.Triple, row *Row) (turns []Turn, followUp string, err error) {
	r := s.opts.Recipe
	last := Turn{MaxTokens: r.MaxTokens, Lead: r.Lead()}
	if !r.HasFollowUp() {
		return []Turn{last}, "", nil
	}
	followUp, err = r.FollowUp(t)
	first := Turn{MaxTokens: r.MaxTokens}
	last.Ask = func(reply Reply) (string, string, error) { return reply.Text, followUp, nil }
	if r.NamesHeadings() {
		first = Turn{MaxTokens: maxHeadingTokens, Lead: r.HeadingsLead(), Names: s.namer.trie, MaxNames: maxHeadings}
		last.Ask = func(reply Reply) (string, string, error) {
			var err error
			row.MeSH, row.MeSHSource, err = s.namer.headings(ctx, reply, t)
			kept := r.HeadingsReply(row.MeSH)
			if s.opts.Stream != nil {
				s.opts.Stream(t.ID, 0, kept)
			}
			return kept, followUp, err
		}
	}
	return []Turn{first, last}, followUp, err
}

func (s *Summarizer) finish(result Result) *Row {
	row := result.Tag.(*Row)
	if err := cmp.Or(row.Err, result.Err); err != nil {
		return &Row{ID: row.ID, Err: err}
	}
	for _, reply := range result.Replies {
		row.Tokens += reply.Tokens
	}
	r, last := s.opts.Recipe, result.Replies[len(result.Replies)-1]
	lay, prediction, divided := r.Divide(last.Text)
	row.Lay, row.Prediction, row.Undivided = lay, prediction, !divided
	row.Truncated, row.PromptTokens = last.Truncated, last.PromptTokens
	known := row.Title + "\n" + row.FirstAuthor + "\n" + row.Source
	if r.WritesLay() {
		row.Lay, known = row.Prediction, known+"\n"+row.Reference
	}
	row.Unsupported = Unsupported(row.Prediction, known)
	return row
}
