package bm25

import (
	"math"
	"testing"
)

// The expected scores are from bm25s: BM25(method="lucene", k1=1.2, b=0.75).get_scores, on the same words.
func TestScores(t *testing.T) {
	index := New([]string{"The liver of the mouse.", "Mouse heart", "A fish heart, a fish fin, and a FISH scale", ""})
	for i, want := range []float64{1.010754, 0.804335, 0.869509, 0.000000} {
		if got := index.Scores("fish heart in the mouse")[i]; math.Abs(float64(got)-want) > 1e-5 {
			t.Errorf("text %d scores %v, want %v", i, got, want)
		}
	}
}
