package summarize

import (
	"math"
	"testing"

	"github.com/laygraph/laygraph/bindings/llama/llamatest"
)

// The cosines are from transformers 5.17.0, with all-MiniLM-L6-v2 and the mean of the
// last hidden states.
func TestEmbedderEqualsTransformers(t *testing.T) {
	e := orPanic(NewEmbedder(llamatest.EmbeddingModel(t), 0))
	defer e.Close()
	vectors := orPanic(e.Embed(t.Context(), []string{
		"Insulin lowers blood sugar.", "The pancreas controls glucose levels.", "Birds migrate south in winter.",
	}))
	for i, want := range []float64{1.0000, 0.6824, 0.0564} {
		var got float64
		for j := range vectors[i] {
			got += float64(vectors[0][j] * vectors[i][j])
		}
		if math.Abs(got-want) > 0.005 {
			t.Errorf("cosine of texts 0 and %d: got %.4f, want %.4f", i, got, want)
		}
	}
}
