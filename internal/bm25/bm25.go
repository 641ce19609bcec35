// Package bm25 ranks texts by the words that they share with a query.
//
// It is Okapi BM25 in Lucene's form, with k1 = 1.2 and b = 0.75. For each word of the query:
//
//	ln(1 + (N - n + 0.5) / (n + 0.5)) * f / (f + k1 * (1 - b + b * length / mean length))
//
// where n of the N texts hold the word, and this one holds it f times.
package bm25

import (
	"iter"
	"math"
	"strings"
	"unicode"
)

const (
	k1 = 1.2
	b  = 0.75
)

type posting struct {
	text   int32
	weight float32
}

// An Index is safe for concurrent use.
type Index struct {
	texts    int
	postings map[string][]posting
}

func words(s string) iter.Seq[string] {
	return strings.FieldsFuncSeq(strings.ToLower(s), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
}

// New indexes texts.
func New(texts []string) *Index {
	x := &Index{texts: len(texts), postings: map[string][]posting{}}
	lengths, total := make([]float64, len(texts)), 0.0
	for i, text := range texts {
		for word := range words(text) {
			if list := x.postings[word]; len(list) > 0 && list[len(list)-1].text == int32(i) {
				list[len(list)-1].weight++
			} else {
				x.postings[word] = append(list, posting{int32(i), 1})
			}
			lengths[i]++
		}
		total += lengths[i]
	}
	count := float64(len(texts))
	for _, list := range x.postings {
		idf := math.Log(1 + (count-float64(len(list))+0.5)/(float64(len(list))+0.5))
		for i, p := range list {
			f := float64(p.weight)
			list[i].weight = float32(idf * f / (f + k1*(1-b+b*lengths[p.text]*count/total)))
		}
	}
	return x
}

// Scores returns the score of each text for a query.
func (x *Index) Scores(query string) []float32 {
	scores := make([]float32, x.texts)
	for word := range words(query) {
		for _, p := range x.postings[word] {
			scores[p.text] += p.weight
		}
	}
	return scores
}
