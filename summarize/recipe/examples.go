package recipe

import (
	"cmp"
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/laygraph/laygraph/internal/bm25"
	"github.com/laygraph/laygraph/triples"
)

// An Embedder turns texts into unit vectors.
type Embedder interface {
	Embed(ctx context.Context, texts []string) ([][]float32, error)
}

// Examples is a pool of triples to show a model. It is safe for concurrent use.
type Examples struct {
	pool  []*triples.Triple
	score func(ctx context.Context, text string) ([]float32, error)
}

// NewExamples indexes the abstracts of pool: by their embeddings, or by BM25 if embedder is nil.
func NewExamples(ctx context.Context, pool []*triples.Triple, embedder Embedder) (*Examples, error) {
	texts := make([]string, len(pool))
	for i, t := range pool {
		texts[i] = t.Abstract
	}
	if embedder == nil {
		index := bm25.New(texts)
		return &Examples{pool, func(_ context.Context, text string) ([]float32, error) { return index.Scores(text), nil }}, nil
	}
	vectors, err := embedder.Embed(ctx, texts)
	if err != nil {
		return nil, err
	}
	return &Examples{pool, func(ctx context.Context, text string) ([]float32, error) {
		query, err := embedder.Embed(ctx, []string{text})
		if err != nil {
			return nil, err
		}
		return cosines(query[0], vectors), nil
	}}, nil
}

func cosines(query []float32, vectors [][]float32) []float32 {
	scores := make([]float32, len(vectors))
	for i, vector := range vectors {
		for j, x := range vector {
			scores[i] += x * query[j]
		}
	}
	return scores
}

// Nearest returns the n triples most like t, nearest first. It never returns t
// itself, whether the pool has it under the same ID or only with the same text.
// A nil *Examples has none.
func (e *Examples) Nearest(ctx context.Context, t *triples.Triple, n int) ([]*triples.Triple, error) {
	if e == nil || n <= 0 {
		return nil, nil
	}
	scores, err := e.score(ctx, t.Abstract)
	if err != nil {
		return nil, err
	}
	var best []int
	for i, score := range scores {
		if len(best) == n && score <= scores[best[n-1]] || isSame(e.pool[i], t) {
			continue
		}
		at, _ := slices.BinarySearchFunc(best, score, func(j int, score float32) int { return cmp.Or(cmp.Compare(score, scores[j]), -1) })
		best = slices.Insert(best, at, i)[:min(len(best)+1, n)]
	}
	nearest := make([]*triples.Triple, len(best))
	for i, j := range best {
		nearest[i] = e.pool[j]
	}
	return nearest, nil
}

// isSame also knows an article in another data set's spelling of its title or abstract.
func isSame(a, b *triples.Triple) bool {
	both := func(x, y string) bool { return x != "" && x == y }
	return both(a.DOI, b.DOI) || both(a.PMID, b.PMID) || both(a.ID, b.ID) && !isNumber(a.ID) ||
		both(letters(a.Title), letters(b.Title)) || letters(a.Abstract) == letters(b.Abstract) && len(a.Abstract) > 0
}

// isNumber marks an ID that is only a row's number, which another file gives to another text.
func isNumber(id string) bool { return strings.Trim(id, "0123456789") == "" }

func letters(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || r >= '0' && r <= '9' {
			return unicode.ToLower(r)
		}
		return -1
	}, s)
}
